// Takes a file's name apart, into the material that it belongs to and its role there.
#pragma once

#include "material/map_role.h"

// `check` ends the name of a mended copy with it, and the copy has the role of its original.
#define FIXED_MARK "-fixed"

// One way to read a name. Its texts are interned.
typedef struct MapName {
    MapRole role;
    const char *folder; // absolute; only texture_names_find gives it
    const char *stem;   // the other words, in lower case and run together
    const char *title;  // the same for people, as they are written; may be empty
    const char *parent; // with no role: the stem, were the last word a role that nobody knows
    const char *phrase; // the role's own words, in lower case and run together
    bool is_last;       // nothing but a number follows them
    uint32_t variant;   // a number after the role, plus 1; 0 for none
    uint32_t side;      // as "2k" or "2048" gives it; 0 for none
} MapName;

// The ways to read it, of MapName, the likeliest first. rusty_metal.png may be the metal map of
// "rusty" or the colour of "rusty_metal", and only the other files can tell.
GArray *map_names_of(const char *path);
