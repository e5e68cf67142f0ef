#include "material/settings.h"

#include "base/text.h"

#include <string.h>

// `field` is the setting's place in a material.
struct SettingType {
    bool (*parse)(const SettingType *type, const char *text, void *field, Error *error);
    char *(*format)(const SettingType *type, const void *field);
    const char *const *names; // of a choice, in its enum's order
    double least, most;       // of a number
};

static bool parse_choice(const SettingType *type, const char *text, void *field, Error *error) {
    return text_to_choice(text, type->names, field, error);
}

static char *format_choice(const SettingType *type, const void *field) {
    return g_strdup(type->names[*(const int32_t *)field]);
}

static bool parse_number(const SettingType *type, const char *text, void *field, Error *error) {
    double value = 0;
    if (!text_to_number(text, type->least, type->most, &value, error)) {
        return false;
    }
    *(float *)field = (float)value;
    return true;
}

static char *format_number(G_GNUC_UNUSED const SettingType *type, const void *field) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(g_ascii_formatd(text, sizeof text, "%g", *(const float *)field));
}

static bool parse_pair(const SettingType *type, const char *text, void *field, Error *error) {
    g_auto(GStrv) parts = g_strsplit(text, ",", 3);
    const guint count = g_strv_length(parts);
    if (count != 1 && count != 2) {
        return FAIL(error, "expected one number or two, not \"%s\"", text);
    }
    float pair[2];
    if (!parse_number(type, parts[0], &pair[0], error) ||
        !parse_number(type, parts[count - 1], &pair[1], error)) {
        return false;
    }
    memcpy(field, pair, sizeof pair);
    return true;
}

static char *format_pair(const SettingType *type, const void *field) {
    const float *pair = field;
    g_autofree char *u = format_number(type, &pair[0]);
    g_autofree char *v = format_number(type, &pair[1]);
    return pair[0] == pair[1] ? g_strdup(u) : g_strconcat(u, ",", v, NULL);
}

static bool parse_switch(G_GNUC_UNUSED const SettingType *type, const char *text, void *field,
                         Error *error) {
    return text_to_switch(text, field, error);
}

static char *format_switch(G_GNUC_UNUSED const SettingType *type, const void *field) {
    return g_strdup(*(const bool *)field ? "on" : "off");
}

static bool parse_lit(const SettingType *type, const char *text, void *field, Error *error) {
    bool on = false;
    if (!text_to_switch(text, &on, error)) {
        return parse_choice(type, text, field, error);
    }
    *(Lit *)field = on ? LIT_ON : LIT_OFF;
    return true;
}

static bool parse_wrap(const SettingType *type, const char *text, void *field, Error *error) {
    Sampling *sampling = field;
    return parse_choice(type, text, &sampling->wrap_u, error) &&
           parse_choice(type, text, &sampling->wrap_v, error);
}

static char *format_wrap(const SettingType *type, const void *field) {
    return format_choice(type, &((const Sampling *)field)->wrap_u);
}

static bool parse_mip_filter(const SettingType *type, const char *text, void *field, Error *error) {
    Material *material = field;
    material->mip_filter_given = true;
    return parse_choice(type, text, &material->mip_filter, error);
}

static char *format_mip_filter(const SettingType *type, const void *field) {
    return format_choice(type, &((const Material *)field)->mip_filter);
}

bool color_parse(const char *text, Color *color, Error *error) {
    const char *digits = text + (text[0] == '#');
    const size_t length = strlen(digits);
    if ((length != 6 && length != 8) || strspn(digits, "0123456789abcdefABCDEF") != length) {
        return FAIL(error, "expected a colour as #rrggbb or #rrggbbaa, not \"%s\"", text);
    }
    const uint64_t value = g_ascii_strtoull(digits, NULL, 16);
    const uint64_t rgba = length == 6 ? value << 8 | 0xff : value;
    *color =
        (Color){(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16), (uint8_t)(rgba >> 8), (uint8_t)rgba};
    return true;
}

static bool parse_color(G_GNUC_UNUSED const SettingType *type, const char *text, void *field,
                        Error *error) {
    return color_parse(text, field, error);
}

static char *format_color(G_GNUC_UNUSED const SettingType *type, const void *field) {
    const Color *c = field;
    return c->a == 255 ? g_strdup_printf("#%02x%02x%02x", c->r, c->g, c->b)
                       : g_strdup_printf("#%02x%02x%02x%02x", c->r, c->g, c->b, c->a);
}

static bool parse_path(G_GNUC_UNUSED const SettingType *type, const char *text, void *field,
                       Error *error) {
    if (!text[0]) {
        return FAIL(error, "expected an image file, or none");
    }
    *(const char **)field = strcmp(text, "none") == 0 ? NULL : text_intern(text);
    return true;
}

static char *format_path(G_GNUC_UNUSED const SettingType *type, const void *field) {
    const char *path = *(const char *const *)field;
    return g_strdup(path ? path : "none");
}

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
#define CHOICE(list) (&(const SettingType){parse_choice, format_choice, .names = (list)})
#define NUMBER(low, high) (&(const SettingType){parse_number, format_number, NULL, low, high})
#define AT(field) offsetof(Material, field)

const char *const COMPARISON_NAMES[] = {"never",    "less",   "equal",  "lequal", "greater",
                                        "notequal", "gequal", "always", NULL};
const char *const LAYER_OP_NAMES[] = {"multiply", "add", "subtract", "alpha", NULL};

static const char *const FILTERS[] = {"trilinear",      "nearest",  "linear",
                                      "nearest-mipmap", "bilinear", NULL};
static const char *const BLENDS[] = {"auto",           "opaque",      "cutout",
                                     "coverage",       "alpha",       "premultiplied",
                                     "additive",       "subtractive", "reverse-subtractive",
                                     "multiplicative", NULL};
static const char *const UV_ORIGINS[] = {"top-left", "bottom-left", NULL};
static const char *const MAPPINGS[] = {"perspective", "affine", NULL};
static const char *const CULLS[] = {"back", "front", "none", NULL};
static const char *const GREENS[] = {"up", "down", NULL};
static const char *const LITS[] = {"auto", "off", "on", NULL};
static const char *const ON_OFF[] = {"on", "off", NULL};

static const SettingType PATH = {.parse = parse_path, .format = format_path};
static const SettingType COLOR = {.parse = parse_color, .format = format_color};
static const SettingType SWITCH = {.parse = parse_switch, .format = format_switch};
static const SettingType LIT = {parse_lit, format_choice, .names = LITS};
static const SettingType BOTH_WRAPS = {parse_wrap, format_wrap, .names = WRAP_NAMES};
static const SettingType MIP_FILTER = {parse_mip_filter, format_mip_filter,
                                       .names = MIP_FILTER_NAMES};
static const SettingType TILING = {parse_pair, format_pair, NULL, -TILING_MOST, TILING_MOST};

// Settings are applied in this order, so `wrap_u` and `wrap_v` win over `wrap`.
// clang-format off
const Setting SETTINGS[] = {
    {"texture", "FILE", "the image, or none",
     0, NULL, &PATH, AT(slots[SLOT_COLOR].image)},
    {"color", "#RRGGBB[AA]", "multiplies the image, or stands alone",
     0, NULL, &COLOR, AT(color)},
    {"filter", "NAME", "trilinear, nearest, linear, nearest-mipmap or bilinear",
     'T', FILTERS, CHOICE(FILTERS), AT(sampling.filter)},
    {"anisotropy", "N", "the most samples along a slanted footprint, 1 to 16",
     'I', LIST("1", "2", "4", "8", "16"), NUMBER(1, 16), AT(sampling.anisotropy)},
    {"lod_bias", "N", "added to the mip level: below 0 is sharper, above is softer",
     'O', LIST("0", "1", "2", "-2", "-1"), NUMBER(-16, 16), AT(sampling.lod_bias)},
    {"wrap", "NAME", "repeat, mirror, clamp, border or mirror-once",
     'R', WRAP_NAMES, &BOTH_WRAPS, AT(sampling)},
    {"wrap_u", "NAME", "the wrap across the image",
     0, NULL, CHOICE(WRAP_NAMES), AT(sampling.wrap_u)},
    {"wrap_v", "NAME", "the wrap down the image",
     0, NULL, CHOICE(WRAP_NAMES), AT(sampling.wrap_v)},
    {"border_color", "#RRGGBB[AA]", "what the border wrap finds outside the image",
     0, NULL, &COLOR, AT(sampling.border_color)},
    {"tiling", "U[,V]", "how many times the image repeats",
     'G', LIST("1", "2", "4", "8"), &TILING, AT(tiling)},
    {"uv_origin", "CORNER", "top-left or bottom-left: where tiling starts, and a mesh's (0, 0)",
     'U', UV_ORIGINS, CHOICE(UV_ORIGINS), AT(uv_origin)},
    {"mapping", "NAME", "perspective or affine",
     'M', MAPPINGS, CHOICE(MAPPINGS), AT(mapping)},
    {"cube_layout", "NAME", "same, or strip: a 6:1 image of +X -X +Y -Y +Z -Z",
     0, NULL, CHOICE(LIST("same", "strip")), AT(cube_layout)},
    {"cull", "SIDE", "the faces left out: back, front or none",
     'K', CULLS, CHOICE(CULLS), AT(cull)},
    {"blend", "NAME", "auto, opaque, cutout, coverage, alpha, premultiplied, additive, "
                      "subtractive, reverse-subtractive or multiplicative",
     'N', BLENDS, CHOICE(BLENDS), AT(blend)},
    {"alpha_cutoff", "N", "what a cutout compares alpha with, 0 to 1",
     '1', LIST("0.5", "0.75", "0.9", "0.1", "0.25"), NUMBER(0, 1), AT(alpha_cutoff)},
    {"alpha_compare", "NAME", "gequal, greater, lequal, less, equal, notequal, always or never",
     0, NULL, CHOICE(COMPARISON_NAMES), AT(alpha_compare)},
    {"mip_filter", "NAME", "box, kaiser, lanczos or driver",
     'J', MIP_FILTER_NAMES, &MIP_FILTER, 0},
    {"keep_coverage", "CUTOFF", "keep the share of texels over this alpha in each mip; 0 for off",
     '2', LIST("0", "0.5"), NUMBER(0, 1), AT(keep_coverage)},
    {"pad_edges", "on|off", "keep the colour under alpha 0 from showing",
     '3', ON_OFF, &SWITCH, AT(pad_edges)},
    {"light_map", "FILE", "an image that multiplies, stretched once over the object",
     0, NULL, &PATH, AT(slots[SLOT_LIGHT].image)},
    {"lit", "on|off|auto", "per-pixel lighting; auto is on with a normal or height map",
     'L', LIST("auto", "on", "off"), &LIT, AT(lit)},
    {"normal_map", "FILE", "a tangent-space normal map",
     0, NULL, &PATH, AT(slots[SLOT_NORMALS].image)},
    {"normal_green", "up|down", "the normal map's convention: up is OpenGL's, down is DirectX's",
     'Y', GREENS, CHOICE(GREENS), AT(normal_green)},
    {"height_map", "FILE", "an image to derive the normal map from; white is high",
     0, NULL, &PATH, AT(slots[SLOT_HEIGHT].image)},
    {"bump_strength", "N", "scales the slope of the bumps",
     '4', LIST("1", "2", "4", "0", "0.5"), NUMBER(-100, 100), AT(bump_strength)},
    {"reflectivity", "N", "the share of the environment's reflection, 0 to 1",
     '5', LIST("0", "0.25", "0.5", "1"), NUMBER(0, 1), AT(reflectivity)},
    {"mirror", "on|off", "makes a quad or plane a mirror, tinted by the colour",
     0, NULL, &SWITCH, AT(mirror)},
    {"texturing", "on|off", "off leaves out the image and its layers",
     'X', ON_OFF, &SWITCH, AT(texturing)},
    {"vertex_colors", "on|off", "multiply by the mesh's colours",
     '6', ON_OFF, &SWITCH, AT(vertex_colors)},
    {0},
};
// clang-format on

const Setting *setting_find(const char *key, Error *error) {
    g_autofree char *wanted = g_strdelimit(g_strdup(key), "-", '_');
    const char *keys[G_N_ELEMENTS(SETTINGS)] = {0};
    for (size_t i = 0; SETTINGS[i].key; i++) {
        if (strcmp(wanted, SETTINGS[i].key) == 0) {
            return &SETTINGS[i];
        }
        keys[i] = SETTINGS[i].key;
    }
    error_set(error, "unknown material key \"%s\"; did you mean \"%s\"?", key,
              text_nearest(wanted, keys));
    return NULL;
}

bool setting_parse(const Setting *setting, const char *text, Material *material, Error *error) {
    return setting->type->parse(setting->type, text, (char *)material + setting->offset, error);
}

char *setting_format(const Setting *setting, const Material *material) {
    return setting->type->format(setting->type, (const char *)material + setting->offset);
}

bool setting_is_path(const Setting *setting) {
    return setting->type == &PATH;
}
