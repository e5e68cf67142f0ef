#include "material/map_role.h"

#include "base/text.h"

#include <string.h>

// Beside the slots themselves.
enum { PART_PREVIEW = SLOT_COUNT, PART_UNDRAWN, PART_MASK_MAP, PART_FILLER };

// Words are parted by spaces, and stand under their Doubt.
static const struct {
    uint32_t part;
    const char *words[3];
} VOCABULARY[] = {
    {SLOT_COLOR,
     {"albedo alb basecolor basecolour basemap maintex diffuse diff dif", "color colour col bc",
      "d texture"}},
    {SLOT_NORMALS, {"normal normals nor norm nrm nrml nml", "n nm"}},
    {SLOT_HEIGHT, {"displacement displace disp parallax", "height hgt ht bump", "h depth"}},
    {SLOT_LIGHT, {"lightmap"}},
    {SLOT_OPACITY, {"opacity transparency", "alpha"}},
    {SLOT_METALLIC, {"metalness", "metallic metalic mtl", "metal met m"}},
    {SLOT_ROUGHNESS, {"roughness rgh", "rough", "r"}},
    {SLOT_GLOSS, {"glossiness smoothness", "gloss smooth"}},
    {SLOT_OCCLUSION, {"ambientocclusion mixedao occlusion occ ao"}},
    {SLOT_EMISSIVE, {"emissive emission emissivecolor emit illumination", "glow", "e"}},
    {SLOT_SPECULAR, {"specular specularcolor spec", "", "s"}},
    {PART_MASK_MAP, {"maskmap"}},
    {PART_PREVIEW, {"preview thumbnail", "thumb"}},
    {PART_UNDRAWN,
     {"bentnormal worldnormal objectnormal worldspacenormals normalobject specularlevel speclevel "
      "specior anisotropy curvature translucency transmission subsurface scattering",
      "cavity thickness sss fuzz idmask", "mask id position"}},
    {PART_FILLER, {"map tex texture"}},
};

// What a phrase is made of, in its order.
typedef struct Parts {
    uint32_t items[MAP_MOST_USES], count;
    NormalGreen green;
    Doubt doubt;
} Parts;

static bool names_green(const char *word, size_t length, NormalGreen *green) {
    const bool up = text_is_among(word, length, "gl ogl opengl");
    const bool down = text_is_among(word, length, "dx directx");
    *green = up ? NORMAL_GREEN_UP : down ? NORMAL_GREEN_DOWN : *green;
    return up || down;
}

bool map_word_qualifies(const char *word, NormalGreen *green) {
    return names_green(word, strlen(word), green) ||
           text_is_among(word, strlen(word), "jpg png tif tga exr srgb linear raw");
}

static void *gather_words(G_GNUC_UNUSED void *unused) {
    GHashTable *all = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t row = 0; row < G_N_ELEMENTS(VOCABULARY); row++) {
        for (Doubt doubt = 0; doubt <= DOUBT_ALWAYS && VOCABULARY[row].words[doubt]; doubt++) {
            g_autofree char **words = g_strsplit(VOCABULARY[row].words[doubt], " ", -1);
            for (char **word = words; *word; word++) {
                g_hash_table_add(all, *word);
            }
        }
    }
    return all;
}

// Every start of every phrase is tried, and nearly all are no word.
static bool is_in_vocabulary(const char *word, size_t length) {
    static GOnce all = G_ONCE_INIT;
    char whole[32];
    if (length >= sizeof whole) {
        return false;
    }
    memcpy(whole, word, length);
    whole[length] = '\0';
    return g_hash_table_contains(g_once(&all, gather_words, NULL), whole);
}

// A role comes first, and a letter stands for one only on its own.
static bool add_word(Parts *parts, const char *word, size_t length) {
    if (parts->count > 0 && names_green(word, length, &parts->green)) {
        return true;
    }
    for (size_t row = is_in_vocabulary(word, length) ? G_N_ELEMENTS(VOCABULARY) : 0; row-- > 0;) {
        const uint32_t part = VOCABULARY[row].part;
        const bool fits = part == PART_FILLER ? parts->count > 0
                                              : parts->count < MAP_MOST_USES &&
                                                    (length > 1 || (!parts->count && !word[1]));
        for (Doubt doubt = 0; fits && doubt <= DOUBT_ALWAYS; doubt++) {
            const char *words = VOCABULARY[row].words[doubt];
            if (!words || !text_is_among(word, length, words)) {
                continue;
            }
            parts->doubt = parts->count == 0 ? doubt : DOUBT_NONE;
            if (part != PART_FILLER) {
                parts->items[parts->count++] = part;
            }
            return true;
        }
    }
    return false;
}

// The longest words that cover it.
static bool split_phrase(const char *phrase, Parts *parts) {
    for (size_t length = strlen(phrase); length > 0; length--) {
        Parts tried = *parts;
        if (add_word(&tried, phrase, length) && split_phrase(phrase + length, &tried)) {
            *parts = tried;
            return true;
        }
    }
    return phrase[0] == '\0';
}

// A letter for each channel: "orm", "mrao", or Quixel's "ordp" with a displacement.
static bool split_initials(const char *phrase, Parts *parts) {
    static const char letters[] = "aormhd";
    static const SlotKind slots[] = {SLOT_OCCLUSION, SLOT_OCCLUSION, SLOT_ROUGHNESS,
                                     SLOT_METALLIC,  SLOT_HEIGHT,    SLOT_HEIGHT};
    parts->doubt = DOUBT_UNLESS_LAST;
    for (const char *at = phrase; *at;) {
        const char *letter = strchr(letters, *at);
        if (!letter || parts->count == MAP_MOST_USES) {
            return false;
        }
        parts->items[parts->count++] = slots[letter - letters];
        at += g_str_has_prefix(at, "ao") || g_str_has_prefix(at, "dp") ? 2 : 1;
    }
    // Else "road", "hard" and "harm" would be maps.
    const bool ends_in_height = parts->count > 0 && parts->items[parts->count - 1] == SLOT_HEIGHT;
    const bool is_quixels = g_str_has_prefix(phrase, "ord") && parts->count == 3;
    const bool has_three = parts->count == 3U + ends_in_height;
    return is_quixels || (has_three && strcspn(phrase, "hd") >= 3);
}

static uint32_t bit_of(uint32_t part) {
    return 1U << part;
}

static void add_use(MapRole *role, uint32_t slot, SlotChannel channel) {
    role->kind = MAP_FOR_SLOTS;
    role->uses[role->use_count++] = (MapUse){.slot = slot, .channel = channel};
}

// Channels go in the order of the name, but for the pairs that an engine has fixed.
static void unpack(const Parts *parts, MapRole *role) {
    const uint32_t *items = parts->items;
    const uint32_t pictures =
        bit_of(SLOT_COLOR) | bit_of(SLOT_NORMALS) | bit_of(SLOT_SPECULAR) | bit_of(SLOT_EMISSIVE);
    const uint32_t greys = bit_of(SLOT_METALLIC) | bit_of(SLOT_ROUGHNESS) | bit_of(SLOT_GLOSS) |
                           bit_of(SLOT_OCCLUSION) | bit_of(SLOT_HEIGHT) | bit_of(SLOT_OPACITY);
    uint32_t all = 0;
    for (uint32_t i = 0; i < parts->count; i++) {
        if (all & bit_of(items[i])) {
            return;
        }
        all |= bit_of(items[i]);
    }
    if (all == (bit_of(SLOT_METALLIC) | bit_of(SLOT_ROUGHNESS))) { // glTF's
        add_use(role, SLOT_ROUGHNESS, SLOT_GREEN);
        add_use(role, SLOT_METALLIC, SLOT_BLUE);
    } else if (all == (bit_of(SLOT_METALLIC) | bit_of(SLOT_GLOSS))) { // Unity's
        add_use(role, SLOT_METALLIC, SLOT_RED);
        add_use(role, SLOT_GLOSS, SLOT_ALPHA);
    } else if (parts->count == 2 && (bit_of(items[0]) & pictures) && (bit_of(items[1]) & greys)) {
        add_use(role, items[0], SLOT_RGBA);
        add_use(role, items[1], SLOT_ALPHA);
    } else if (parts->count > 2 && (all & ~greys) == 0) {
        for (uint32_t i = 0; i < parts->count; i++) {
            add_use(role, items[i], SLOT_RED + i);
        }
    }
}

MapRole map_role_of(const char *phrase) {
    const Parts none = {.green = NORMAL_GREEN_AUTO};
    Parts words = none, initials = none;
    const Parts parts = split_phrase(phrase, &words)        ? words
                        : split_initials(phrase, &initials) ? initials
                                                            : none;
    MapRole role = {.green = parts.green, .doubt = parts.doubt};
    if (parts.count != 1) {
        unpack(&parts, &role);
    } else if (parts.items[0] == PART_MASK_MAP) { // blue is a mask for detail maps
        add_use(&role, SLOT_METALLIC, SLOT_RED);
        add_use(&role, SLOT_OCCLUSION, SLOT_GREEN);
        add_use(&role, SLOT_GLOSS, SLOT_ALPHA);
    } else if (parts.items[0] < SLOT_COUNT) {
        add_use(&role, parts.items[0], SLOT_RGBA);
    } else {
        role.kind = parts.items[0] == PART_PREVIEW ? MAP_PREVIEW : MAP_UNDRAWN;
    }
    return role;
}
