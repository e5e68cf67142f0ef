// The paths that a load has read, named or looked for. Live reload follows them, and no output may
// replace them. A load that fails leaves its trail too.
#pragma once

#include "base/error.h"

#include <stdint.h>

// Something whose change makes loading again worthwhile.
typedef struct Source {
    const char *path; // interned; a file or a folder
    uint64_t stamp;   // file_stamp's, from before it was read; or a name's, from trail_resolve
} Source;

// Whether the source stands for where a name leads, and not for what the file there holds.
bool source_is_name(Source source);
// The stamp that the source would get now.
uint64_t source_stamp(Source source);

typedef struct Trail {
    GArray *sources;                 // of Source
    GPtrArray *inputs;               // interned paths, for output_spares
    GHashTable *followed, *resolved; // the sources' paths, files and names apart
} Trail;

Trail *trail_create(void);
void trail_destroy(Trail *trail);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trail, trail_destroy)

// Call it before reading a file or a folder, which need not exist. `trail` or `path` may be NULL.
void trail_follow(Trail *trail, const char *path);
// The same for a file that is passed over as it is now, and so is no input.
void trail_pass_over(Trail *trail, const char *path);

// As path_resolve. The result becomes an input, and the name a source that changes when the name
// comes to lead elsewhere: to a file in another letter case, say. `trail` may be NULL.
const char *trail_resolve(Trail *trail, const char *folder, const char *name);

// Fails if writing `output` would replace one of the `inputs`, under any name or link. NULLs among
// them are passed over.
bool output_spares(const char *output, const GPtrArray *inputs, Error *error);
