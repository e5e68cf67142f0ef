#include "terrain/export.h"

#include "codec/encode.h"
#include "codec/png_writer.h"
#include "codec/save.h"
#include "os/atomic_file.h"
#include "os/file.h"
#include "os/path.h"
#include "terrain/glb.h"

bool bake_kind_for_path(const char *path, BakeKind *kind, Error *error) {
    static const char *const extensions[] = {
        [BAKE_PNG] = ".png", [BAKE_DDS] = ".dds", [BAKE_KTX2] = ".ktx2", [BAKE_GLB] = ".glb"};
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        if (file_has_extension(path, extensions[i])) {
            *kind = (BakeKind)i;
            return true;
        }
    }
    return FAIL(error, "%s: a bake's name must end in .png, .dds, .ktx2 or .glb", path);
}

bool bake_adds_normals(const BakeOutput *output, const Material *material) {
    return output->kind == BAKE_GLB && material_takes_light(material) &&
           (material->has_bumpy_layers || output->most_error > 0);
}

static bool export_streamed(Baker *baker, const BakeOutput *output, uint64_t *triangles,
                            Error *error) {
    AtomicFile file;
    if (!atomic_file_open(&file, output->path, error)) {
        return false;
    }
    BakedImage whole = {.baker = baker, .map = baker->desc.map};
    const RowSource rows = baked_rows(&whole);
    g_autofree char *name = path_stem(output->path);
    const GlbOptions options = {
        .name = name, .jpeg_quality = output->jpeg_quality, .most_error = output->most_error};
    if (!(output->kind == BAKE_GLB ? glb_write(baker, &options, file.stream, triangles, error)
                                   : png_write_rows(&rows, file.stream, error))) {
        atomic_file_discard(&file);
        return FAIL_IN(error, "%s", output->path);
    }
    return atomic_file_commit(&file, error);
}

static bool export_with_mips(Baker *baker, const BakeOutput *output, Error *error) {
    // A folder that cannot be written to is found now, not after the work.
    if (!atomic_file_check(output->path, error)) {
        return false;
    }
    g_auto(Image) image = {0};
    if (!bake_texture(&(BakedImage){.baker = baker, .map = baker->desc.map}, &image, error) ||
        !image_encode(&image, output->format, EFFORT_FAST, baker->desc.listener, error)) {
        return FAIL_IN(error, "%s", output->path);
    }
    const SaveOptions options = {output->kind == BAKE_DDS ? CONTAINER_DDS : CONTAINER_KTX2,
                                 .zstd = output->zstd, .listener = baker->desc.listener};
    return image_save(&image, output->path, &options, error);
}

bool bake_export(Baker *baker, const BakeOutput *output, uint64_t *triangles, Error *error) {
    return output->kind == BAKE_PNG || output->kind == BAKE_GLB
               ? export_streamed(baker, output, triangles, error)
               : export_with_mips(baker, output, error);
}
