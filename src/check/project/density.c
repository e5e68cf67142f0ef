#include "check/project/density.h"

#include "check/project/uv_sample.h"

#include <math.h>

enum { BINS_PER_OCTAVE = 2 }; // of area

static const double UNEVEN = 3.5;   // times as many texels to the unit
static const double OUTLYING = 0.1; // the share at each end that is let off

static void add_bins(const Mesh *mesh, const Material *material, SlotKind kind, GArray *bins) {
    const UvSample sample = uv_sample_of(mesh, material, kind);
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL); // each plus 1
    for (uint32_t i = 0; i < sample.count; i++) {
        const UvTriangle triangle = uv_sample_at(&sample, i);
        const float octave = log2f(triangle.uv_area / triangle.area);
        if (!isfinite(octave)) {
            continue; // it takes one colour from a palette
        }
        void *key = GINT_TO_POINTER(lrintf(octave * BINS_PER_OCTAVE));
        if (!g_hash_table_contains(places, key)) {
            const DensityBin bin = {.image = material->slots[kind].image,
                                    .material = material->name};
            g_hash_table_insert(places, key, GUINT_TO_POINTER(g_array_append_val(bins, bin)->len));
        }
        DensityBin *bin = &g_array_index(bins, DensityBin,
                                         GPOINTER_TO_UINT(g_hash_table_lookup(places, key)) - 1);
        bin->uv_area += (double)triangle.uv_area * sample.stride;
        bin->area += (double)triangle.area * sample.stride;
    }
}

GArray *density_bins_of(const Scene *scene) {
    GArray *bins = g_array_new(FALSE, FALSE, sizeof(DensityBin));
    for (uint32_t i = 0; i < scene->objects->len; i++) {
        const Object *object = scene_object(scene, i);
        const Material *material = scene_material(scene, object->material);
        const SlotKind kind = material->slots[SLOT_COLOR].image ? SLOT_COLOR : SLOT_NORMALS;
        if (material->slots[kind].image) {
            add_bins(scene_mesh(scene, object->mesh), material, kind, bins);
        }
    }
    return bins;
}

static double texels_of(const DensityBin *bin) {
    return bin->uv_area * bin->size.width * bin->size.height;
}

static double density_of(const DensityBin *bin) {
    return sqrt(texels_of(bin) / bin->area);
}

static int compare_densities(const void *a, const void *b) {
    return (density_of(a) > density_of(b)) - (density_of(a) < density_of(b));
}

bool find_texel_density(GArray *bins, Finding *finding) {
    if (bins->len == 0) {
        return false;
    }
    g_array_sort(bins, compare_densities);
    const DensityBin *first = &g_array_index(bins, DensityBin, 0), *end = first + bins->len;
    while (first < end && first->size.width == 0) {
        first++;
    }
    double area = 0, texels = 0;
    for (const DensityBin *bin = first; bin < end; bin++) {
        area += bin->area;
        texels += texels_of(bin);
    }
    // A part counts by its surface, and by its texels too: a tiny one may have most of those.
    const DensityBin *sparse = NULL, *dense = NULL;
    double share = 0;
    for (const DensityBin *bin = first; bin < end && share < 1 - OUTLYING; bin++) {
        share += (bin->area / area + texels_of(bin) / texels) / 2;
        sparse = sparse || share < OUTLYING ? sparse : bin;
        dense = bin;
    }
    if (!sparse || density_of(dense) < UNEVEN * density_of(sparse)) {
        return false;
    }
    finding->extent = density_of(dense) / density_of(sparse);
    finding_say(
        finding, "it has from %.4g texels a metre (\"%s\") to %.4g (\"%s\"), %.1f times as many",
        density_of(sparse), sparse->material, density_of(dense), dense->material, finding->extent);
    finding_add_figure(finding, "least", density_of(sparse));
    finding_add_figure(finding, "most", density_of(dense));
    finding_add_figure(finding, "ratio", finding->extent);
    return true;
}
