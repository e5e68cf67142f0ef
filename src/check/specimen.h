// What a rule looks at. docs/check.md gives each rule's test and thresholds in words.
#pragma once

#include "check/finding.h"
#include "mip/normal_survey.h"
#include "mip/texel.h"

typedef struct CheckOptions {
    bool tiling;        // the texture is meant to repeat, so RULE_SEAM applies
    float alpha_cutoff; // of the alpha test that a cut-out will be drawn with
    int32_t usage;      // a Usage, or USAGE_UNSTATED for what the file and its content suggest
    bool ignored[RULE_COUNT];
} CheckOptions;

// What the file was before it became plain pixels.
typedef struct CheckedFile {
    const char *path; // for the commands that cure
    PixelFormat format;
    bool has_alpha;
} CheckedFile;

// One face of one layer.
typedef struct Specimen {
    Image image; // a view, which owns no pixels
    // The chain that mipwalk would build from level 0. Has no levels where no rule needs it.
    Image rebuilt;
    NormalSurvey normals;
    const Image *whole;
    const CheckedFile *file;
    const CheckOptions *options;
} Specimen;

// Fills in the finding's message, command and figures, or returns false.
typedef bool RuleFunction(const Specimen *specimen, Finding *finding);

// Float colour is linear; this clips it to what a screen shows and encodes it as sRGB, so that
// differences can be judged as they are for other images.
Texel texel_as_shown(const Image *image, Texel stored);

// Whether it came from a DDS, KTX or ASTC file.
bool is_gpu_container(const Image *image);
