#include "terrain/guess.h"

#include "base/sorting.h"
#include "base/text.h"
#include "material/texture_set.h"

// Layers with unknown names become the first five of these that no name has taken, in this order.
typedef enum Cover {
    COVER_GROUND,
    COVER_ROCK,
    COVER_SNOW,
    COVER_SAND,
    COVER_DIRT,
    COVER_BUILT,
    COVER_UNKNOWN
} Cover;

static const char *const WORDS[] = {
    [COVER_GROUND] = "grass moss meadow lawn forest leaves heath",
    [COVER_ROCK] = "rock cliff stone granite slate basalt boulder mountain",
    [COVER_SNOW] = "snow frost glacier",
    [COVER_SAND] = "sand beach shore coast pebble",
    [COVER_DIRT] = "dirt soil mud earth gravel scree clay",
    [COVER_BUILT] = "road path trail brick paving pavingstone cobble cobblestone asphalt concrete",
};

// English puts the thing itself last, as in "rocky_grass" and "sandstone". Of two words that end
// together, the longer counts.
static Cover cover_in_name(const char *name) {
    g_autofree char *folded = text_folded(name);
    Cover found = COVER_UNKNOWN;
    const char *best_start = folded, *best_end = folded;
    for (Cover cover = 0; cover < COVER_UNKNOWN; cover++) {
        g_auto(GStrv) words = g_strsplit(WORDS[cover], " ", -1);
        for (char **word = words; *word; word++) {
            const char *start = g_strrstr(folded, *word),
                       *end = start ? start + strlen(*word) : NULL;
            if (start && (end > best_end || (end == best_end && start < best_start))) {
                found = cover;
                best_start = start;
                best_end = end;
            }
        }
    }
    return found;
}

// A set's files may be called no more than "albedo.png", and its folder then has the name.
static Cover cover_named(const TerrainLayer *layer) {
    g_autofree char *name = g_path_get_basename(layer->texture);
    g_autofree char *way = g_path_get_dirname(layer->texture);
    g_autofree char *folder = g_path_get_basename(way);
    const Cover own = cover_in_name(name);
    const bool is_of_set =
        layer_has_relief(layer) || texture_role_alone(name).kind == MAP_FOR_SLOTS;
    return own == COVER_UNKNOWN && is_of_set ? cover_in_name(folder) : own;
}

bool layer_is_built(const TerrainLayer *layer) {
    return cover_named(layer) == COVER_BUILT;
}

// NULL if none of the first `count` is.
static Cover *find_cover(Cover *covers, uint32_t count, Cover wanted) {
    for (uint32_t i = 0; i < count; i++) {
        if (covers[i] == wanted) {
            return &covers[i];
        }
    }
    return NULL;
}

static void choose_covers(const Terrain *terrain, Cover *covers) {
    const uint32_t count = terrain->layer_count;
    for (uint32_t i = 0; i < count; i++) {
        covers[i] = cover_named(&terrain->layers[i]);
    }
    for (Cover cover = COVER_GROUND; cover < COVER_BUILT; cover++) {
        Cover *unknown = find_cover(covers, count, COVER_UNKNOWN);
        const bool starts_with_soil = covers[0] == COVER_DIRT || covers[0] == COVER_SAND;
        const bool is_settled =
            find_cover(covers, count, cover) || (cover == COVER_GROUND && starts_with_soil);
        if (unknown && !is_settled) {
            *unknown = cover;
        }
    }
    // With nothing green, as in a desert, the nearest thing is the ground.
    for (Cover cover = COVER_DIRT; cover > COVER_ROCK; cover--) {
        Cover *stand_in = find_cover(covers, count, cover);
        if (stand_in && !find_cover(covers, count, COVER_GROUND)) {
            *stand_in = COVER_GROUND;
        }
    }
}

#define SNOW_HOLDS 35.0F // degrees

// In degrees and metres, rounded as a person would type them.
typedef struct Landmarks {
    float gentle, steep, sheer;
    float bottom, shore, upland, snowline, top;
} Landmarks;

static float quantile(const GArray *sorted, double share) {
    return sorted->len ? g_array_index(sorted, float, (guint)(share * (sorted->len - 1))) : 0;
}

static float nearest(float value, double step) {
    return (float)(round(value / step) * step);
}

static Landmarks find_landmarks(const Ground *ground) {
    enum { SAMPLES_A_SIDE = 128 };
    g_autoptr(GArray) slopes = g_array_new(FALSE, FALSE, sizeof(float));
    g_autoptr(GArray) heights = g_array_new(FALSE, FALSE, sizeof(float));
    for (uint32_t row = 0; row < SAMPLES_A_SIDE; row++) {
        for (uint32_t column = 0; column < SAMPLES_A_SIDE; column++) {
            const float x = (((float)column + 0.5F) / SAMPLES_A_SIDE - 0.5F) * ground->size[0];
            const float z = (((float)row + 0.5F) / SAMPLES_A_SIDE - 0.5F) * ground->size[1];
            const float slope = ground_slope(ground, x, z), height = ground_height(ground, x, z);
            g_array_append_val(heights, height);
            if (slope > 1) { // a sea or a plain says nothing of what is steep
                g_array_append_val(slopes, slope);
            }
        }
    }
    g_array_sort(slopes, float_compare_at);
    g_array_sort(heights, float_compare_at);
    const float steep =
        glm_clamp(fminf(quantile(slopes, 0.72), 0.75F * quantile(slopes, 0.98)), 2, 36);
    const float low = ground->lowest, relief = ground->highest - low;
    const double step = pow(10, floor(log10(fmax(relief, 1e-6))) - 2);
    return (Landmarks){
        .gentle = nearest(0.75F * steep, 0.5),
        .steep = nearest(steep, 0.5),
        .sheer = nearest(1.3F * steep, 0.5),
        .bottom = floorf(low),
        .shore = nearest(fmaxf(quantile(heights, 0.12), low + 0.06F * relief), step),
        .upland = nearest(fmaxf(quantile(heights, 0.5), low + 0.3F * relief), step),
        .snowline = nearest(
            glm_clamp(quantile(heights, 0.88), low + 0.6F * relief, low + 0.85F * relief), step),
        .top = ceilf(ground->highest)};
}

// Later layers win, so each keeps out of the places of those before it.
static LayerRule rule_for(Cover *covers, uint32_t index, const Landmarks *marks) {
    const Cover cover = covers[index];
    const bool is_second = find_cover(covers, index, cover) != NULL;
    const bool is_green = cover == COVER_GROUND || cover == COVER_DIRT;
    if (cover >= COVER_BUILT || (is_second && cover > COVER_ROCK)) {
        return (LayerRule){0};
    }
    LayerRule rule = {.slope = {0, 90}, .altitude = {marks->bottom, marks->top}};
    if (cover == COVER_ROCK) {
        rule.slope[0] = is_second ? marks->sheer : marks->steep;
    } else if (cover == COVER_GROUND && find_cover(covers, index, COVER_DIRT)) {
        rule.slope[1] = marks->gentle;
    } else if (find_cover(covers, index, COVER_ROCK)) {
        rule.slope[1] = cover == COVER_SNOW ? fmaxf(marks->sheer, SNOW_HOLDS) : marks->steep;
    }
    rule.slope[0] = cover == COVER_DIRT ? marks->gentle : rule.slope[0];
    rule.altitude[0] = cover == COVER_SNOW                                 ? marks->snowline
                       : cover == COVER_GROUND && is_second                ? marks->upland
                       : is_green && find_cover(covers, index, COVER_SAND) ? marks->shore
                                                                           : marks->bottom;
    rule.altitude[1] = cover == COVER_SAND                                 ? marks->shore
                       : is_green && find_cover(covers, index, COVER_SNOW) ? marks->snowline
                                                                           : marks->top;
    rule.has_altitude = rule.altitude[0] > marks->bottom || rule.altitude[1] < marks->top;
    rule.has_slope = rule.slope[0] > 0 || rule.slope[1] < 90 || (index > 0 && !rule.has_altitude);
    return rule;
}

Rules rules_guess(const Terrain *terrain, const Ground *ground) {
    Cover covers[TERRAIN_MAX_LAYERS] = {0};
    choose_covers(terrain, covers);
    const Landmarks marks = find_landmarks(ground);
    Rules rules = {0};
    for (uint32_t i = 0; i < terrain->layer_count; i++) {
        rules.of[i] = rule_for(covers, i, &marks);
    }
    return rules;
}
