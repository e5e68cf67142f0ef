// The size that --resize and --max-size ask for.
#pragma once

#include "base/error.h"

#include <stdint.h>

typedef struct Extent {
    uint32_t width, height;
} Extent;

typedef enum SizingRule {
    SIZING_KEEP,
    SIZING_EXACT,
    SIZING_PERCENT,
    SIZING_POW2,
    SIZING_MULT4
} SizingRule;

// Zeroed, it changes nothing.
typedef struct Sizing {
    SizingRule rule;
    Extent exact;
    uint32_t longest; // 0 for no limit
    double percent;
} Sizing;

// Takes "WxH", "N%", "pow2" or "mult4", and leaves `longest` as it is.
bool sizing_parse(const char *text, Sizing *sizing, Error *error);
// The reverse; NULL for SIZING_KEEP. Free it with g_free.
char *sizing_text(const Sizing *sizing);

// Within `longest` the proportions stay, and so does the rule.
Extent sizing_apply(const Sizing *sizing, Extent extent);
