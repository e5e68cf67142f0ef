#include "check/rules/edges.h"

#include "check/cure.h"
#include "check/cutout.h"

enum {
    FRINGE_REACH = 4, // texels; past a soft edge, to the colour that it belongs to
    MATTE_REACH = 3,
    MOST_STEPS_INWARDS = 4,
    NEARLY_SOLID = 200,
    MATTE_RISE = 40, // of alpha, from a soft texel to the one that it is compared with
    FEWEST_EDGE_TEXELS = 8,
    ALIKE = 16, // of 255
};

// Of 255. A halo must be stronger where it is a guess that the alpha is filtered as opacity.
static const double UNPADDED = 32, VISIBLE_FRINGE = 64, GUESSED_FRINGE = 88, SPRITE_FRINGE = 112;
static const double VISIBLE_MATTE = 24;

static const double LEAST_HIDDEN = 0.06; // a share of the image
static const float STRONG_ALPHA = 0.4F;

static Rect square_about(const Image *image, TexelPlace spot, uint32_t reach) {
    const uint32_t left = spot.x - MIN(spot.x, reach), top = spot.y - MIN(spot.y, reach);
    return (Rect){(int32_t)left, (int32_t)top,
                  (int32_t)(MIN(spot.x + reach + 1, image->width) - left),
                  (int32_t)(MIN(spot.y + reach + 1, image->height) - top)};
}

// Of 255: how far hidden colour lies from the visible texels near it.
typedef struct Fringe {
    double outside; // their range, which any way of padding stays within
    double from_mean;
} Fringe;

// It shows as strongly as the texels that a filter blends it with, which lie up to `blur` away.
static Fringe fringe_at(const Image *image, TexelPlace spot, int32_t blur) {
    const Rect near = square_about(image, spot, FRINGE_REACH);
    Shown least = {{UINT8_MAX, UINT8_MAX, UINT8_MAX}}, most = {0}, sum = {0};
    int32_t alpha = 0;
    for (int32_t y = near.y; y < near.y + near.height; y++) {
        for (int32_t x = near.x; x < near.x + near.width; x++) {
            const Shown texel = shown_at(image, (uint32_t)x, (uint32_t)y);
            const bool is_blended = abs(x - (int32_t)spot.x) + abs(y - (int32_t)spot.y) <= blur;
            const int32_t weight = is_blended ? texel.c[ALPHA] : 0;
            for (size_t c = 0; c < ALPHA && texel.c[ALPHA] > 0; c++) {
                least.c[c] = MIN(least.c[c], texel.c[c]);
                most.c[c] = MAX(most.c[c], texel.c[c]);
                sum.c[c] += weight * texel.c[c];
            }
            sum.c[ALPHA] += weight;
            alpha = MAX(alpha, weight);
        }
    }
    const Shown hidden = shown_at(image, spot.x, spot.y);
    int32_t outside = 0, from_mean = 0;
    for (size_t c = 0; c < ALPHA; c++) {
        outside = MAX(outside, MAX(least.c[c] - hidden.c[c], hidden.c[c] - most.c[c]));
        from_mean = MAX(from_mean, abs(sum.c[c] / MAX(sum.c[ALPHA], 1) - hidden.c[c]));
    }
    return (Fringe){(double)(outside * alpha) / UINT8_MAX, (double)(from_mean * alpha) / UINT8_MAX};
}

// A cut-out hides one plain colour. Where the picture goes on under alpha 0, that alpha is likelier
// a mask, as for a team's colour.
static bool hides_one_color(const Image *image, const EdgeSample *edge) {
    enum { TRIES = 5 };
    for (uint32_t turn = 0; turn < TRIES; turn++) {
        const TexelPlace tried = edge->spots[turn * edge->count / TRIES];
        const Shown color = shown_at(image, tried.x, tried.y);
        uint32_t alike = 0;
        for (const TexelPlace *spot = edge->spots; spot < edge->spots + edge->count; spot++) {
            alike += shown_distance(color, shown_at(image, spot->x, spot->y)) <= ALIKE;
        }
        if (3 * alike >= 2 * edge->count) {
            return true;
        }
    }
    return false;
}

// More than a few specks.
static bool is_long(const EdgeSample *edge, const Image *image) {
    return edge->total >=
           MAX(FEWEST_EDGE_TEXELS, 0.25 * sqrt((double)image->width * image->height));
}

static bool has_straight_opacity(const Specimen *specimen) {
    return specimen->opacity.texels && !specimen->image.origin.premultiplied &&
           !specimen->image.premultiplied && specimen->purpose.alpha != ALPHA_JOB_PREMULTIPLIED;
}

bool find_alpha_fringe(const Specimen *specimen, Finding *finding) {
    const Image *image = &specimen->image;
    // What is known for a sprite only by its size is not scaled, and so not filtered.
    const bool is_unfiltered = specimen->purpose.role == TEXTURE_SPRITE &&
                               specimen->purpose.source == SOURCE_CONTENT &&
                               !specimen->purpose.alpha;
    if (!has_straight_opacity(specimen) || is_unfiltered) {
        return false;
    }
    EdgeSample edge;
    alpha_plane_sample(&specimen->opacity, EDGE_HIDDEN, &edge);
    // Past a straight line across a sprite lies the room that makes it a power of two.
    const bool is_sprite = specimen->purpose.role == TEXTURE_SPRITE;
    if (!is_long(&edge, image) || (is_sprite && MIN(edge.bounds.width, edge.bounds.height) == 1) ||
        (specimen->purpose.alpha == ALPHA_JOB_UNKNOWN && !hides_one_color(image, &edge))) {
        return false;
    }
    // A mere sliver round a frame is too thin to darken much.
    if (alpha_plane_coverage(&specimen->opacity, 1.0F / UINT8_MAX) > 1 - LEAST_HIDDEN) {
        return false;
    }
    Fringe mean = {0};
    for (const TexelPlace *spot = edge.spots; spot < edge.spots + edge.count; spot++) {
        // A sprite has no mips to spread it.
        const Fringe fringe = fringe_at(image, *spot, is_sprite ? 1 : 3);
        mean.outside += fringe.outside / edge.count;
        mean.from_mean += fringe.from_mean / edge.count;
    }
    // In a busy picture a halo has to be stronger, and there the two figures part.
    const double strength = (mean.outside + mean.from_mean) / 2;
    if (mean.outside < UNPADDED || strength < (specimen->purpose.alpha ? VISIBLE_FRINGE
                                               : is_sprite             ? SPRITE_FRINGE
                                                                       : GUESSED_FRINGE)) {
        return false;
    }
    finding_say(finding, "the colour under alpha 0 is %.0f of 255 away from the edge beside it",
                mean.from_mean);
    finding_add_figure(finding, "difference", finding->extent = mean.from_mean);
    finding->region.rect = edge.bounds;
    cure_offer(specimen, cure_start_padded(specimen), finding);
    return true;
}

// A half-transparent texel, and the most solid one near it, from 0 to 1.
typedef struct SoftTexel {
    Texel own, inner;
} SoftTexel;

static Texel unit_texel(Shown shown) {
    Texel texel;
    for (size_t c = 0; c < 4; c++) {
        texel.c[c] = (float)shown.c[c] / UINT8_MAX;
    }
    return texel;
}

static TexelPlace step_inwards(const Specimen *specimen, TexelPlace spot) {
    const AlphaPlane *plane = &specimen->opacity;
    const Rect near = square_about(&specimen->image, spot, MATTE_REACH);
    TexelPlace inner = spot;
    int32_t best = 0;
    for (int32_t y = near.y; y < near.y + near.height; y++) {
        for (int32_t x = near.x; x < near.x + near.width; x++) {
            const int32_t nearness = -abs(x - (int32_t)spot.x) - abs(y - (int32_t)spot.y);
            const int32_t rank = plane->texels[(size_t)y * plane->width + (size_t)x] + 8 * nearness;
            inner = rank > best ? (TexelPlace){(uint32_t)x, (uint32_t)y} : inner;
            best = MAX(best, rank);
        }
    }
    return inner;
}

static bool find_inner(const Specimen *specimen, TexelPlace spot, SoftTexel *soft) {
    const Shown own = shown_at(&specimen->image, spot.x, spot.y);
    Shown solid = own;
    for (uint32_t step = 0; step < MOST_STEPS_INWARDS && solid.c[ALPHA] < NEARLY_SOLID; step++) {
        spot = step_inwards(specimen, spot);
        solid = shown_at(&specimen->image, spot.x, spot.y);
    }
    *soft = (SoftTexel){unit_texel(own), unit_texel(solid)};
    return solid.c[ALPHA] >= own.c[ALPHA] + MATTE_RISE;
}

typedef enum Bound { BOUND_BROKEN, BOUND_KEPT, BOUND_REACHED } Bound;

// Blending leaves no channel farther from the matte than its alpha allows. The opposite colour,
// such as a shadow's black on white, comes to lie right on that bound, as nothing does by chance.
static Bound try_bound(Matte matte, const SoftTexel *texels, uint32_t count) {
    const float slack = 12.0F / UINT8_MAX;
    const bool is_white = matte_is_white(matte);
    uint32_t beyond = 0, upon[2] = {0};
    for (uint32_t i = 0; i < count && 30 * beyond <= count; i++) {
        const float *own = texels[i].own.c;
        const float bound = matte_blend(matte, is_white ? 0 : 1, own[ALPHA]);
        const float past = is_white ? bound - MIN(own[0], MIN(own[1], own[2]))
                                    : MAX(own[0], MAX(own[1], own[2])) - bound;
        beyond += past > slack;
        upon[own[ALPHA] > STRONG_ALPHA] += fabsf(past) < slack / 3;
    }
    return 30 * beyond > count                                                     ? BOUND_BROKEN
           : 3 * (upon[0] + upon[1]) > count && 20 * MIN(upon[0], upon[1]) > count ? BOUND_REACHED
                                                                                   : BOUND_KEPT;
}

// Of 255: how far the soft texels are from the colour within, once that has the matte too. Infinite
// unless the faint ones and the strong ones both lie about as far from the matte as that would have
// them: a shadow or an outline darkens an edge too, but not in step with its alpha.
static double edge_error(Matte matte, const SoftTexel *texels, uint32_t count) {
    const float background = matte_is_white(matte);
    double sum = 0, found[2] = {0}, due[2] = {0};
    for (const SoftTexel *soft = texels; soft < texels + count; soft++) {
        const float share = soft->own.c[ALPHA] / soft->inner.c[ALPHA];
        const size_t strength = soft->own.c[ALPHA] > STRONG_ALPHA;
        Texel expected = soft->own;
        for (size_t c = 0; c < ALPHA; c++) {
            expected.c[c] = matte ? matte_blend(matte, soft->inner.c[c], share) : soft->inner.c[c];
            found[strength] += fabsf(soft->own.c[c] - background);
            due[strength] += fabsf(expected.c[c] - background);
        }
        sum += texel_distance(expected, soft->own);
    }
    // A texel's worth is added, since all of them may be faint, or strong.
    const double faint = (found[0] + 0.3) / (due[0] + 0.3),
                 strong = (found[1] + 0.3) / (due[1] + 0.3);
    const bool is_in_step = MIN(faint, strong) > MAX(0.6, 0.7 * MAX(faint, strong));
    return is_in_step || !matte ? UINT8_MAX * sum / count : INFINITY;
}

// Of 255: how far taking it out moves the soft texels.
static double matte_strength(Matte matte, const SoftTexel *texels, uint32_t count) {
    double sum = 0;
    for (const SoftTexel *soft = texels; soft < texels + count; soft++) {
        Texel clean = soft->own;
        for (size_t c = 0; c < ALPHA; c++) {
            clean.c[c] = matte_remove(matte, clean.c[c], clean.c[ALPHA]);
        }
        sum += texel_distance(clean, soft->own);
    }
    return UINT8_MAX * sum / count;
}

bool find_alpha_matte(const Specimen *specimen, Finding *finding) {
    if (!has_straight_opacity(specimen)) {
        return false;
    }
    EdgeSample edge;
    alpha_plane_sample(&specimen->opacity, EDGE_SOFT, &edge);
    SoftTexel texels[MOST_EDGE_SPOTS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < edge.count; i++) {
        count += find_inner(specimen, edge.spots[i], &texels[count]);
    }
    if (count < 2 * FEWEST_EDGE_TEXELS || !is_long(&edge, &specimen->image)) {
        return false;
    }
    const double as_it_is = edge_error(MATTE_NONE, texels, count);
    double least = MIN(0.5 * as_it_is, as_it_is - VISIBLE_MATTE);
    Matte found = MATTE_NONE;
    for (Matte matte = MATTE_BLACK; matte < MATTE_COUNT; matte++) {
        const Bound bound = try_bound(matte, texels, count);
        const double error = bound == BOUND_KEPT      ? edge_error(matte, texels, count)
                             : bound == BOUND_REACHED ? -INFINITY
                                                      : INFINITY;
        found = error < least ? matte : found;
        least = MIN(least, error);
    }
    // Fire and sparks are meant to darken as they fade.
    if (found == MATTE_NONE || (!specimen->purpose.alpha && !specimen_is_cutout(specimen))) {
        return false;
    }
    finding->extent = matte_strength(found, texels, count);
    finding_say(finding, "%s is blended into its half-transparent edges, by %.0f of 255",
                matte_is_white(found) ? "white" : "black", finding->extent);
    finding_add_figure(finding, "difference", finding->extent);
    finding_add_figure(finding, "matte", matte_is_white(found));
    finding->region.rect = edge.bounds;
    Recipe cure = cure_start_padded(specimen);
    cure.matte = found;
    cure_offer(specimen, cure, finding);
    return true;
}
