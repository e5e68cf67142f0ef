// Typed values out of a cJSON tree. Errors name the place, as in objects[3].position.
// Every reader leaves its result alone, and succeeds, when the value is absent.
#pragma once

#include "os/trail.h"

#include <cJSON.h>
#include <stdint.h>

// Far more than any scene needs, and small enough that products and squares stay finite.
#define JSON_NUMBER_MOST 1e9

// A value, and the way to it from the root. It must not outlive its parent.
typedef struct Json {
    const cJSON *node; // NULL when absent
    const struct Json *parent;
    uint32_t index;
} Json;

// The place of `value` goes before the error. Both are false.
bool json_place_error(Json value, Error *error);
#define JSON_FAIL(value, error, ...)                                                               \
    (error_set(error, __VA_ARGS__), json_place_error(value, error), false)

Json json_member(const Json *object, const char *key);
#define JSON_FOR_EACH(item, container)                                                             \
    for (Json item = {(container)->node ? (container)->node->child : NULL, container, 0};          \
         (item).node; (item).node = (item).node->next, (item).index++)

// How many items or members it has; 0 if it is absent.
static inline uint32_t json_length(Json container) {
    return (uint32_t)cJSON_GetArraySize(container.node);
}

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})
// An object that has only the NULL-terminated `keys`, each at most once. NULL allows any.
bool json_check_object(Json object, const char *const *keys, Error *error);
bool json_check_list(Json list, uint32_t least, uint32_t most, Error *error);
// Fails when `object` lacks `key`.
bool json_require(Json object, const char *key, Error *error);
// Fails unless the "version" of one of mipwalk's own files is absent or 1.
bool json_check_version(Json root, Error *error);

bool json_number(Json value, double least, double most, float *number, Error *error);
bool json_count(Json value, uint32_t least, uint32_t most, uint32_t *count, Error *error);
// A list of `count` numbers from `least` to `most`.
bool json_numbers(Json value, uint32_t count, double least, double most, float *numbers,
                  Error *error);
// The same, or one number that stands for all of them.
bool json_spread(Json value, uint32_t count, double least, double most, float *numbers,
                 Error *error);
bool json_switch(Json value, bool *on, Error *error);
// The text belongs to the tree.
bool json_text(Json value, const char **text, Error *error);
bool json_choice(Json value, const char *const *names, int32_t *index, Error *error);

// What a file's paths are relative to, and where they are noted.
typedef struct JsonFolder {
    const char *path;
    Trail *trail; // may be NULL
} JsonFolder;

// Interned, and ready to open.
bool json_path(Json value, JsonFolder folder, const char **path, Error *error);
