#include "viewer/fix/region.h"

#include "ui/theme.h"

void region_frame(const ToolHost *host, Region region) {
    enum { LEAST_TEXELS = 24 };
    Shot *shot = host->shot;
    shot->inspection.surface = region.part;
    shot->inspection.unfold = UNFOLD_NONE;
    shot->flat = (FlatCamera){0};
    const Arrangement fit =
        shot_arrangement(shot, host->stage, 0, host->size->width, host->size->height);
    const FlatPlace whole = arrangement_place(&fit, 0);
    const Rect rect = region.rect;
    const double scale = 0.8 * fmin((double)host->size->width / MAX(rect.width, LEAST_TEXELS),
                                    (double)host->size->height / MAX(rect.height, LEAST_TEXELS));
    const double factor = scale / fit.scale;
    if (!rect_is_empty(rect)) {
        shot->flat =
            (FlatCamera){log2(factor),
                         {whole.width / 2 * factor - (rect.x + rect.width / 2.0) * scale,
                          whole.height / 2 * factor - (rect.y + rect.height / 2.0) * scale}};
    }
}

// Zoomed in, an edge may lie far outside the frame, and is brought to just beyond it.
static void add_outline(Overlay *overlay, Box frame, FlatPlace place) {
    const double gap = 2, beyond = 8;
    const float left = (float)fmax(place.x - gap, -beyond),
                top = (float)fmax(place.y - gap, -beyond);
    const float right = (float)fmin(place.x + place.width + gap, frame.width + beyond);
    const float bottom = (float)fmin(place.y + place.height + gap, frame.height + beyond);
    const float corners[][2] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    for (size_t line = 0; left < right && top < bottom && line < 8; line++) {
        const float *from = corners[line % 4], *to = corners[(line + 1) % 4];
        const bool is_shade = line < 4;
        overlay_line(overlay, from[0], from[1], to[0], to[1], is_shade ? 4 : 2,
                     is_shade ? THEME_SHADE : THEME_ACCENT);
    }
}

void region_draw(const void *self, Overlay *overlay, Box frame) {
    const Fixer *fixer = self;
    const ToolHost *host = fixer->host;
    const Finding *finding = fixer_chosen(fixer);
    if (!finding || host->stage->request.view != VIEW_IMAGE ||
        rect_is_empty(finding->region.rect)) {
        return;
    }
    const Arrangement arrangement =
        shot_arrangement(host->shot, host->stage, 0, host->size->width, host->size->height);
    const ImagePart part = finding->region.part;
    const Rect rect = finding->region.rect;
    const Extent size = fixer->examination.assessment.size;
    const double scale = host->size->scale;
    for (uint32_t i = 0; i < arrangement.count; i++) {
        const ImagePart surface = arrangement_surface(&arrangement, i);
        const bool has_level = arrangement.unfold != UNFOLD_LEVELS || surface.level == part.level;
        if (surface.face == part.face && surface.layer == part.layer && has_level) {
            const FlatPlace whole = arrangement_place(&arrangement, i);
            const double across = whole.width / level_extent(size.width, part.level) / scale;
            const double down = whole.height / level_extent(size.height, part.level) / scale;
            add_outline(overlay, frame,
                        (FlatPlace){whole.x / scale + rect.x * across,
                                    whole.y / scale + rect.y * down, rect.width * across,
                                    rect.height * down});
        }
    }
}
