// A fault, with its figures and its cure.
#pragma once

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

void finding_add_figure(Finding *finding, const char *name, double value);
