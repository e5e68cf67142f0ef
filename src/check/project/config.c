#include "check/project/config.h"

#include "base/limits.h"
#include "base/text.h"
#include "check/project/glob.h"
#include "os/path.h"
#include "json/json.h"
#include "json/text.h"

#define POLICY_KEYS                                                                                \
    "role", "alpha", "alpha_cutoff", "green", "tiling", "compressed", "atlas", "rules", "budget"

enum { MOST_ITEMS = 10000 };

static bool add_glob(Json pattern, GPtrArray *globs, GString *title, Error *error) {
    const char *text = NULL;
    if (!json_text(pattern, &text, error)) {
        return false;
    }
    g_string_append_printf(title, "%s%s", title->len ? ", " : "", text);
    return globs_add(globs, text, ANCHOR_IF_SLASHED, error) || json_place_error(pattern, error);
}

// One pattern, or a list of them.
static bool read_globs(Json json, GPtrArray *globs, const char **title, Error *error) {
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_read = true;
    if (cJSON_IsArray(json.node)) {
        JSON_FOR_EACH (pattern, &json) {
            is_read = is_read && add_glob(pattern, globs, text, error);
        }
    } else if (json.node) {
        is_read = add_glob(json, globs, text, error);
    }
    *title = text_intern(text->str);
    return is_read;
}

// For an enum whose first value stands for no choice and has no name.
static bool read_optional(Json json, const char *const *names, void *field, Error *error) {
    int32_t index = -1;
    const bool is_read = json_choice(json, names, &index, error);
    *(int32_t *)field = index + 1;
    return is_read;
}

static bool read_stance(Json json, Stance *stance, Error *error) {
    bool is_so = false;
    const bool is_read = json_switch(json, &is_so, error);
    *stance = !json.node ? STANCE_NONE : is_so ? STANCE_YES : STANCE_NO;
    return is_read;
}

static bool read_mebibytes(Json json, uint64_t *bytes, Error *error) {
    float mebibytes = 0;
    const bool is_read = json_number(json, 1e-6, JSON_NUMBER_MOST, &mebibytes, error);
    *bytes = (uint64_t)((double)mebibytes * (1 << 20));
    return is_read;
}

static bool read_budget(Json json, Section *section, Error *error) {
    Budget *each = &section->policy.budget;
    return json_check_object(
               json, KEYS("max_size", "file_mib", "gpu_mib", "total_file_mib", "total_gpu_mib"),
               error) &&
           json_count(json_member(&json, "max_size"), 1, LIMIT_IMAGE_SIDE, &each->side, error) &&
           read_mebibytes(json_member(&json, "file_mib"), &each->file_bytes, error) &&
           read_mebibytes(json_member(&json, "gpu_mib"), &each->gpu_bytes, error) &&
           read_mebibytes(json_member(&json, "total_file_mib"), &section->total.file_bytes,
                          error) &&
           read_mebibytes(json_member(&json, "total_gpu_mib"), &section->total.gpu_bytes, error);
}

static bool read_rules(Json json, Policy *policy, Error *error) {
    bool is_read = json_check_object(json, rule_names(), error);
    for (Rule rule = 0; is_read && rule < RULE_COUNT; rule++) {
        is_read = read_optional(json_member(&json, rule_info(rule)->name), RULE_LEVEL_NAMES,
                                &policy->levels[rule], error);
    }
    return is_read;
}

static bool read_atlas(Json json, Extent *cell, Error *error) {
    const char *text = NULL;
    if (cJSON_IsNumber(json.node)) {
        return json_count(json, 1, LIMIT_IMAGE_SIDE, &cell->width, error) &&
               json_count(json, 1, LIMIT_IMAGE_SIDE, &cell->height, error);
    }
    return json_text(json, &text, error) &&
           (!text || atlas_cell_parse(text, cell, error) || json_place_error(json, error));
}

static bool read_policy(Json json, Section *section, Error *error) {
    Policy *policy = &section->policy;
    const Json cutoff = json_member(&json, "alpha_cutoff");
    policy->has_cutoff = cutoff.node != NULL;
    return read_optional(json_member(&json, "role"), TEXTURE_ROLE_NAMES, &policy->role, error) &&
           read_optional(json_member(&json, "alpha"), ALPHA_JOB_NAMES, &policy->alpha, error) &&
           json_number(cutoff, 0, 1, &policy->alpha_cutoff, error) &&
           read_optional(json_member(&json, "green"), WANTED_GREEN_NAMES, &policy->green, error) &&
           read_stance(json_member(&json, "tiling"), &policy->tiles, error) &&
           read_stance(json_member(&json, "compressed"), &policy->is_compressed, error) &&
           read_atlas(json_member(&json, "atlas"), &policy->atlas_cell, error) &&
           read_rules(json_member(&json, "rules"), policy, error) &&
           read_budget(json_member(&json, "budget"), section, error);
}

static Section *add_section(Config *config) {
    g_array_set_size(config->sections, config->sections->len + 1);
    return &g_array_index(config->sections, Section, config->sections->len - 1);
}

static bool read_override(Json json, Section *section, Error *error) {
    section->globs = globs_create();
    return json_check_object(json, KEYS("files", POLICY_KEYS), error) &&
           json_require(json, "files", error) &&
           read_globs(json_member(&json, "files"), section->globs, &section->title, error) &&
           read_policy(json, section, error);
}

static bool read_root(Json root, Config *config, Error *error) {
    const Json overrides = json_member(&root, "overrides");
    const char *unused_title;
    Section *everything = add_section(config);
    everything->title = text_intern("**");
    bool is_read =
        json_check_version(root, error) &&
        json_check_object(root, KEYS("version", "exclude", "overrides", POLICY_KEYS), error) &&
        read_globs(json_member(&root, "exclude"), config->excluded, &unused_title, error) &&
        read_policy(root, everything, error) && json_check_list(overrides, 0, MOST_ITEMS, error);
    JSON_FOR_EACH (override, &overrides) {
        is_read = is_read && read_override(override, add_section(config), error);
    }
    return is_read;
}

static void clear_section(void *section) {
    g_clear_pointer(&((Section *)section)->globs, g_ptr_array_unref);
}

Config *config_load(const char *path, Error *error) {
    g_autoptr(cJSON) root = json_file_parse(path, error);
    if (!root) {
        return NULL;
    }
    g_autofree char *whole = path_absolute(path);
    g_autofree char *folder = g_path_get_dirname(whole);
    Config *config = g_new(Config, 1);
    *config = (Config){.path = text_intern(path),
                       .folder = text_intern(folder),
                       .excluded = globs_create(),
                       .sections = g_array_new(FALSE, TRUE, sizeof(Section))};
    g_array_set_clear_func(config->sections, clear_section);
    if (!read_root((Json){.node = root}, config, error)) {
        error_prefix(error, "%s", path);
        g_clear_pointer(&config, config_destroy);
    }
    return config;
}

void config_destroy(Config *config) {
    g_ptr_array_unref(config->excluded);
    g_array_unref(config->sections);
    g_free(config);
}

static bool matches(const Config *config, const GPtrArray *globs, const char *path) {
    g_autofree char *relative = path_relative(config->folder, path);
    return globs_match(globs, relative);
}

bool config_excludes(const Config *config, const char *path) {
    return matches(config, config->excluded, path);
}

bool config_section_has(const Config *config, const Section *section, const char *path) {
    return !section->globs || matches(config, section->globs, path);
}

Policy config_policy_for(const Config *config, const char *path) {
    Policy policy = {0};
    for (uint32_t i = 0; i < config->sections->len; i++) {
        const Section *section = &g_array_index(config->sections, Section, i);
        if (config_section_has(config, section, path)) {
            policy_overlay(&policy, &section->policy);
        }
    }
    return policy;
}
