// What the user asks to see. Plain data, with interned strings, apart from the list of files.
#pragma once

#include "codec/writable_format.h"
#include "material/settings.h"
#include "material/shapes.h"
#include "render/frame.h"

enum { REQUEST_MAX_OVERRIDES = 64, MAX_VARIANTS = 4 };

extern const char *const VIEW_NAMES[]; // in View's order, then NULL

// What decides the objects. With no files, example, shape or mesh, it is the demo.
typedef struct Subject {
    GPtrArray *files; // interned, as typed; NULL for none. Borrowed, and never changed.
    const char *only; // of the images in `files`, the one to show; NULL for all
    const char *example;
    const Scene *scene; // a ready one in place of all the rest; borrowed
    uint32_t count;     // 0 for the subject's own
    int32_t shape;      // of IMAGE_VIEW_SHAPE_NAMES, or UNSET
    const char *mesh;
    bool as_materials;  // the files are texture sets, and `only` is the lead of one
    bool on_demo;       // the images go on the demo's cubes
    const char *output; // the frame being written, which a folder leaves out with no warning
} Subject;

// What its images lie on, unless that is a mesh.
static inline int32_t subject_shape(const Subject *subject) {
    return subject->shape != UNSET ? subject->shape
           : subject->as_materials ? SHAPE_SPHERE
                                   : SHAPE_CUBE;
}

typedef struct Override {
    const Setting *setting;
    const char *value;
} Override;

// A file that is in memory alone, shown against the image that it was made from. Both are then read
// as an engine would read them. Zeroed, there is none.
typedef struct Trial {
    const char *image, *name, *label; // interned: the original's path, and two names for the file
    GBytes *file;                     // borrowed; a stage keeps a reference
    bool is_normal_map;
    bool turns_green_up; // so the file is read that way, whatever its material says
} Trial;

typedef struct Request {
    Subject subject;
    Override overrides[REQUEST_MAX_OVERRIDES]; // for every material, in the table's order
    uint32_t override_count;
    const Setting *compared; // NULL for one variant
    const char *compared_values[MAX_VARIANTS];
    uint32_t variant_count;
    const char *environment[CUBE_FACES];
    uint32_t environment_count;          // 0 for the scene's own
    int32_t show_sky, shadows, tone_map; // UNSET for the scene's own
    uint32_t hidden_slots;               // a bit for each SlotKind whose image is left out
    // How each material's `texture` is read.
    int32_t usage; // a Usage, or UNSET for what the file says
    uint32_t layer, face;
    bool decompress;   // upload blocks as plain pixels
    bool takes_drafts; // of large photographs, which a load without this replaces
    View view;
    const char *inspected; // of the scene's images, the open one; NULL for the first
    Trial trial;
    Culling culling;
    bool has_position, has_target;
    vec3 position, target;
} Request;

// The demo, with nothing changed.
Request request_default(void);

// Checks the value, and replaces any earlier override of the setting.
bool request_override(Request *request, const Setting *setting, const char *value, Error *error);
// Those of its parts go too: `wrap_u` with `wrap`.
void request_remove_override(Request *request, const Setting *setting);
// Neither overrides nor compares it any more.
void request_forget(Request *request, const Setting *setting);
// Its value, or NULL.
const char *request_find_override(const Request *request, const Setting *setting);
// Takes "KEY=A,B[,C,D]".
bool request_compare(Request *request, const char *text, Error *error);

// Takes the place of any comparison. A zeroed one only ends the last trial.
void request_set_trial(Request *request, Trial trial);

// What a variant's textures are encoded as; NULL unless formats are compared.
const WritableFormat *request_format(const Request *request, uint32_t variant);

// Changes the defaults that depend on the request, such as a picture's wrap once it is tiled.
// Overrides are laid over the result.
void request_adapt(const Request *request, uint32_t variant, Material *material);
// A scene_variant with the overrides, the environment and one of the compared values.
Scene *request_variant(const Request *request, const Scene *scene, uint32_t index);

// The setting's key with dashes for underscores, interned.
const char *setting_option_name(const Setting *setting);
