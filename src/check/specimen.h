// What a rule looks at. docs/check.md gives each rule's test and thresholds in words.
#pragma once

#include "check/finding.h"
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

// What a surface looks like when it is read as tangent-space normals.
typedef struct NormalSurvey {
    bool is_normal_map;
    bool is_curved; // it is one only once an sRGB curve is taken off, or put back
    double mean_length;
    double off_unit;      // the share of texels whose length is far from 1
    double integrability; // 1 for the slopes of a surface read green up, -1 green down, 0 unknown
} NormalSurvey;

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

// A step that visits at most about `most` of `count` lines. It is odd, so that it doesn't fall in
// step with patterns or compression blocks.
static inline uint32_t sampling_stride(uint32_t count, uint32_t most) {
    return count / most | 1;
}

// Float colour is linear; this clips it to what a screen shows and encodes it as sRGB, so that
// differences can be judged as they are for other images.
Texel texel_as_shown(const Image *image, Texel stored);

// Whether it came from a DDS or KTX file.
bool is_gpu_container(const Image *image);
