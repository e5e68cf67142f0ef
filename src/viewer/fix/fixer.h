// The state that the parts of the fixing tool share, and what the user can do with it.
#pragma once

#include "viewer/fix/choices.h"
#include "viewer/fix/examination.h"
#include "viewer/fix/writing.h"
#include "viewer/tool.h"

// What keys have asked for before the check had ended, as bits.
typedef enum Deferred { DEFERRED_FINDING = 1, DEFERRED_EXPORT = 2, DEFERRED_COPY = 4 } Deferred;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, grouped by topic
typedef struct Fixer {
    ToolHost *host;
    const char *image; // the open one, or NULL
    // Those that it may be, and their names with a NULL after them; NULL unless there are several.
    GPtrArray *images, *image_names;
    uint32_t edition;      // counts its changes, and those of its file
    bool looks_green_down; // as of the last stage with no trial, since a trial does not look
    Examination examination;
    uint32_t deferred;
    int32_t chosen;     // of its findings; -1 for none
    bool frames_region; // once the image view is there

    Choices choices;
    bool is_behind; // the next four are
    Recipe recipe;
    char *key;      // equal for recipes that give equal bytes
    char *command;  // NULL for an image inside a model
    char name[512]; // of the output, for the user to edit

    bool previews;
    Writing preview;
    char *preview_key;

    Writing export;
    bool has_exported;  // for this image, so that `export` has a result to tell
    Recipe asked_about; // while a question about its output is open
} Fixer;

// NULL until the open image has been checked, and if it cannot be.
const GArray *fixer_findings(const Fixer *fixer);
const Finding *fixer_chosen(const Fixer *fixer);
static inline bool fixer_is_checked(const Fixer *fixer) {
    return fixer->examination.edition == fixer->edition && !fixer->examination.errand.is_running;
}

// Shows its cure on the object, or else its place in the image. With -1, none is chosen.
void fixer_choose(Fixer *fixer, int32_t index);
// In the image view.
void fixer_show_region(Fixer *fixer);

// Makes the recipe again if it is behind, and keeps the preview in step with it.
void fixer_update_recipe(Fixer *fixer);
void fixer_update_preview(Fixer *fixer);
// Whether `preview` has the result of the present recipe.
bool fixer_has_preview(const Fixer *fixer);
