#include "mip/normal_slopes.h"

enum {
    FIRST_CELLS = 128,     // most maps are settled by so few
    MOST_TEXELS = 1 << 16, // that are read at one scale
    MOST_HEIGHT_SPOTS = 1 << 13,
    COARSEST_BLOCK = 8, // blocks are averaged, to see past JPEG's and BC1's noise
};

static const float STEEPEST_Z = 0.2F; // slopes are unreliable past this
// By chance alone, the correlation of n votes strays by about 1 / sqrt(n). These are in such units.
static const double PAST_CHANCE = 4, PAST_DOUBT = 7;

// In a sample, a few creases must not outvote the rest. Among all texels, they are the best
// evidence.
static const double SAMPLE_KNEE = 0.1, CENSUS_KNEE = 1;

// Pairs of numbers that rise together or oppose each other.
typedef struct Ballot {
    Products sides;
    double votes;
    double swing; // the variance of the sum of their products, were its signs by chance
    double knee;  // past this size, a pair counts for little more
} Ballot;

static void vote(Ballot *ballot, double a, double b) {
    const double size = sqrt(a * a + b * b);
    const double weight = 1 / (size + ballot->knee);
    products_add(&ballot->sides, a * weight, b * weight);
    ballot->votes += size * weight;
    ballot->swing += a * b * weight * weight * a * b * weight * weight;
}

static double certainty(const Ballot *ballot) {
    return fabs(products_correlation(ballot->sides)) * sqrt(ballot->votes);
}

static double outcome(const Ballot *ballot) {
    return certainty(ballot) > PAST_CHANCE ? products_correlation(ballot->sides) : 0;
}

// The rise to the right and downwards of a square block's mean normal, read green up.
static bool block_slope(const NormalReading *reading, TexelPlace corner, uint32_t side,
                        float slope[2]) {
    Normal sum = {0};
    for (uint32_t y = corner.y; y < corner.y + side; y++) {
        for (uint32_t x = corner.x; x < corner.x + side; x++) {
            const Normal normal = normal_at(reading, x, y);
            if (!normal.present) {
                return false;
            }
            sum = (Normal){.x = sum.x + normal.x, .y = sum.y + normal.y, .z = sum.z + normal.z};
        }
    }
    if (sum.z < STEEPEST_Z * (float)(side * side)) {
        return false;
    }
    slope[0] = -sum.x / sum.z;
    slope[1] = sum.y / sum.z;
    return true;
}

// The slopes of any surface obey d(dh/dx)/dy = d(dh/dy)/dx, and flipping green flips one side of
// that. A cell of 2 x 2 blocks gives both sides.
static void poll_cell(const NormalReading *reading, TexelPlace corner, uint32_t block,
                      Ballot *ballot) {
    float slopes[4][2];
    for (uint32_t i = 0; i < 4; i++) {
        const TexelPlace at = {corner.x + i % 2 * block, corner.y + i / 2 * block};
        if (!block_slope(reading, at, block, slopes[i])) {
            return;
        }
    }
    vote(ballot, slopes[2][0] + slopes[3][0] - slopes[0][0] - slopes[1][0],
         slopes[1][1] + slopes[3][1] - slopes[0][1] - slopes[2][1]);
}

static bool is_settled(const Ballot *ballot) {
    return certainty(ballot) > PAST_DOUBT &&
           fabs(products_correlation(ballot->sides)) > SURE_INTEGRABILITY;
}

static Ballot poll_cells(const NormalReading *reading, uint32_t block, uint32_t most_texels) {
    const uint32_t across = reading->image->width + 1 - 2 * block;
    const uint32_t down = reading->image->height + 1 - 2 * block;
    const uint64_t texels = (uint64_t)reading->image->width * reading->image->height;
    const uint32_t cells = (uint32_t)MIN(2 * texels, most_texels) / (4 * block * block);
    Ballot ballot = {.knee = SAMPLE_KNEE};
    for (uint32_t i = 0; i < cells && (i % FIRST_CELLS || !is_settled(&ballot)); i++) {
        poll_cell(reading, scattered_spot(i, across, down), block, &ballot);
    }
    return ballot;
}

static double poll_scales(const NormalReading *reading, uint32_t most_texels) {
    const uint32_t side = MIN(reading->image->width, reading->image->height);
    Ballot best = {0};
    for (uint32_t block = 1; block <= COARSEST_BLOCK && 4 * block <= side && !is_settled(&best);
         block *= 2) {
        const Ballot ballot = poll_cells(reading, block, most_texels);
        best = fabs(outcome(&ballot)) > fabs(outcome(&best)) ? ballot : best;
    }
    return outcome(&best);
}

double slopes_integrability(const NormalReading *reading) {
    const uint64_t share = (uint64_t)reading->image->width * reading->image->height / 8;
    return poll_scales(reading, (uint32_t)CLAMP(share, MOST_TEXELS / 4, MOST_TEXELS));
}

double slopes_plain_integrability(const NormalReading *reading) {
    return poll_scales(reading, 16 * FIRST_CELLS);
}

// Both sides are 0 where nothing changes along one axis, as in a flat part or a straight groove.
static bool is_straight(const Image *image, TexelPlace corner) {
    const size_t size = texel_size(image->format), row = size * image->width;
    const uint8_t *texel = image->data[0] + corner.y * row + corner.x * size;
    return size == 4 &&
           (memcmp(texel, texel + row, 8) == 0 ||
            (memcmp(texel, texel + 4, 4) == 0 && memcmp(texel + row, texel + row + 4, 4) == 0));
}

// Rows are taken in a scattered order, in case there are too many. Returns how far past chance it
// is.
static double take_census(const NormalReading *reading, uint32_t block, Ballot *ballot) {
    enum { SCATTER = 40507 }; // a prime, larger than any height
    const Image *image = reading->image;
    const uint32_t rows = image->height / block - 1;
    uint32_t polled = 0;
    for (uint32_t i = 0; i < rows && polled < MOST_TEXELS / block; i++) {
        const uint32_t y = i * SCATTER % rows * block;
        for (uint32_t x = 0; x + 2 * block <= image->width; x += block) {
            if (!is_straight(image, (TexelPlace){x + block - 1, y + block - 1})) {
                poll_cell(reading, (TexelPlace){x, y}, block, ballot);
                polled++;
            }
        }
    }
    return ballot->swing > 0 ? fabs(ballot->sides.ab) / sqrt(ballot->swing) : 0;
}

double slopes_thorough_integrability(const NormalReading *reading) {
    double surest = PAST_CHANCE, found = 0;
    for (uint32_t block = 1; block <= COARSEST_BLOCK / 2 && 4 * block <= reading->image->height &&
                             surest < 2 * PAST_DOUBT;
         block *= 2) {
        Ballot ballot = {.knee = CENSUS_KNEE};
        const double sureness = take_census(reading, block, &ballot);
        found = sureness > surest ? products_correlation(ballot.sides) : found;
        surest = MAX(surest, sureness);
    }
    return found;
}

static float height_at(const Image *heights, size_t channel, uint32_t x, uint32_t y) {
    return channel_load(heights->format, heights->data[0], (size_t)y * heights->width + x, channel);
}

// A height map has no unit, so only the sign of its slope votes, as strongly as the normal leans.
static void poll_heights(const NormalReading *reading, const Image *heights, size_t channel,
                         uint32_t reach, Ballot ballots[2]) {
    const Image *normals = reading->image;
    const uint64_t texels =
        MIN((uint64_t)heights->width * heights->height, (uint64_t)normals->width * normals->height);
    const uint32_t spots = (uint32_t)MIN(texels / (2 * reach), MOST_HEIGHT_SPOTS);
    for (uint32_t i = 0; i < spots; i++) {
        const TexelPlace spot =
            scattered_spot(i, heights->width - 2 * reach, heights->height - 2 * reach);
        const uint32_t x = spot.x + reach, y = spot.y + reach;
        const TexelPlace under = {(2 * x + 1) * normals->width / (2 * heights->width),
                                  (2 * y + 1) * normals->height / (2 * heights->height)};
        const float rises[2] = {
            height_at(heights, channel, x + reach, y) - height_at(heights, channel, x - reach, y),
            height_at(heights, channel, x, y + reach) - height_at(heights, channel, x, y - reach)};
        float slope[2];
        const bool is_usable = block_slope(reading, under, 1, slope);
        for (size_t axis = 0; is_usable && axis < 2; axis++) {
            if (rises[axis] != 0 && fabsf(slope[axis]) > 0.02F) {
                vote(&ballots[axis], slope[axis], copysignf(slope[axis], rises[axis]));
            }
        }
    }
}

void slopes_against_heights(const NormalReading *reading, const Image *heights, size_t channel,
                            double agreement[2]) {
    agreement[0] = agreement[1] = 0;
    for (uint32_t reach = 1; reach <= 4 && 4 * reach <= MIN(heights->width, heights->height);
         reach *= 4) {
        Ballot ballots[2] = {{.knee = SAMPLE_KNEE}, {.knee = SAMPLE_KNEE}};
        poll_heights(reading, heights, channel, reach, ballots);
        for (size_t axis = 0; axis < 2; axis++) {
            const double found = outcome(&ballots[axis]);
            agreement[axis] = fabs(found) > fabs(agreement[axis]) ? found : agreement[axis];
        }
    }
}
