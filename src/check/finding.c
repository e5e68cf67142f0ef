#include "check/finding.h"

#include <glib.h>

const char *const RULE_NAMES[] = {"seam",          "alpha-fringe", "coverage-loss",
                                  "normal-length", "normal-green", "unused-alpha",
                                  "mip-mismatch",  "block-size",   NULL};

void finding_add_figure(Finding *finding, const char *name, double value) {
    Figure *figure = finding->figures;
    while (figure->name) {
        figure++;
    }
    g_assert(figure < finding->figures + FINDING_MAX_FIGURES);
    *figure = (Figure){name, value};
}
