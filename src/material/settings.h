// The one table of material settings. A row gives a setting its scene key, option, hot key, panel
// row and help line.
#pragma once

#include "material/material.h"

typedef struct SettingType SettingType;

// The heading that --help lists a setting under.
typedef enum SettingTopic {
    TOPIC_MAPS,
    TOPIC_SAMPLING,
    TOPIC_UVS,
    TOPIC_COLOR,
    TOPIC_LIGHT,
    TOPIC_COUNT
} SettingTopic;

typedef struct Setting {
    const char *key;      // "alpha_cutoff"; the option has dashes instead
    const char *argument; // its placeholder in --help
    const char *help;
    // The values that a click or the hot key steps through, then NULL. NULL: not on the panel.
    const char *const *steps;
    const SettingType *type; // NULL for a key that is no material's
    size_t offset;           // in Material, or with `in_sampling` in Sampling
    SettingTopic topic;
    bool in_sampling; // so a value goes to the material's sampler, and to every slot's own
    bool is_physical; // only `pbr` shading reads it
    char hot_key;     // an upper-case letter or a digit; 0 for none
} Setting;

// A row for a packed map and for each slot's image, then the other settings, then a row whose key
// is NULL.
const Setting *settings_table(void);
#define SETTINGS settings_table()

// Takes dashes or underscores. The error names a near key, or all of them.
const Setting *setting_find(const char *key, Error *error);

// Sets a value as typed on a command line ("on", "0.4", "2,3", "#ff0000", "wood.png").
bool setting_parse(const Setting *setting, const char *text, Material *material, Error *error);
// The value in the form that setting_parse takes. Free the text with g_free.
char *setting_format(const Setting *setting, const Material *material);

// Whether the value is a file's path, or "none".
bool setting_is_path(const Setting *setting);
// The row for a slot's image.
const Setting *setting_of_slot(SlotKind kind);

// "#rrggbb" or "#rrggbbaa". The # may be left out, since that starts a comment in a shell.
bool color_parse(const char *text, Color *color, Error *error);

// In the enums' order, then NULL.
extern const char *const COMPARISON_NAMES[];
extern const char *const LAYER_OP_NAMES[];
extern const char *const SHADING_NAMES[];
extern const char *const NORMAL_GREEN_NAMES[];

#define TILING_MOST 1e6
