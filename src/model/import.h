// What the readers of all formats share while they fill a Model: its files, memory and warnings.
// Errors do not name the model. One thread at a time may use an Import.
#pragma once

#include "model/model.h"
#include "os/trail.h"

#define NO_MEMORY(error) FAIL(error, "not enough memory for the model")

typedef struct Import {
    const char *path, *folder; // interned
    Trail *trail;              // may be NULL
    const Listener *listener;
    Model *model;
    uint64_t charged;    // bytes
    GPtrArray *scratch;  // blocks that last as long as the import
    GPtrArray *left_out; // texts
} Import;

Import import_start(const char *path, Trail *trail, const Listener *listener, Model *model);
void import_clear(Import *import);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Import, import_clear)

// Counts bytes that are about to be allocated, and fails once their sum is over the budget.
bool import_charge(Import *import, uint64_t bytes, Error *error);
// Charged, zeroed and aligned for cglm. It is freed with the import.
void *import_allocate(Import *import, uint64_t count, size_t size, Error *error);

// Charges the vertices that the part's count, its UvPlan and its `vertex_colors` ask for.
bool import_charge_mesh(Import *import, const ModelPart *part, Error *error);
// Allocates those uninitialised, and the indices unless it has them.
bool import_allocate_mesh(ModelPart *part, Error *error);

// Adds to the one warning that lists what the model has and mipwalk does not show.
void import_leave_out(Import *import, const char *format, ...) G_GNUC_PRINTF(2, 3);
// The same for "1 camera" or "2 cameras". None is nothing.
void import_leave_out_some(Import *import, uint32_t count, const char *noun);
void import_warn_of_left_out(const Import *import);
// For an image that a material names, and no slot takes.
void import_note_spare(const Import *import, const char *image);
// The same for one that one exporter fills with heights and another with normals.
void import_warn_of_bump(const Import *import, const char *image);

// The interned path of a file that the model names, which is noted in the trail. It may not exist.
const char *import_find_file(const Import *import, const char *name);
// Both give what a slot's `image` holds. The second takes the reference to `file`.
const char *import_image_file(const Import *import, const char *name);
const char *import_embedded_image(const Import *import, uint32_t number, GBytes *file);

// Adds a part with no mesh yet. `uv_sets` has the file's UV set for each slot.
bool import_add_part(Import *import, const Material *material, const uint32_t uv_sets[SLOT_COUNT],
                     Error *error);

// For an OBJ's or FBX's material, whose numbers are in sRGB, and where a map takes a number's
// place.
void import_settle_classic(Material *material);

// Clamps and rounds sRGB and alpha from 0 to 1.
Color color_from_floats(const float rgba[4]);
