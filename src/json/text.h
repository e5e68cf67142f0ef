// From the text of a scene file to cJSON trees. Errors give the line and the cause.
//
// As one tree, a million objects would take gigabytes. So the "objects" list is left out of the
// document's tree, and its items are parsed one at a time.
#pragma once

#include "base/error.h"

#include <cJSON.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cJSON, cJSON_Delete)

typedef struct JsonText {
    char *text; // borrowed, and changed in place; a zero byte follows it
    size_t size;
    size_t objects_begin, objects_end; // the unread part of the list, inside its brackets
    uint64_t object_count;
} JsonText;

// Takes `text` and `size`, and returns the tree with an empty "objects". Accepts a byte order mark,
// comments, trailing commas, and Windows paths whose backslashes were not doubled.
cJSON *json_text_parse(JsonText *source, Error *error);

// For a small file that has no such list. Errors name the file.
cJSON *json_file_parse(const char *path, Error *error);

// Call it `object_count` times.
cJSON *json_text_next_object(JsonText *source, Error *error);
