#include "json/json.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

bool json_place_error(Json value, Error *error) {
    g_autoptr(GString) place = g_string_new(NULL);
    for (const Json *at = &value; at->parent; at = at->parent) {
        g_autofree char *step = at->node && at->node->string
                                    ? g_strconcat(".", at->node->string, NULL)
                                    : g_strdup_printf("[%u]", at->index);
        g_string_prepend(place, step);
    }
    return place->len && FAIL_IN(error, "%.200s", place->str + 1);
}

static bool fail_expecting(Json value, const char *expected, Error *error) {
    if (cJSON_IsNumber(value.node)) {
        return JSON_FAIL(value, error, "expected %s, not %.10g", expected, value.node->valuedouble);
    }
    g_autofree char *found = cJSON_PrintUnformatted(value.node);
    return JSON_FAIL(value, error, "expected %s, not %.60s", expected, found ? found : "this");
}

Json json_member(const Json *object, const char *key) {
    return (Json){cJSON_GetObjectItemCaseSensitive(object->node, key), object, 0};
}

bool json_check_object(Json object, const char *const *keys, Error *error) {
    if (object.node && !cJSON_IsObject(object.node)) {
        return fail_expecting(object, "keys and values in { }", error);
    }
    if (!keys) {
        return true;
    }
    JSON_FOR_EACH (member, &object) {
        const char *key = member.node->string;
        if (!g_strv_contains(keys, key)) {
            g_autofree char *advice = text_suggest(key, keys, "\"", "\"");
            return JSON_FAIL(member, error, "unknown key; %s", advice);
        }
        if (json_member(&object, key).node != member.node) {
            return JSON_FAIL(member, error, "the key is given twice; remove one");
        }
    }
    return true;
}

bool json_check_list(Json list, uint32_t least, uint32_t most, Error *error) {
    if (!list.node) {
        return true;
    }
    if (!cJSON_IsArray(list.node)) {
        return fail_expecting(list, "a list in [ ]", error);
    }
    const uint32_t count = json_length(list);
    if (count >= least && count <= most) {
        return true;
    }
    return least == most
               ? JSON_FAIL(list, error, "expected %u items, not %u", most, count)
               : JSON_FAIL(list, error, "expected %u to %u items, not %u", least, most, count);
}

bool json_require(Json object, const char *key, Error *error) {
    return json_member(&object, key).node || JSON_FAIL(object, error, "\"%s\" is missing", key);
}

bool json_check_version(Json root, Error *error) {
    const Json json = json_member(&root, "version");
    uint32_t version = 1;
    return json_count(json, 1, INT32_MAX, &version, error) &&
           (version == 1 ||
            JSON_FAIL(json, error, "this mipwalk reads version 1, not %u; use a newer one",
                      version));
}

static bool check_range(Json value, double least, double most, bool whole, Error *error) {
    const double number = cJSON_GetNumberValue(value.node); // NaN for any other kind
    if (number >= least && number <= most && (!whole || number == floor(number))) {
        return true;
    }
    g_autofree char *expected =
        g_strdup_printf("a %snumber from %.10g to %.10g", whole ? "whole " : "", least, most);
    return fail_expecting(value, expected, error);
}

bool json_number(Json value, double least, double most, float *number, Error *error) {
    if (value.node) {
        if (!check_range(value, least, most, false, error)) {
            return false;
        }
        *number = (float)value.node->valuedouble;
    }
    return true;
}

bool json_count(Json value, uint32_t least, uint32_t most, uint32_t *count, Error *error) {
    if (value.node) {
        if (!check_range(value, least, most, true, error)) {
            return false;
        }
        *count = (uint32_t)value.node->valuedouble;
    }
    return true;
}

bool json_numbers(Json value, uint32_t count, double least, double most, float *numbers,
                  Error *error) {
    if (!json_check_list(value, count, count, error)) {
        return false;
    }
    JSON_FOR_EACH (item, &value) {
        if (!json_number(item, least, most, &numbers[item.index], error)) {
            return false;
        }
    }
    return true;
}

bool json_spread(Json value, uint32_t count, double least, double most, float *numbers,
                 Error *error) {
    if (cJSON_IsArray(value.node)) {
        return json_numbers(value, count, least, most, numbers, error);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!json_number(value, least, most, &numbers[i], error)) {
            return false;
        }
    }
    return true;
}

bool json_switch(Json value, bool *on, Error *error) {
    if (value.node) {
        if (!cJSON_IsBool(value.node)) {
            return fail_expecting(value, "true or false", error);
        }
        *on = cJSON_IsTrue(value.node);
    }
    return true;
}

bool json_text(Json value, const char **text, Error *error) {
    if (value.node) {
        if (!cJSON_IsString(value.node)) {
            return fail_expecting(value, "text in quotes", error);
        }
        *text = value.node->valuestring;
    }
    return true;
}

bool json_choice(Json value, const char *const *names, int32_t *index, Error *error) {
    const char *text = NULL;
    return json_text(value, &text, error) &&
           (!text || text_to_choice(text, names, index, error) || json_place_error(value, error));
}

bool json_path(Json value, JsonFolder folder, const char **path, Error *error) {
    const char *name = NULL;
    if (!json_text(value, &name, error)) {
        return false;
    }
    if (name && !name[0]) {
        return fail_expecting(value, "a file's name", error);
    }
    if (name) {
        *path = trail_resolve(folder.trail, folder.path, name);
    }
    return true;
}
