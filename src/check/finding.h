// A fault or a piece of advice, with its figures, its place and its cure.
#pragma once

#include "check/rule.h"
#include "image/rect.h"
#include "prepare/recipe.h"

enum { FINDING_MAX_FIGURES = 6 };

typedef struct Figure {
    const char *name; // NULL past the last
    double value;
} Figure;

typedef struct Region {
    ImagePart part;
    Rect rect; // in that level's texels, from its top left; empty for what lies in no image
} Region;

// Only a finding fails a run.
typedef enum Standing {
    STANDING_FINDING,
    STANDING_NOTE,
    STANDING_BASELINED,
    STANDING_COUNT
} Standing;

typedef struct Finding {
    Rule rule;
    Standing standing;
    char *message;       // what is wrong, and by how much; the rule tells the cure
    const char *subject; // interned; tells it from the file's others of this rule, or is NULL
    double extent;       // ranks it among those of its rule in other files
    Figure figures[FINDING_MAX_FIGURES + 1];
    Region region;
    Recipe *cure;  // writes a mended copy; NULL where none does
    char *command; // carries out or shows the cure, quoted for a shell; NULL where none does
} Finding;

void finding_say(Finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
void finding_add_figure(Finding *finding, const char *name, double value);
void finding_clear(Finding *finding);

// Moves its region to all of that level.
void finding_set_level(Finding *finding, const Image *image, uint32_t level);

// Puts the face and the layer of its region into its message and its figures, if the image has
// several.
void finding_name_surface(Finding *finding, const Image *image);

// An empty array of Finding, which clears them too.
GArray *findings_create(void);

static inline Finding *finding_at(const GArray *findings, uint32_t index) {
    return &g_array_index(findings, Finding, index);
}
