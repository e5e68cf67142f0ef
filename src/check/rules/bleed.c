#include "check/rules/bleed.h"

#include "check/atlas.h"
#include "check/cure.h"

enum { PROBES = 64 };

static const double VISIBLE_BLEED = 4; // of 255

// A place on a border between two cells, in level 0: `border` texels along `axis`, and `along` the
// other.
typedef struct BorderSpot {
    size_t axis;
    uint32_t border, along;
} BorderSpot;

static bool probe_at(const Specimen *specimen, uint32_t index, BorderSpot *probe) {
    const uint32_t extents[] = {specimen->image.width, specimen->image.height};
    const uint32_t cell[] = {specimen->policy->atlas_cell.width,
                             specimen->policy->atlas_cell.height};
    const size_t axis = index % 2;
    const uint32_t borders = (extents[axis] - 1) / cell[axis];
    const TexelPlace spot = scattered_spot(index / 2, borders, extents[!axis]);
    *probe = (BorderSpot){axis, (spot.x + 1) * cell[axis], spot.y};
    return borders > 0;
}

static Texel mean_beside(const Image *image, BorderSpot probe, uint32_t from, uint32_t to) {
    const Rect across = {(int32_t)from, (int32_t)probe.along, (int32_t)(to - from), 1};
    return shown_mean(image, probe.axis ? (Rect){across.y, across.x, 1, across.width} : across);
}

// How much of the other cell a box puts into the texel that lies on the border.
static double box_bleed(const Image *image, uint32_t level, BorderSpot probe) {
    const uint64_t extent = probe.axis ? image->height : image->width;
    const uint64_t texels = level_extent((uint32_t)extent, level);
    const uint64_t texel = probe.border * texels / extent;
    const uint32_t from = (uint32_t)(texel * extent / texels);
    const uint32_t to = (uint32_t)(((texel + 1) * extent + texels - 1) / texels);
    if (from == probe.border || !border_is_straddled(probe.border, (uint32_t)extent, level)) {
        return NAN;
    }
    return texel_distance(mean_beside(image, probe, from, probe.border),
                          mean_beside(image, probe, probe.border, to)) /
           2;
}

// How far a wider filter has brought the stored texels on both sides towards each other.
static double filter_bleed(const Image *stored, const Image *boxed, uint32_t level,
                           BorderSpot probe) {
    const uint32_t extents[] = {level_extent(stored->width, level),
                                level_extent(stored->height, level)};
    const uint32_t border = probe.border >> level;
    const uint32_t along = MIN(probe.along >> level, extents[!probe.axis] - 1);
    if (border == 0 || border >= extents[probe.axis]) {
        return NAN;
    }
    int32_t steps[2];
    const Image *images[] = {boxed, stored};
    for (size_t i = 0; i < 2; i++) {
        const Shown before = probe.axis ? shown_in_level(images[i], level, along, border - 1)
                                        : shown_in_level(images[i], level, border - 1, along);
        const Shown after = probe.axis ? shown_in_level(images[i], level, along, border)
                                       : shown_in_level(images[i], level, border, along);
        const int32_t both_show = MIN(before.c[ALPHA], after.c[ALPHA]);
        steps[i] = stored->usage == USAGE_COLOR
                       ? shown_distance(before, after) * both_show / UINT8_MAX
                       : shown_distance(before, after);
    }
    return (steps[0] - steps[1]) / 2.0;
}

// `boxed` is NULL where the borders of this level fall inside texels.
static double level_bleed(const Specimen *specimen, const Image *boxed, uint32_t level) {
    double sum = 0, count = 0;
    for (uint32_t i = 0; i < 2 * PROBES; i++) {
        BorderSpot probe;
        const double bleed = !probe_at(specimen, i, &probe) ? NAN
                             : boxed ? filter_bleed(&specimen->image, boxed, level, probe)
                                     : box_bleed(&specimen->image, level, probe);
        sum += isnan(bleed) ? 0 : bleed;
        count += !isnan(bleed);
    }
    return sum / MAX(count, 1);
}

bool find_atlas_bleed(const Specimen *specimen, Finding *finding) {
    const Image *image = &specimen->image;
    const Extent cell = specimen->policy->atlas_cell;
    const uint32_t straddling = atlas_first_straddling_level(image, cell);
    if (straddling == 0 || specimen->purpose.skips_mips) {
        return false;
    }
    const bool has_own = image_has_own_levels(image);
    const uint32_t levels = has_own ? image->levels : full_level_count(image->width, image->height);
    // Cells that share a block share its few colours, whatever the filter.
    const uint32_t thinnest = exhibit_is_in_blocks(specimen->file) ? 4 : 1;
    Image boxed = {0};
    const bool compares =
        image->levels > 1 &&
        specimen_rebuild(specimen, image->usage, specimen->opacity.texels != NULL, &boxed);
    uint32_t level = 0;
    double bleed = 0;
    while (bleed < VISIBLE_BLEED && ++level < levels) {
        const bool is_judged = compares && (MIN(cell.width, cell.height) >> level) % thinnest == 0;
        bleed = level >= straddling ? level_bleed(specimen, NULL, level)
                : is_judged         ? level_bleed(specimen, &boxed, level)
                                    : 0;
    }
    rebuilt_clear(&boxed);
    if (level >= levels) {
        return false;
    }
    finding_set_level(finding, image, level);
    finding_say(finding, "its cells of %u x %u mix from level %u on, by %.0f of 255%s", cell.width,
                cell.height, level, bleed, level < straddling ? ", through too wide a filter" : "");
    finding_add_figure(finding, "level", level);
    finding_add_figure(finding, "difference", finding->extent = bleed);
    Recipe cure = cure_start_with_new_mips(specimen);
    cure.most_levels = MAX(level, straddling);
    cure_offer(specimen, cure, finding);
    return true;
}
