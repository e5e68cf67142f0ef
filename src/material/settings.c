#include "material/settings.h"

#include "base/text.h"
#include "image/srgb.h"

#include <string.h>

// `field` is the setting's place in a material.
struct SettingType {
    bool (*parse)(const SettingType *type, const char *text, void *field, Error *error);
    char *(*format)(const SettingType *type, const void *field);
    const char *const *names; // of a choice, in its enum's order
    double least, most;       // of a number
    SlotKind slot;            // that takes the path, or whose image the value multiplies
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
    Material *material = field;
    material->shading = SHADING_SIMPLE;
    bool on = false;
    if (!text_to_switch(text, &on, error)) {
        return parse_choice(type, text, &material->lit, error);
    }
    material->lit = on ? LIT_ON : LIT_OFF;
    return true;
}

static char *format_lit(const SettingType *type, const void *field) {
    return format_choice(type, &((const Material *)field)->lit);
}

static bool parse_mirror(const SettingType *type, const char *text, void *field, Error *error) {
    Material *material = field;
    int32_t kind = 0;
    material->is_water = !text_to_switch(text, &material->mirror, &(Error){0});
    material->mirror |= material->is_water;
    return !material->is_water || parse_choice(type, text, &kind, error);
}

static char *format_mirror(const SettingType *type, const void *field) {
    const Material *material = field;
    return material->is_water ? g_strdup("water") : format_switch(type, &material->mirror);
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

static bool parse_detile(G_GNUC_UNUSED const SettingType *type, const char *text, void *field,
                         Error *error) {
    Material *material = field;
    material->detile_given = true;
    return text_to_switch(text, &material->detile, error);
}

static char *format_detile(const SettingType *type, const void *field) {
    return format_switch(type, &((const Material *)field)->detile);
}

bool color_parse(const char *text, Color *color, Error *error) {
    const char *digits = text + (text[0] == '#');
    const size_t length = strlen(digits);
    if ((length != 6 && length != 8) || strspn(digits, "0123456789abcdefABCDEF") != length) {
        return FAIL(error, "expected a colour as #rrggbb or #rrggbbaa, not \"%s\"", text);
    }
    const uint64_t value = g_ascii_strtoull(digits, NULL, 16);
    const uint64_t rgba = length == 6 ? value << 8 | 0xff : value;
    *color = (Color){.r = (uint8_t)(rgba >> 24),
                     .g = (uint8_t)(rgba >> 16),
                     .b = (uint8_t)(rgba >> 8),
                     .a = (uint8_t)rgba};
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

static bool parse_emissive(G_GNUC_UNUSED const SettingType *type, const char *text, void *field,
                           Error *error) {
    Color color;
    if (!color_parse(text, &color, error)) {
        return false;
    }
    float linear[4];
    color_to_linear(color, linear);
    memcpy(field, linear, sizeof(float[3]));
    return true;
}

static char *format_emissive(const SettingType *type, const void *field) {
    const float *linear = field;
    return format_color(type, &(Color){linear_to_srgb8(linear[0]), linear_to_srgb8(linear[1]),
                                       linear_to_srgb8(linear[2]), UINT8_MAX});
}

static bool read_path(const char *text, const char **path, Error *error) {
    *path = strcmp(text, "none") == 0 ? NULL : text_intern(text);
    return text[0] || FAIL(error, "expected an image file, or none");
}

// The channel that a model gave was meant for the model's own image.
static bool parse_path(const SettingType *type, const char *text, void *field, Error *error) {
    Material *material = field;
    const char *path = NULL;
    if (!read_path(text, &path, error)) {
        return false;
    }
    if (path != material->slots[type->slot].image) {
        material_set_image(material, type->slot, path, SLOT_RGBA);
    }
    return true;
}

static char *format_path(const SettingType *type, const void *field) {
    const char *path = ((const Material *)field)->slots[type->slot].image;
    return g_strdup(path ? path : "none");
}

static bool parse_orm(G_GNUC_UNUSED const SettingType *type, const char *text, void *field,
                      Error *error) {
    const char *path = NULL;
    if (!read_path(text, &path, error)) {
        return false;
    }
    material_set_image(field, SLOT_OCCLUSION, path, SLOT_RED);
    material_set_image(field, SLOT_ROUGHNESS, path, SLOT_GREEN);
    material_set_image(field, SLOT_METALLIC, path, SLOT_BLUE);
    return true;
}

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
#define CHOICE(list)                                                                               \
    (&(const SettingType){.parse = parse_choice, .format = format_choice, .names = (list)})
#define NUMBER(low, high)                                                                          \
    (&(const SettingType){                                                                         \
        .parse = parse_number, .format = format_number, .least = (low), .most = (high)})
#define IN_MATERIAL(field) .offset = offsetof(Material, field)
#define IN_PHYSICAL(field) .offset = offsetof(Material, physical.field), .is_physical = true
#define IN_SAMPLING(field) .offset = offsetof(Sampling, field), .in_sampling = true

const char *const COMPARISON_NAMES[] = {"never",    "less",   "equal",  "lequal", "greater",
                                        "notequal", "gequal", "always", NULL};
const char *const LAYER_OP_NAMES[] = {"multiply", "add", "subtract", "alpha", NULL};
const char *const SHADING_NAMES[] = {"simple", "pbr", NULL};
const char *const NORMAL_GREEN_NAMES[] = {"up", "down", "auto", NULL};

static const char *const FILTERS[] = {"trilinear",      "nearest",  "linear",
                                      "nearest-mipmap", "bilinear", NULL};
static const char *const BLENDS[] = {"auto",           "opaque",      "cutout",
                                     "coverage",       "alpha",       "premultiplied",
                                     "additive",       "subtractive", "reverse-subtractive",
                                     "multiplicative", NULL};
static const char *const UV_ORIGINS[] = {"top-left", "bottom-left", NULL};
static const char *const MAPPINGS[] = {"perspective", "affine", NULL};
static const char *const CULLS[] = {"back", "front", "none", NULL};
static const char *const ROUGHNESS_MIPS[] = {"plain", "normal-aware", NULL};
static const char *const LITS[] = {"auto", "off", "on", NULL};
static const char *const MIRRORS[] = {"on", "off", "water", NULL};
static const char *const ON_OFF[] = {"on", "off", NULL};

static const SettingType ORM = {.parse = parse_orm, .format = format_path, .slot = SLOT_OCCLUSION};
static const SettingType METALLIC = {
    .parse = parse_number, .format = format_number, .most = 1, .slot = SLOT_METALLIC};
static const SettingType ROUGHNESS = {
    .parse = parse_number, .format = format_number, .most = 1, .slot = SLOT_ROUGHNESS};
static const SettingType EMISSIVE = {
    .parse = parse_emissive, .format = format_emissive, .slot = SLOT_EMISSIVE};
static const SettingType COLOR = {.parse = parse_color, .format = format_color};
static const SettingType SWITCH = {.parse = parse_switch, .format = format_switch};
static const SettingType DETILE = {.parse = parse_detile, .format = format_detile};
static const SettingType LIT = {.parse = parse_lit, .format = format_lit, .names = LITS};
static const SettingType MIRROR = {
    .parse = parse_mirror, .format = format_mirror, .names = MIRRORS};
static const SettingType BOTH_WRAPS = {
    .parse = parse_wrap, .format = format_wrap, .names = WRAP_NAMES};
static const SettingType MIP_FILTER = {
    .parse = parse_mip_filter, .format = format_mip_filter, .names = MIP_FILTER_NAMES};
static const SettingType UV_PAIR = {
    .parse = parse_pair, .format = format_pair, .least = -TILING_MOST, .most = TILING_MOST};

// Settings are applied in this order, so `wrap_u` and `wrap_v` win over `wrap`, and `shading`
// over `lit`.
// clang-format off
static const Setting OTHER_SETTINGS[] = {
    {.key = "color", .argument = "#RRGGBB[AA]", .type = &COLOR, IN_MATERIAL(color),
     .topic = TOPIC_COLOR, .help = "multiplies the image, or stands alone"},
    {.key = "filter", .argument = "NAME", .type = CHOICE(FILTERS), IN_SAMPLING(filter),
     .topic = TOPIC_SAMPLING, .help = "trilinear, nearest, linear, nearest-mipmap or bilinear",
     .hot_key = 'T', .steps = FILTERS},
    {.key = "anisotropy", .argument = "N", .type = NUMBER(1, 16), IN_SAMPLING(anisotropy),
     .topic = TOPIC_SAMPLING, .help = "the most samples along a slanted footprint, 1 to 16",
     .hot_key = 'I', .steps = LIST("1", "2", "4", "8", "16")},
    {.key = "lod_bias", .argument = "N", .type = NUMBER(-16, 16), IN_SAMPLING(lod_bias),
     .topic = TOPIC_SAMPLING, .help = "added to the mip level: below 0 is sharper, above is softer",
     .hot_key = 'O', .steps = LIST("0", "1", "2", "-2", "-1")},
    {.key = "wrap", .argument = "NAME", .type = &BOTH_WRAPS, .in_sampling = true,
     .topic = TOPIC_SAMPLING, .help = "repeat, mirror, clamp, border or mirror-once",
     .hot_key = 'R', .steps = WRAP_NAMES},
    {.key = "wrap_u", .argument = "NAME", .type = CHOICE(WRAP_NAMES), IN_SAMPLING(wrap_u),
     .topic = TOPIC_SAMPLING, .help = "the wrap across the image"},
    {.key = "wrap_v", .argument = "NAME", .type = CHOICE(WRAP_NAMES), IN_SAMPLING(wrap_v),
     .topic = TOPIC_SAMPLING, .help = "the wrap down the image"},
    {.key = "border_color", .argument = "#RRGGBB[AA]", .type = &COLOR, IN_SAMPLING(border_color),
     .topic = TOPIC_SAMPLING, .help = "what the border wrap finds outside the image"},
    {.key = "tiling", .argument = "U[,V]", .type = &UV_PAIR, IN_MATERIAL(tiling),
     .topic = TOPIC_UVS, .help = "how many times the image repeats",
     .hot_key = 'G', .steps = LIST("1", "2", "4", "8")},
    {.key = "detile", .argument = "on|off", .type = &DETILE,
     .topic = TOPIC_UVS,
     .help = "hide the repetition: each hexagonal cell shows another part of the image",
     .steps = LIST("off", "on")},
    {.key = "uv_offset", .argument = "U,V", .type = &UV_PAIR, IN_MATERIAL(uv_offset),
     .topic = TOPIC_UVS, .help = "added to the UVs, after the tiling"},
    {.key = "uv_scroll", .argument = "U,V", .type = &UV_PAIR, IN_MATERIAL(uv_scroll),
     .topic = TOPIC_UVS, .help = "added to the UVs for each second"},
    {.key = "uv_origin", .argument = "CORNER", .type = CHOICE(UV_ORIGINS), IN_MATERIAL(uv_origin),
     .topic = TOPIC_UVS,
     .help = "top-left or bottom-left: where tiling starts, and a mesh's (0, 0)",
     .hot_key = 'U', .steps = UV_ORIGINS},
    {.key = "mapping", .argument = "NAME", .type = CHOICE(MAPPINGS), IN_MATERIAL(mapping),
     .topic = TOPIC_UVS, .help = "perspective or affine",
     .hot_key = 'M', .steps = MAPPINGS},
    {.key = "cube_layout", .argument = "NAME", .type = CHOICE(LIST("same", "strip")),
     IN_MATERIAL(cube_layout),
     .topic = TOPIC_UVS, .help = "same, or strip: a 6:1 image of +X -X +Y -Y +Z -Z"},
    {.key = "cull", .argument = "SIDE", .type = CHOICE(CULLS), IN_MATERIAL(cull),
     .topic = TOPIC_COLOR, .help = "the faces left out: back, front or none",
     .hot_key = 'K', .steps = CULLS},
    {.key = "blend", .argument = "NAME", .type = CHOICE(BLENDS), IN_MATERIAL(blend),
     .topic = TOPIC_COLOR,
     .help = "auto, opaque, cutout, coverage, alpha, premultiplied, additive, "
             "subtractive, reverse-subtractive or multiplicative",
     .hot_key = 'N', .steps = BLENDS},
    {.key = "alpha_cutoff", .argument = "N", .type = NUMBER(0, 1), IN_MATERIAL(alpha_cutoff),
     .topic = TOPIC_COLOR, .help = "what a cutout compares alpha with, 0 to 1",
     .hot_key = '1', .steps = LIST("0.5", "0.75", "0.9", "0.1", "0.25")},
    {.key = "alpha_compare", .argument = "NAME", .type = CHOICE(COMPARISON_NAMES),
     IN_MATERIAL(alpha_compare),
     .topic = TOPIC_COLOR,
     .help = "gequal, greater, lequal, less, equal, notequal, always or never"},
    {.key = "mip_filter", .argument = "NAME", .type = &MIP_FILTER,
     .topic = TOPIC_SAMPLING, .help = "box, kaiser, lanczos or driver",
     .hot_key = 'J', .steps = MIP_FILTER_NAMES},
    {.key = "keep_coverage", .argument = "CUTOFF", .type = NUMBER(0, 1), IN_MATERIAL(keep_coverage),
     .topic = TOPIC_SAMPLING,
     .help = "keep the share of texels over this alpha in each mip; 0 for off",
     .hot_key = '2', .steps = LIST("0", "0.5")},
    {.key = "pad_edges", .argument = "on|off", .type = &SWITCH, IN_MATERIAL(pad_edges),
     .topic = TOPIC_SAMPLING, .help = "keep the colour under alpha 0 from showing",
     .hot_key = '3', .steps = ON_OFF},
    {.key = "lit", .argument = "on|off|auto", .type = &LIT,
     .topic = TOPIC_LIGHT,
     .help = "simple shading, lit or not; auto is on with a normal or height map",
     .hot_key = 'L', .steps = LIST("auto", "on", "off")},
    {.key = "shading", .argument = "simple|pbr", .type = CHOICE(SHADING_NAMES), IN_MATERIAL(shading),
     .topic = TOPIC_LIGHT, .help = "pbr is physically based, and lit by the sky",
     .hot_key = '8', .steps = SHADING_NAMES},
    {.key = "metallic", .argument = "N", .type = &METALLIC, IN_PHYSICAL(metallic),
     .topic = TOPIC_LIGHT, .help = "0 to 1; multiplies its map",
     .steps = LIST("0", "1")},
    {.key = "roughness", .argument = "N", .type = &ROUGHNESS, IN_PHYSICAL(roughness),
     .topic = TOPIC_LIGHT, .help = "from 0, a mirror, to 1; multiplies its map",
     .steps = LIST("0.5", "0.75", "1", "0", "0.25")},
    {.key = "roughness_mips", .argument = "NAME", .type = CHOICE(ROUGHNESS_MIPS),
     IN_PHYSICAL(roughness_mips),
     .topic = TOPIC_SAMPLING,
     .help = "plain, or normal-aware: each level gains the bumps that the normal map's has lost",
     .hot_key = '9', .steps = ROUGHNESS_MIPS},
    {.key = "emissive", .argument = "#RRGGBB", .type = &EMISSIVE, IN_PHYSICAL(emissive),
     .topic = TOPIC_LIGHT, .help = "the light that the surface gives off; multiplies its map"},
    {.key = "emissive_strength", .argument = "N", .type = NUMBER(0, 1e6),
     IN_PHYSICAL(emissive_strength),
     .topic = TOPIC_LIGHT, .help = "multiplies that light"},
    {.key = "normal_green", .argument = "up|down|auto", .type = CHOICE(NORMAL_GREEN_NAMES),
     IN_MATERIAL(normal_green),
     .topic = TOPIC_LIGHT,
     .help = "the normal map's convention: up is OpenGL's, down is DirectX's; auto looks at it",
     .hot_key = 'Y', .steps = LIST("up", "down")},
    {.key = "bump_strength", .argument = "N", .type = NUMBER(-100, 100), IN_MATERIAL(bump_strength),
     .topic = TOPIC_LIGHT, .help = "scales the slope of the bumps",
     .hot_key = '4', .steps = LIST("1", "2", "4", "0", "0.5")},
    {.key = "reflectivity", .argument = "N", .type = NUMBER(0, 1), IN_MATERIAL(reflectivity),
     .topic = TOPIC_LIGHT, .help = "the share of the environment's reflection, 0 to 1",
     .hot_key = '5', .steps = LIST("0", "0.25", "0.5", "1")},
    {.key = "mirror", .argument = "on|off|water", .type = &MIRROR,
     .topic = TOPIC_LIGHT,
     .help = "makes a quad or plane a mirror, tinted by the colour; or water of that colour"},
    {.key = "texturing", .argument = "on|off", .type = &SWITCH, IN_MATERIAL(texturing),
     .topic = TOPIC_COLOR, .help = "off leaves out the image and its layers",
     .hot_key = 'X', .steps = ON_OFF},
    {.key = "vertex_colors", .argument = "on|off", .type = &SWITCH, IN_MATERIAL(vertex_colors),
     .topic = TOPIC_COLOR, .help = "multiply by the mesh's colours",
     .hot_key = '6', .steps = ON_OFF},
    {.key = "profile", .argument = "apply|ignore", .type = CHOICE(PROFILE_USE_NAMES),
     IN_MATERIAL(profile),
     .topic = TOPIC_COLOR,
     .help = "whether a colour profile converts colours to sRGB; engines ignore it",
     .hot_key = '7', .steps = PROFILE_USE_NAMES},
};
// clang-format on

// The packed map comes first, so that a slot's own image wins over it.
enum {
    FIRST_SLOT = 1,
    FIRST_OTHER = FIRST_SLOT + SLOT_COUNT,
    SETTING_COUNT = FIRST_OTHER + G_N_ELEMENTS(OTHER_SETTINGS)
};

const Setting *settings_table(void) {
    static Setting table[SETTING_COUNT + 1] = {
        {.key = "orm_map",
         .argument = "FILE",
         .help = "one image: occlusion in red, roughness in green, metal in blue",
         .type = &ORM,
         .topic = TOPIC_MAPS,
         .is_physical = true}};
    static SettingType paths[SLOT_COUNT];
    static gsize is_filled;
    if (g_once_init_enter(&is_filled)) {
        for (SlotKind kind = 0; kind < SLOT_COUNT; kind++) {
            paths[kind] = (SettingType){.parse = parse_path, .format = format_path, .slot = kind};
            table[FIRST_SLOT + kind] = (Setting){.key = slot_info(kind)->key,
                                                 .argument = "FILE",
                                                 .help = slot_info(kind)->help,
                                                 .type = &paths[kind],
                                                 .topic = TOPIC_MAPS,
                                                 .is_physical = slot_is_physical(kind)};
        }
        memcpy(table + FIRST_OTHER, OTHER_SETTINGS, sizeof OTHER_SETTINGS);
        g_once_init_leave(&is_filled, 1);
    }
    return table;
}

const Setting *setting_of_slot(SlotKind kind) {
    return &SETTINGS[FIRST_SLOT + kind];
}

const Setting *setting_find(const char *key, Error *error) {
    g_autofree char *wanted = g_strdelimit(g_strdup(key), "-", '_');
    const char *keys[SETTING_COUNT + 1] = {0};
    for (size_t i = 0; SETTINGS[i].key; i++) {
        if (strcmp(wanted, SETTINGS[i].key) == 0) {
            return &SETTINGS[i];
        }
        keys[i] = SETTINGS[i].key;
    }
    g_autofree char *advice = text_suggest(wanted, keys, "\"", "\"");
    error_set(error, "unknown material key \"%s\"; %s", key, advice);
    return NULL;
}

static bool parse_into(const Setting *setting, const char *text, void *holder, Error *error) {
    return setting->type->parse(setting->type, text, (char *)holder + setting->offset, error);
}

bool setting_parse(const Setting *setting, const char *text, Material *material, Error *error) {
    Physical *physical = &material->physical;
    if (setting->is_physical && !physical->first_key && strcmp(text, "none") != 0) {
        physical->first_key = setting->key;
    }
    if (slot_is_physical(setting->type->slot) && !setting_is_path(setting)) {
        physical->has_number[setting->type->slot] = true;
    }
    if (!setting->in_sampling) {
        return parse_into(setting, text, material, error);
    }
    bool parsed = parse_into(setting, text, &material->sampling, error);
    for (SlotKind kind = 0; parsed && kind < SLOT_COUNT; kind++) {
        parsed = parse_into(setting, text, &material->slots[kind].sampling, error);
    }
    return parsed;
}

char *setting_format(const Setting *setting, const Material *material) {
    const void *holder = setting->in_sampling ? (const void *)&material->sampling : material;
    return setting->type->format(setting->type, (const char *)holder + setting->offset);
}

bool setting_is_path(const Setting *setting) {
    return setting->type && setting->type->format == format_path;
}
