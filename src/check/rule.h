// The one table of rules, as reports tell of them. docs/check.md has each test in words.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A file's findings come in this order.
typedef enum Rule {
    RULE_SEAM,
    RULE_ALPHA_FRINGE,
    RULE_COVERAGE_LOSS,
    RULE_NORMAL_LENGTH,
    RULE_NORMAL_GREEN,
    RULE_UNUSED_ALPHA,
    RULE_MIP_MISMATCH,
    RULE_BLOCK_SIZE,
    RULE_COLOR_SPACE,
    RULE_ROLE_MISMATCH,
    RULE_ALPHA_MATTE,
    RULE_MISSING_TEXTURE,
    RULE_BUDGET,
    RULE_NO_MIPS,
    RULE_NOT_FINITE,
    RULE_CUBE_SEAM,
    RULE_ATLAS_BLEED,
    // Advice.
    RULE_FLAT,
    RULE_GREY_AS_COLOR,
    RULE_DUPLICATE,
    RULE_NOT_POWER_OF_TWO,
    RULE_ALBEDO_RANGE,
    RULE_TEXEL_DENSITY,
    RULE_COUNT,
} Rule;

typedef struct RuleInfo {
    const char *name;
    uint32_t harm;       // ranks the rules; 0 for one that only gives advice
    const char *summary; // one line
    const char *cure;    // what it costs in the game, and what to do
} RuleInfo;

const RuleInfo *rule_info(Rule rule);
// In the enum's order, then NULL.
const char *const *rule_names(void);
