#include "check/specimen.h"

#include "mip/chain.h"

bool is_gpu_container(const Image *image) {
    const char *container = image->origin.container;
    return container && (strcmp(container, "DDS") == 0 || strcmp(container, "ASTC") == 0 ||
                         g_str_has_prefix(container, "KTX"));
}

bool specimen_is_heightmap(const Specimen *specimen) {
    const Extent size = {specimen->image.width, specimen->image.height};
    const Extent nearest = sizing_apply(&(Sizing){.rule = SIZING_POW2}, size);
    return texture_role_usage(specimen->purpose.role) == USAGE_DATA &&
           size.width == nearest.width + 1;
}

bool specimen_rebuild(const Specimen *specimen, Usage usage, bool by_alpha, Image *chain) {
    *chain = specimen->image;
    chain->levels = 1;
    memset(chain->data + 1, 0, sizeof chain->data - sizeof chain->data[0]);
    image_set_usage(chain, usage);
    const MipOptions options = {.naive_alpha = !by_alpha};
    return mip_build_chain(chain, &options, specimen->failure);
}

void rebuilt_clear(Image *chain) {
    chain->data[0] = NULL;
    image_clear(chain);
}
