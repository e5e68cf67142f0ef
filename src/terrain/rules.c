#include "terrain/rules.h"

#include "os/parallel.h"

// Half the width of a soft edge: in degrees, unless the edge is a gentle slope; and as a share of
// the ground's relief. Noise moves an edge by up to NOISE_REACH times as much.
#define SOFT_DEGREES 3.0F
#define SOFT_RELIEF 0.015F
#define NOISE_REACH 2.0F

Rules rules_of(const Terrain *terrain) {
    Rules rules = {0};
    for (size_t i = 0; i < terrain->layer_count; i++) {
        rules.of[i] = terrain->layers[i].rule;
    }
    return rules;
}

bool terrain_has_rules(const Terrain *terrain) {
    bool has_any = false;
    for (size_t i = 0; i < terrain->layer_count; i++) {
        has_any |= rule_is_given(&terrain->layers[i].rule);
    }
    return has_any;
}

float ground_slope(const Ground *ground, float x, float z) {
    const float middle[] = {x, z};
    float places[2][3], heights[3][3];
    for (size_t axis = 0; axis < 2; axis++) {
        const float size = ground->size[axis],
                    reach = size / (float)CLAMP(ground->cells[axis], 64U, 256U);
        const float inside = glm_clamp(middle[axis], reach - size / 2, size / 2 - reach);
        for (size_t i = 0; i < 3; i++) {
            places[axis][i] = inside + ((float)i - 1) * reach;
        }
    }
    for (size_t i = 0; i < 9; i++) {
        heights[i / 3][i % 3] = ground_height(ground, places[0][i % 3], places[1][i / 3]);
    }
    // Each quarter's own, since the two sides of a crest would cancel out.
    float sum = 0;
    for (size_t i = 0; i < 4; i++) {
        const float *above = &heights[i / 2][i % 2], *below = &heights[i / 2 + 1][i % 2];
        sum += hypotf((above[1] - above[0] + below[1] - below[0]) / (places[0][2] - places[0][0]),
                      (below[0] - above[0] + below[1] - above[1]) / (places[1][2] - places[1][0]));
    }
    return glm_deg(atanf(sum / 4));
}

// From -1 to 1.
static float random_at(uint32_t x, uint32_t y, uint32_t seed) {
    uint32_t hash = x * 0x8DA6B343U + y * 0xD8163841U + seed * 0xCB1AB31FU;
    hash = (hash ^ hash >> 16) * 0x7FEB352DU;
    hash = (hash ^ hash >> 15) * 0x846CA68BU;
    return (float)(hash >> 8) * 0x1p-23F - 1;
}

// Four octaves of value noise, from -1 to 1. `u` and `v` run from 0 to 1 over the terrain's longer
// side.
static float noise_at(float u, float v, uint32_t seed) {
    static const struct {
        float cycles, weight;
    } octaves[] = {{11, 0.5F}, {29, 0.45F}, {67, 0.35F}, {149, 0.3F}};
    float sum = 0;
    for (uint32_t i = 0; i < G_N_ELEMENTS(octaves); i++) {
        // Turned, so that the lattice does not show along X and Z.
        const float x = (0.8F * u - 0.6F * v + 1) * octaves[i].cycles,
                    y = (0.6F * u + 0.8F * v + 1) * octaves[i].cycles;
        const uint32_t left = (uint32_t)x, top = (uint32_t)y, own = 4 * seed + i;
        const float across = glm_smooth(x - (float)left), down = glm_smooth(y - (float)top);
        sum += octaves[i].weight *
               glm_lerp(glm_lerp(random_at(left, top, own), random_at(left + 1, top, own), across),
                        glm_lerp(random_at(left, top + 1, own), random_at(left + 1, top + 1, own),
                                 across),
                        down);
    }
    return glm_clamp(sum, -1, 1);
}

// A slope or an altitude at one place.
typedef struct Reading {
    float value, noise;
    float least, most; // that it can be; an edge there or beyond is no edge
} Reading;

typedef struct Site {
    Reading slope, altitude;
} Site;

static Site site_at(const Ground *ground, float x, float z) {
    const float longer = MAX(ground->size[0], ground->size[1]), u = x / longer + 0.5F,
                v = z / longer + 0.5F;
    return (Site){.slope = {ground_slope(ground, x, z), noise_at(u, v, 1), 0, 90},
                  .altitude = {ground_height(ground, x, z), noise_at(u, v, 2), ground->lowest,
                               ground->highest}};
}

static float is_over(Reading reading, float edge, float softness) {
    const float moved = reading.value + NOISE_REACH * softness * reading.noise;
    return softness > 0 ? glm_smoothstep(-softness, softness, moved - edge)
                        : (float)(moved >= edge);
}

// A narrow range gets narrow edges, so that its middle is still covered.
static float is_within(Reading reading, const float range[2], float lower_softness,
                       float upper_softness) {
    const float room = (range[1] - range[0]) / (2 * (1 + NOISE_REACH));
    const float over_least =
        range[0] <= reading.least ? 1 : is_over(reading, range[0], MIN(lower_softness, room));
    const float over_most =
        range[1] >= reading.most ? 0 : is_over(reading, range[1], MIN(upper_softness, room));
    return MAX(over_least - over_most, 0);
}

static float cover_of(const LayerRule *rule, const Site *site) {
    const float soft_metres = SOFT_RELIEF * (site->altitude.most - site->altitude.least);
    const float *slope = rule->slope;
    return (rule->has_slope ? is_within(site->slope, slope, MIN(SOFT_DEGREES, slope[0] / 8),
                                        MIN(SOFT_DEGREES, slope[1] / 8))
                            : 1) *
           (rule->has_altitude ? is_within(site->altitude, rule->altitude, soft_metres, soft_metres)
                               : 1);
}

// Two ranges that meet share their edge between them, and leave none of it to the first layer.
static Shares shares_by_rule(const Rules *rules, const Terrain *terrain, const Site *site) {
    Shares shares = {.of = {1}};
    for (uint32_t layer = MIN(terrain->layer_count, 4 * terrain->splat_count); layer-- > 1;) {
        const float cover =
            rule_is_given(&rules->of[layer]) ? cover_of(&rules->of[layer], site) : 0;
        shares.of[layer] = MIN(cover, shares.of[0]);
        shares.of[0] -= shares.of[layer];
    }
    return shares;
}

float rules_allow(const Rules *rules, const TerrainMaps *maps, uint32_t layer, float x, float z) {
    const Site site = site_at(&maps->ground, x, z);
    return layer > 0 || rule_is_given(&rules->of[0])
               ? cover_of(&rules->of[layer], &site)
               : shares_by_rule(rules, &maps->terrain, &site).of[0];
}

typedef struct Covering {
    const Rules *rules;
    TerrainMaps *maps;
    const Image *before;
    uint32_t index;
} Covering;

static void keep_unruled(const Covering *covering, const Shares *old, Shares *shares) {
    const uint32_t count = covering->maps->terrain.layer_count;
    Shares kept = {0};
    float left = 1;
    for (uint32_t layer = 1; layer < count; layer++) {
        kept.of[layer] = rule_is_given(&covering->rules->of[layer]) ? 0 : old->of[layer];
        left -= kept.of[layer];
    }
    for (uint32_t layer = 0; layer < count; layer++) {
        shares->of[layer] = kept.of[layer] + left * shares->of[layer];
    }
}

static void cover_rows(void *context, size_t begin, size_t end) {
    const Covering *covering = context;
    const Terrain *terrain = &covering->maps->terrain;
    Image *splat = &covering->maps->splats[covering->index];
    for (uint32_t y = (uint32_t)begin; y < end; y++) {
        for (uint32_t x = 0; x < splat->width; x++) {
            const Site site =
                site_at(&covering->maps->ground, (float)texel_metres(terrain, 0, x, splat->width),
                        (float)texel_metres(terrain, 1, y, splat->height));
            Shares shares = shares_by_rule(covering->rules, terrain, &site);
            if (covering->before) {
                const Shares old = shares_at(terrain, covering->before, splat, x, y);
                keep_unruled(covering, &old, &shares);
            }
            shares_store(&shares, terrain, covering->index, splat, x, y);
        }
    }
}

void rules_paint(const Rules *rules, TerrainMaps *maps, const Image *before) {
    for (uint32_t i = 0; i < maps->terrain.splat_count; i++) {
        parallel_for(maps->splats[i].height, 16, cover_rows, &(Covering){rules, maps, before, i});
    }
}
