// How a level is filtered, and what the filter finds past its edges.
#pragma once

typedef enum MipFilter {
    MIP_FILTER_BOX,
    MIP_FILTER_KAISER,
    MIP_FILTER_LANCZOS,
    MIP_FILTER_DRIVER, // left to glGenerateTextureMipmap; not for mip_build_chain
} MipFilter;

typedef enum Wrap { WRAP_REPEAT, WRAP_MIRROR, WRAP_CLAMP, WRAP_BORDER, WRAP_MIRROR_ONCE } Wrap;

// In the enums' order, then NULL.
extern const char *const MIP_FILTER_NAMES[];
extern const char *const WRAP_NAMES[];
