#include "mip/filtering.h"

#include "mip/kernel_avx2.h"
#include "mip/kernel_scalar.h"

const Kernel *kernel_for(const MipOptions *options) {
    const Kernel *fast = options->scalar ? NULL : kernel_avx2();
    return fast ? fast : &KERNEL_SCALAR;
}

bool alpha_hides_color(const Image *image) {
    return image->usage == USAGE_COLOR && !image->premultiplied &&
           !image_channel_is_empty(image, ALPHA);
}

Coding coding_for(const Image *image, const MipOptions *options) {
    return (Coding){.image = image,
                    .weighted = !options->naive_alpha && alpha_hides_color(image),
                    .implied_z = image->usage == USAGE_NORMAL && image_channel_is_empty(image, 2)};
}
