// Which configuration holds for which file: the one that was given, or else the nearest.
#pragma once

#include "check/project/config.h"

typedef struct Configs {
    GPtrArray *all;        // of Config, in the order that they were met
    GHashTable *by_folder; // absolute and interned, to the nearest Config or NULL
    bool is_given;
    Error *error; // of the first that cannot be read, which then counts as none
    bool failed;
} Configs;

// `given` may be NULL.
Configs configs_start(const char *given, Error *error);
void configs_clear(Configs *configs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Configs, configs_clear)

// Takes an absolute path. NULL for none.
const Config *configs_find(Configs *configs, const char *path);
