// Turns a request into a stage. Files are read and decoded on the queue; these functions are
// all for the thread that draws, which only uploads.
#pragma once

#include "stage/stage.h"

// The simple way: needs a current context, waits, and fails on any bad file.
Stage *stage_load(const Request *request, Programs *programs, const Listener *listener,
                  Error *error);

typedef struct Load Load;

// Needs no context yet. Whatever is unchanged in `previous`, if there is one, is used again, and
// so is a texture of it whose file has turned bad.
Load *load_start(const Request *request, const Stage *previous, const Listener *listener);
// Stops it, and waits for files that are being decoded. Does nothing to NULL.
void load_destroy(Load *load);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Load, load_destroy)

// Uploads what is ready or gets ready within `seconds`. True when load_finish may be called.
bool load_advance(Load *load, double seconds);
// While on, decoding leaves a core to the caller.
void load_spare_a_core(Load *load, bool on);
// Makes it end soon. It must not be finished then.
void load_cancel(Load *load);
// The share of its work that is done.
double load_progress(const Load *load);

// A stage of the pictures that have come so far. NULL if there is none, or the rest is about to
// come.
Stage *load_preview(const Load *load, Programs *programs);

// Waits for the rest. Call it once.
Stage *load_finish(Load *load, Programs *programs, Error *error);
// After load_finish, whether or not that worked: a line for each bad file that was passed over,
// and the Sources whose change would make loading again worthwhile.
const GPtrArray *load_problems(const Load *load);
const GArray *load_sources(const Load *load);
