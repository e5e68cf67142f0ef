// A project's .mipwalk.json: roles, rules and budgets by pattern. docs/check.md lists its keys.
#pragma once

#include "check/policy.h"

#define CONFIG_NAME ".mipwalk.json"

typedef struct Section {
    GPtrArray *globs;  // NULL for every file
    const char *title; // its patterns as they were written; interned
    Policy policy;
    Budget total; // of all its files together
} Section;

typedef struct Config {
    const char *path, *folder; // interned; the folder is absolute, and the patterns start there
    GPtrArray *excluded;       // globs
    GArray *sections;          // of Section; later ones win
} Config;

// Errors name the file and the place in it.
Config *config_load(const char *path, Error *error);
void config_destroy(Config *config);

// These take an absolute path.
bool config_excludes(const Config *config, const char *path);
bool config_section_has(const Config *config, const Section *section, const char *path);
Policy config_policy_for(const Config *config, const char *path);
