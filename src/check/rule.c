#include "check/rule.h"

#include <glib.h>

static const RuleInfo RULES[] = {
    [RULE_SEAM] =
        {"seam", 40, "opposite edges of a tile or a panorama don't meet",
         "A line shows wherever it repeats. Paint the edges to match, or mirror the texture"},
    [RULE_ALPHA_FRINGE] = {"alpha-fringe", 35, "the colour under alpha 0 shows as a halo",
                           "Filtering blends hidden colour into the edge. Pad the edges, in a "
                           "format that keeps that colour"},
    [RULE_COVERAGE_LOSS] = {"coverage-loss", 45, "a cut-out thins out in its mips",
                            "It fades away with distance. Build mips that keep coverage"},
    [RULE_NORMAL_LENGTH] = {"normal-length", 60, "a normal map's vectors are not of unit length",
                            "The surface is lit as if it leant, or its bumps are distorted. Export "
                            "it again as linear (non-colour) data, with no colour adjustments"},
    [RULE_NORMAL_GREEN] = {"normal-green", 65, "a normal map's green or red is inverted",
                           "Bumps are lit from the wrong side. Invert the channel. If your engine "
                           "wants green down (DirectX), give --green down"},
    [RULE_UNUSED_ALPHA] = {"unused-alpha", 10, "the alpha channel holds nothing",
                           "It takes room, and an engine may blend for it. Drop the channel"},
    [RULE_MIP_MISMATCH] = {"mip-mismatch", 50,
                           "the file's mips are not its first level scaled down",
                           "The texture changes with distance. Rebuild the mips"},
    [RULE_BLOCK_SIZE] = {"block-size", 75, "a side is not a multiple of 4",
                         "Block compression needs whole blocks of 4 x 4. Resize or pad it"},
    [RULE_COLOR_SPACE] = {"color-space", 70,
                          "the stated colour space or profile is wrong for the role",
                          "An engine goes by sRGB or linear, and ignores profiles. Label the file "
                          "rightly, or convert its colours to sRGB"},
    [RULE_ROLE_MISMATCH] = {"role-mismatch", 80, "the content contradicts the name or the slot",
                            "The material reads something else than it expects. Export the right "
                            "map with its channels in order, or rename the file"},
    [RULE_ALPHA_MATTE] = {"alpha-matte", 38, "black or white is baked into half-transparent edges",
                          "Edges get a dark or light outline. Export it with straight alpha and no "
                          "matte, or take the matte out"},
    [RULE_MISSING_TEXTURE] =
        {"missing-texture", 100, "a model or scene names a file that is not there",
         "The material is drawn without it. Restore the file, or take it out of the material"},
    [RULE_BUDGET] = {"budget", 20, "a file or a folder is over a limit of the configuration",
                     "Scale it down, compress it, or raise the limit"},
    [RULE_NO_MIPS] = {"no-mips", 55, "a DDS or KTX has no mips",
                      "On a surface it shimmers with distance, since engines upload the levels as "
                      "they are. Build its mips"},
    [RULE_NOT_FINITE] = {"not-finite", 90, "a value is NaN or infinite",
                         "Filtering and bloom spread it into black or white blots. Export it "
                         "again, or replace those values"},
    [RULE_CUBE_SEAM] = {"cube-seam", 72, "a face of a cube map is turned, mirrored or swapped",
                        "The cube's edges show in the sky and in reflections. Put the face right, "
                        "and make the cube again"},
    [RULE_ATLAS_BLEED] = {"atlas-bleed", 42, "the cells of an atlas mix in its mips",
                          "Each cell takes on its neighbours' colours with distance. End the chain "
                          "before that level, and build it with a box filter"},
    [RULE_FLAT] = {"flat", 0, "the image is one colour",
                   "A tiny image, or a number in the material, does the same"},
    [RULE_GREY_AS_COLOR] = {"grey-as-color", 0, "a grey image is stored in three channels",
                            "One channel holds the same in less room, or with less loss"},
    [RULE_DUPLICATE] = {"duplicate", 0, "another file has the same texels",
                        "Share one of them, so that it is loaded once"},
    [RULE_NOT_POWER_OF_TWO] =
        {"not-power-of-two", 0, "a side is not a power of two",
         "Its mips blur more, and some engines rescale it or cannot stream it"},
    [RULE_ALBEDO_RANGE] =
        {"albedo-range", 0, "a base colour is darker or lighter than real materials are",
         "Coal is about 30 of 255 and fresh snow about 240. Beyond those, light bounces wrongly"},
    [RULE_TEXEL_DENSITY] =
        {"texel-density", 0, "a model's texels are of very uneven size",
         "Some parts look blurred beside others. Even out the UVs; --view density shows where"},
};
_Static_assert(G_N_ELEMENTS(RULES) == RULE_COUNT, "each rule has a row");

const RuleInfo *rule_info(Rule rule) {
    g_assert(rule < RULE_COUNT);
    return &RULES[rule];
}

const char *const *rule_names(void) {
    static const char *names[RULE_COUNT + 1];
    static gsize is_filled;
    if (g_once_init_enter(&is_filled)) {
        for (Rule rule = 0; rule < RULE_COUNT; rule++) {
            names[rule] = RULES[rule].name;
        }
        g_once_init_leave(&is_filled, 1);
    }
    return names;
}
