// Finds faults in a texture: image in, findings out.
#pragma once

#include "image/image.h"

typedef enum Rule {
    RULE_SEAM,
    RULE_ALPHA_FRINGE,
    RULE_COVERAGE_LOSS,
    RULE_NORMAL_LENGTH,
    RULE_NORMAL_GREEN,
    RULE_UNUSED_ALPHA,
    RULE_MIP_MISMATCH,
    RULE_BLOCK_SIZE,
    RULE_COUNT,
} Rule;

extern const char *const RULE_NAMES[]; // in the enum's order, then NULL

typedef struct CheckOptions {
    bool tiling;        // the texture is meant to repeat, so RULE_SEAM applies
    float alpha_cutoff; // of the alpha test that a cut-out will be drawn with
    int32_t usage;      // a Usage, or -1 for what the file and its content suggest
    bool ignored[RULE_COUNT];
} CheckOptions;

// What the file was before it became plain pixels.
typedef struct CheckedFile {
    const char *path; // for the commands that cure
    PixelFormat format;
    bool has_alpha;
} CheckedFile;

enum { FINDING_MAX_FIGURES = 6 };

typedef struct Figure {
    const char *name; // NULL past the last
    double value;
} Figure;

typedef struct Finding {
    Rule rule;
    char *message; // the fault, its size and the cure
    char *command; // carries out or shows the cure, quoted for a shell; NULL where none does
    Figure figures[FINDING_MAX_FIGURES + 1];
} Finding;

// Takes an image in a working format (image/convert.h). Returns an array of Finding, with at most
// one for each rule, which frees their strings too; NULL on failure.
GArray *check_image(const Image *image, const CheckedFile *file, const CheckOptions *options,
                    Error *error);
