#include "check/finding.h"

void finding_say(Finding *finding, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *earlier = finding->message; // which an argument may be
    finding->message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_free(earlier);
}

void finding_add_figure(Finding *finding, const char *name, double value) {
    Figure *figure = finding->figures;
    while (figure->name) {
        figure++;
    }
    g_assert(figure < finding->figures + FINDING_MAX_FIGURES);
    *figure = (Figure){name, value};
}

void finding_clear(Finding *finding) {
    g_free(finding->message);
    g_free(finding->cure);
    g_free(finding->command);
    *finding = (Finding){0};
}

void finding_set_level(Finding *finding, const Image *image, uint32_t level) {
    finding->region.part.level = level;
    finding->region.rect = (Rect){.width = (int32_t)level_extent(image->width, level),
                                  .height = (int32_t)level_extent(image->height, level)};
}

static void name_place(Finding *finding, const char *kind, uint32_t index) {
    finding_say(finding, "%s %u: %s", kind, index, finding->message);
    finding_add_figure(finding, kind, index);
}

void finding_name_surface(Finding *finding, const Image *image) {
    if (image->faces > 1) {
        name_place(finding, "face", finding->region.part.face);
    }
    if (image->layers > 1) {
        name_place(finding, "layer", finding->region.part.layer);
    }
}

static void clear_element(void *finding) {
    finding_clear(finding);
}

GArray *findings_create(void) {
    GArray *findings = g_array_new(FALSE, FALSE, sizeof(Finding));
    g_array_set_clear_func(findings, clear_element);
    return findings;
}
