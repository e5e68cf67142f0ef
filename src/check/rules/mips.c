#include "check/rules/mips.h"

#include "check/atlas.h"
#include "check/cure.h"
#include "check/cutout.h"
#include "check/level_difference.h"

enum { SMALLEST_WITH_MIPS = 8 };

static const double VISIBLE_MISMATCH = 12;    // of 255
static const double COMPRESSED_MISMATCH = 25; // a block of many hues strays nearly this far
// In a level smaller than a patch, filters and block compression do make a difference.
static const double TINY_LEVEL_MISMATCH = 40;

static bool is_seen_from_afar(const Purpose *purpose) {
    return !purpose->skips_mips && purpose->role != TEXTURE_SPRITE && purpose->role != TEXTURE_LUT;
}

bool find_coverage_loss(const Specimen *specimen, Finding *finding) {
    const Image *image = &specimen->image;
    const bool has_own = image_has_own_levels(image);
    const Thinnest worst = is_seen_from_afar(&specimen->purpose) &&
                                   !specimen->purpose.keeps_coverage &&
                                   !specimen->file->image.volume
                               ? cutout_thinnest_level(specimen, has_own)
                               : (Thinnest){0};
    if (worst.level == 0) {
        return false;
    }
    finding_set_level(finding, image, worst.level);
    finding_say(finding,
                "%.1f%% of the texels pass an alpha test at %g, but %.1f%% in level %u (%d x %d)",
                100 * worst.full, specimen->purpose.alpha_cutoff, 100 * worst.coverage, worst.level,
                finding->region.rect.width, finding->region.rect.height);
    finding->extent = 1 - worst.coverage / worst.full;
    finding_add_figure(finding, "coverage", worst.full);
    finding_add_figure(finding, "level", worst.level);
    finding_add_figure(finding, "level_coverage", worst.coverage);
    cure_offer(specimen, cure_start_with_new_mips(specimen), finding);
    return true;
}

static double visible_mismatch(const Specimen *specimen, uint32_t level) {
    const Image *image = &specimen->image;
    return MIN(image->width, image->height) >> level < SMALLEST_WITH_MIPS ? TINY_LEVEL_MISMATCH
           : exhibit_is_in_blocks(specimen->file)                         ? COMPRESSED_MISMATCH
                                                                          : VISIBLE_MISMATCH;
}

typedef struct Mismatch {
    uint32_t level; // 0 for none
    double difference;
} Mismatch;

// The ways in which tools filter mips.
typedef enum Averaging {
    AS_COLOR,
    AS_COLOR_WITH_NO_ALPHA,
    AS_DATA,
    AS_NORMALS,
    AVERAGING_COUNT
} Averaging;

static Mismatch first_mismatch(const Specimen *specimen, Averaging averaging, double lenience) {
    static const Usage USAGES[] = {USAGE_COLOR, USAGE_COLOR, USAGE_DATA, USAGE_NORMAL};
    Image stored = specimen->image, rebuilt;
    image_set_usage(&stored, USAGES[averaging]);
    Mismatch found = {0};
    const bool is_built = specimen_rebuild(specimen, stored.usage, averaging == AS_COLOR, &rebuilt);
    for (uint32_t level = 1; is_built && !found.level && level < stored.levels; level++) {
        const double difference =
            level_difference(&stored, &rebuilt, level, specimen->opacity.texels != NULL);
        if (difference >= lenience * visible_mismatch(specimen, level)) {
            found = (Mismatch){level, difference};
        }
    }
    rebuilt_clear(&rebuilt);
    return found;
}

// Sound mips nearly all pass this, and building a chain costs half as much as decoding its blocks.
static bool each_level_follows_the_last(const Specimen *specimen) {
    const Image *stored = &specimen->image;
    bool follows = true;
    for (uint32_t level = 1; follows && level < stored->levels; level++) {
        follows = level_step(stored, level, specimen->opacity.texels != NULL) <
                  0.4 * visible_mismatch(specimen, level);
    }
    return follows;
}

// AVERAGING_COUNT if none gives the file's mips.
static Averaging other_averaging_that_fits(const Specimen *specimen, Averaging own) {
    for (Averaging other = 0; other < AVERAGING_COUNT; other++) {
        const bool differs = other != own &&
                             (other != AS_COLOR || specimen->file->is_translucent) &&
                             (other != AS_NORMALS || specimen->image.usage == USAGE_NORMAL);
        if (differs && !first_mismatch(specimen, other, 1).level) {
            return other;
        }
    }
    return AVERAGING_COUNT;
}

bool find_mip_mismatch(const Specimen *specimen, Finding *finding) {
    static const char *const CAUSES[] = {
        [AS_COLOR] = "it was weighted by an alpha that is no opacity",
        [AS_COLOR_WITH_NO_ALPHA] = "hidden colour or the sRGB curve went into it",
        [AS_DATA] = "it was not filtered in linear light",
        [AVERAGING_COUNT] = "the mips are stale, or were changed"};
    const Usage usage = specimen->image.usage;
    if (specimen->image.levels == 1 || !is_seen_from_afar(&specimen->purpose) ||
        // A sky's levels are often blurred on purpose, to light rough surfaces.
        (specimen->file->image.faces > 1 && specimen->image.format == FORMAT_RGBA32F) ||
        each_level_follows_the_last(specimen)) {
        return false;
    }
    // Normals may be left short on purpose, to tell the shader of the bumps that were lost.
    const Averaging own = usage != USAGE_COLOR       ? AS_DATA
                          : specimen->opacity.texels ? AS_COLOR
                                                     : AS_COLOR_WITH_NO_ALPHA;
    Mismatch found = first_mismatch(specimen, own, 1);
    const Averaging used = found.level ? other_averaging_that_fits(specimen, own) : own;
    // While the role is a guess, mips that suit another must be far out.
    if (found.level && used != AVERAGING_COUNT &&
        (usage == USAGE_NORMAL || !specimen->purpose.is_sure)) {
        found = usage == USAGE_NORMAL ? (Mismatch){0} : first_mismatch(specimen, own, 2);
    }
    if (!found.level) {
        return false;
    }
    finding_set_level(finding, &specimen->image, found.level);
    finding_say(finding, "level %u (%d x %d) is %.0f of 255 away from level 0 scaled down: %s",
                found.level, finding->region.rect.width, finding->region.rect.height,
                found.difference, CAUSES[used]);
    finding_add_figure(finding, "level", found.level);
    finding_add_figure(finding, "difference", finding->extent = found.difference);
    cure_offer(specimen, cure_start_with_new_mips(specimen), finding);
    return true;
}

bool find_no_mips(const Specimen *specimen, Finding *finding) {
    const Image *whole = &specimen->file->image;
    if (whole->levels > 1 || !whole->origin.fixes_levels ||
        !is_seen_from_afar(&specimen->purpose) ||
        MAX(whole->width, whole->height) < SMALLEST_WITH_MIPS ||
        atlas_first_straddling_level(whole, specimen->policy->atlas_cell) == 1) {
        return false;
    }
    finding_say(finding, "it has only its level of %u x %u", whole->width, whole->height);
    finding->standing = specimen->purpose.is_on_surface ? STANDING_FINDING : STANDING_NOTE;
    finding->extent = (double)whole->width * whole->height;
    finding_add_figure(finding, "levels", 1);
    cure_offer(specimen, cure_start_with_new_mips(specimen), finding);
    return true;
}
