#include "prepare/sizing.h"

#include "base/limits.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

enum { MULTIPLE = 4, MOST_PERCENT = 100 * LIMIT_IMAGE_SIDE };

bool sizing_parse(const char *text, Sizing *sizing, Error *error) {
    g_autofree char *lower = g_ascii_strdown(text, -1);
    char *cross = strchr(lower, 'x');
    if (g_str_equal(lower, "pow2") || g_str_equal(lower, "mult4")) {
        sizing->rule = lower[0] == 'p' ? SIZING_POW2 : SIZING_MULT4;
        return true;
    }
    if (g_str_has_suffix(lower, "%")) {
        lower[strlen(lower) - 1] = '\0';
        sizing->rule = SIZING_PERCENT;
        return text_to_number(lower, 0.001, MOST_PERCENT, &sizing->percent, error);
    }
    if (!cross) {
        return FAIL(error, "expected a size such as 512x256, 50%%, pow2 or mult4, not \"%s\"",
                    text);
    }
    *cross = '\0';
    sizing->rule = SIZING_EXACT;
    return text_to_count(lower, 1, LIMIT_IMAGE_SIDE, &sizing->exact.width, error) &&
           text_to_count(cross + 1, 1, LIMIT_IMAGE_SIDE, &sizing->exact.height, error);
}

char *sizing_text(const Sizing *sizing) {
    switch (sizing->rule) {
    case SIZING_EXACT: return g_strdup_printf("%ux%u", sizing->exact.width, sizing->exact.height);
    case SIZING_PERCENT: return g_strdup_printf("%.15g%%", sizing->percent);
    case SIZING_POW2: return g_strdup("pow2");
    case SIZING_MULT4: return g_strdup("mult4");
    default: return NULL;
    }
}

static uint32_t scaled(uint32_t side, double factor) {
    return (uint32_t)MAX(round(side * factor), 1);
}

// The nearest; halfway, the larger.
static uint32_t power_of_two(uint32_t side) {
    const uint32_t below = 1U << (g_bit_storage(side) - 1);
    return 2 * side >= 3 * below ? 2 * below : below;
}

// Up, unless that passes the limit.
static uint32_t whole_blocks(uint32_t side, uint32_t longest) {
    return MIN((side + MULTIPLE - 1) / MULTIPLE, MAX(longest / MULTIPLE, 1U)) * MULTIPLE;
}

Extent sizing_apply(const Sizing *sizing, Extent extent) {
    const uint32_t longest = sizing->longest ? sizing->longest : UINT32_MAX;
    if (sizing->rule == SIZING_EXACT) {
        extent = sizing->exact;
    } else if (sizing->rule == SIZING_PERCENT) {
        extent = (Extent){scaled(extent.width, sizing->percent / 100),
                          scaled(extent.height, sizing->percent / 100)};
    } else if (sizing->rule == SIZING_POW2) {
        extent = (Extent){power_of_two(extent.width), power_of_two(extent.height)};
    }
    const uint32_t side = MAX(extent.width, extent.height);
    if (side > longest) {
        const uint32_t fitted =
            sizing->rule == SIZING_POW2 ? 1U << (g_bit_storage(longest) - 1) : longest;
        extent = (Extent){scaled(extent.width, (double)fitted / side),
                          scaled(extent.height, (double)fitted / side)};
    }
    return sizing->rule == SIZING_MULT4
               ? (Extent){whole_blocks(extent.width, longest), whole_blocks(extent.height, longest)}
               : extent;
}
