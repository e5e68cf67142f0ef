// What the rules share. docs/check.md gives each rule's test and thresholds in words.
#pragma once

#include "check/check.h"
#include "mip/texel.h"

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

RuleFunction find_seam, find_alpha_fringe, find_coverage_loss, find_normal_length,
    find_normal_green, find_unused_alpha, find_mip_mismatch, find_block_size;

NormalSurvey survey_normals(const Image *image);
// The level of a cut-out's chain that has lost the most coverage; 0 if none has lost much.
uint32_t thinnest_level(const Image *chain, float cutoff);

// A step that visits at most about `most` of `count` lines. It is odd, so that it doesn't fall in
// step with patterns or compression blocks.
static inline uint32_t sampling_stride(uint32_t count, uint32_t most) {
    return count / most | 1;
}

// Float colour is linear; this clips it to what a screen shows and encodes it as sRGB, so that
// differences can be judged as they are for other images.
Texel texel_as_shown(const Image *image, Texel stored);

void finding_add_figure(Finding *finding, const char *name, double value);

// Whether it came from a DDS or KTX file.
bool is_gpu_container(const Image *image);

// The file's path as one word for a shell. Free it with g_free.
char *quoted_path(const Specimen *specimen);
// A `mipwalk convert` that writes a mended copy beside the file: of its own kind if that holds
// mips, else with `extension`. FORMAT_COUNT keeps the file's format as far as convert can. NULL
// where the copy would lose precision, range or slices.
char *convert_command(const Specimen *specimen, const char *extension, PixelFormat format,
                      const char *options);
// One that builds the best mips, and so mends a cut-out's other faults too.
char *rebuild_command(const Specimen *specimen);
