#include "check/policy.h"

#include "base/limits.h"
#include "base/text.h"

const char *const RULE_LEVEL_NAMES[] = {"off", "note", "finding", NULL};
const char *const WANTED_GREEN_NAMES[] = {"up", "down", NULL};

#define TAKE(field) (policy->field = over->field ? over->field : policy->field)

void policy_overlay(Policy *policy, const Policy *over) {
    TAKE(role);
    TAKE(usage);
    TAKE(alpha);
    policy->alpha_cutoff = over->has_cutoff ? over->alpha_cutoff : policy->alpha_cutoff;
    TAKE(has_cutoff);
    TAKE(tiles);
    TAKE(is_compressed);
    TAKE(green);
    TAKE(atlas_cell.width);
    TAKE(atlas_cell.height);
    TAKE(budget.side);
    TAKE(budget.file_bytes);
    TAKE(budget.gpu_bytes);
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        TAKE(levels[rule]);
    }
}

bool atlas_cell_parse(const char *text, Extent *cell, Error *error) {
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", 2);
    return (sides[0] && text_to_count(sides[0], 1, LIMIT_IMAGE_SIDE, &cell->width, error) &&
            text_to_count(sides[sides[1] != NULL], 1, LIMIT_IMAGE_SIDE, &cell->height, error)) ||
           FAIL(error, "expected the size of a cell in texels, such as 16x16, not \"%s\"", text);
}

void policy_file_finding(const Policy *policy, Finding *finding, GArray *findings) {
    const RuleLevel level = policy->levels[finding->rule];
    if (level == LEVEL_OFF) {
        finding_clear(finding);
        return;
    }
    const bool is_advice =
        finding->standing == STANDING_NOTE || rule_info(finding->rule)->harm == 0;
    const bool is_note = level == LEVEL_USUAL ? is_advice : level == LEVEL_NOTE;
    finding->standing = is_note ? STANDING_NOTE : STANDING_FINDING;
    g_array_append_vals(findings, finding, 1);
    *finding = (Finding){0};
}
