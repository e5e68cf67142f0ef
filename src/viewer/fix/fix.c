// Keeps the fixer and the stage in step, and takes its keys.
#include "viewer/fix/fix.h"

#include "scene/images.h"
#include "ui/gui/rows.h"
#include "ui/theme.h"
#include "viewer/fix/export_tab.h"
#include "viewer/fix/exporting.h"
#include "viewer/fix/findings_tab.h"

#define NO_OPEN_IMAGE                                                                              \
    "No one image is open. Choose one in the grid, or step to one with the arrow keys."

static void *create(ToolHost *host, G_GNUC_UNUSED const ViewPlan *plan,
                    G_GNUC_UNUSED Error *error) {
    Fixer *fixer = g_new(Fixer, 1);
    *fixer = (Fixer){.host = host, .edition = 1, .chosen = -1, .is_behind = true};
    return fixer;
}

static void destroy(void *self) {
    Fixer *fixer = self;
    exporting_finish(fixer);
    writing_clear(&fixer->export);
    writing_clear(&fixer->preview);
    examination_clear(&fixer->examination);
    g_clear_pointer(&fixer->host->trial.file, g_bytes_unref);
    g_free(fixer->key);
    g_free(fixer->preview_key);
    g_free(fixer->command);
    g_free(fixer);
}

static void move_to(void *self, const Stage *next, bool files_changed) {
    Fixer *fixer = self;
    const char *image = stage_open_image(next);
    fixer->is_behind = true;
    if (image != fixer->image) {
        fixer->choices = (Choices){0};
        fixer->previews = fixer->has_exported = false;
        fixer->deferred = fixer->image ? 0 : fixer->deferred;
    }
    if (image != fixer->image || files_changed) {
        // The cure may no longer be needed.
        fixer->previews &= fixer->chosen < 0;
        fixer->chosen = -1;
        fixer->edition++;
    }
    fixer->image = image;
}

// With room round it, and no closer than a few texels across.
static void frame_region(const ToolHost *host, Region region) {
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

static void step_finding(Fixer *fixer) {
    const GArray *findings = fixer_findings(fixer);
    if (findings && findings->len > 0) {
        fixer_choose(fixer, fixer->chosen + 1 < (int32_t)findings->len ? fixer->chosen + 1 : -1);
        fixer_update_recipe(fixer);
    } else {
        messages_notice(fixer->host->messages, "%s",
                        findings ? "check finds nothing wrong with this file"
                                 : fixer->examination.failure.text);
    }
}

static void do_deferred(Fixer *fixer) {
    if (fixer->deferred & DEFERRED_FINDING) {
        step_finding(fixer);
    }
    if (fixer->deferred & DEFERRED_COPY) {
        exporting_copy_command(fixer);
    }
    if (fixer->deferred & DEFERRED_EXPORT) {
        exporting_begin(fixer);
    }
    fixer->deferred = 0;
}

static void update(void *self) {
    Fixer *fixer = self;
    ToolHost *host = fixer->host;
    Examination *examination = &fixer->examination;
    examination_advance(examination);
    exporting_advance(fixer);
    // Nothing is checked until someone would see the result.
    const bool is_wanted = host->panel->open || fixer->deferred || fixer->previews;
    if (fixer->image && is_wanted && examination->edition != fixer->edition &&
        !examination->errand.is_running) {
        examination_start(examination, host->stage, fixer->image, fixer->edition);
    }
    fixer_update_recipe(fixer);
    if (fixer->image && !fixer->is_behind) {
        do_deferred(fixer);
    }
    fixer_update_preview(fixer);
    if (fixer->frames_region && host->stage->request.view == VIEW_IMAGE && fixer_chosen(fixer)) {
        frame_region(host, fixer_chosen(fixer)->region);
        fixer->frames_region = false;
        host->needs_frame = true;
    }
}

static bool takes_key(void *self, const Event *event) {
    Fixer *fixer = self;
    const Action action = keys_find(SCOPE_WINDOW, event).action;
    if (action == ACTION_RESET) {
        fixer_choose(fixer, -1);
    }
    if (action != ACTION_STEP_FINDING && action != ACTION_EXPORT) {
        return false;
    }
    if (!fixer->image) {
        messages_notice(fixer->host->messages, NO_OPEN_IMAGE);
        return true;
    }
    fixer->deferred |= action == ACTION_STEP_FINDING ? DEFERRED_FINDING
                       : event->shift                ? DEFERRED_COPY
                                                     : DEFERRED_EXPORT;
    update(fixer);
    return true;
}

static void draw(const void *self, Overlay *overlay, Box frame) {
    const Fixer *fixer = self;
    const ToolHost *host = fixer->host;
    const Finding *finding = fixer_chosen(fixer);
    if (!finding || host->stage->request.view != VIEW_IMAGE ||
        rect_is_empty(finding->region.rect)) {
        return;
    }
    const Arrangement arrangement =
        shot_arrangement(host->shot, host->stage, 0, host->size->width, host->size->height);
    const Region region = finding->region;
    for (uint32_t i = 0; i < arrangement.count; i++) {
        const ImagePart surface = arrangement_surface(&arrangement, i);
        if (surface.face != region.part.face || surface.layer != region.part.layer ||
            (arrangement.count > 1 && surface.level != region.part.level)) {
            continue;
        }
        const FlatPlace place = arrangement_place(&arrangement, i);
        const Extent size = fixer->examination.assessment.size;
        const double across = place.width / level_extent(size.width, region.part.level),
                     down = place.height / level_extent(size.height, region.part.level);
        // Zoomed in, an edge may lie far outside.
        const float scale = host->size->scale, beyond = 8;
        const float left = fmaxf((float)(place.x + region.rect.x * across) / scale - 2, -beyond);
        const float top = fmaxf((float)(place.y + region.rect.y * down) / scale - 2, -beyond);
        const float right =
            fminf((float)(place.x + (region.rect.x + region.rect.width) * across) / scale + 2,
                  frame.width + beyond);
        const float bottom =
            fminf((float)(place.y + (region.rect.y + region.rect.height) * down) / scale + 2,
                  frame.height + beyond);
        const float corners[][2] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
        for (size_t line = 0; left < right && top < bottom && line < 8; line++) {
            const float *from = corners[line % 4], *to = corners[(line + 1) % 4];
            overlay_line(overlay, from[0], from[1], to[0], to[1], line < 4 ? 4 : 2,
                         line < 4 ? THEME_SHADE : THEME_ACCENT);
        }
    }
}

// A model, a scene or a texture set has several, of which one is open.
static void add_image_list(Fixer *fixer, Gui *gui) {
    enum { MOST_LISTED = 256 };
    ToolHost *host = fixer->host;
    const Scene *scene = host->stage->variants[0].scene;
    g_autoptr(GPtrArray) images =
        host->stage->content->picture_count == 0 ? scene_images(scene) : NULL;
    if (!images || images->len < 2) {
        return;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    int32_t index = -1;
    for (uint32_t i = 0; i < MIN(images->len, MOST_LISTED); i++) {
        g_ptr_array_add(names, scene_image_name(scene, images->pdata[i]));
        index = images->pdata[i] == fixer->image ? (int32_t)i : index;
    }
    g_ptr_array_add(names, NULL);
    if (gui_choice(gui, "image", gui_room(gui).width, (const char *const *)names->pdata, &index,
                   index < 0 ? fixer->image : NULL)) {
        host->plan->request.inspected = images->pdata[index];
        host->wish = WISH_RELOAD;
    }
    gui_hint(gui, "Which of its images is checked, exported and inspected", NULL);
}

static void lay_out(void *self, Gui *gui, ToolPlace place) {
    Fixer *fixer = self;
    const PanelTab tab = fixer->host->panel->tab;
    const bool is_own_tab = place == PLACE_FIX_TAB || place == PLACE_EXPORT_TAB;
    if (is_own_tab && !fixer->image) {
        gui_space(gui, 2);
        gui_paragraph(gui, THEME_DIM, NO_OPEN_IMAGE, 0);
    } else if (is_own_tab) {
        add_image_list(fixer, gui);
        (place == PLACE_FIX_TAB ? findings_lay_out_tab : export_lay_out_tab)(fixer, gui);
    } else if (place == PLACE_FOOTER && fixer->image) {
        const Finding *finding = fixer_chosen(fixer);
        if (tab == TAB_EXPORT || (tab == TAB_FIX && finding && finding->cure)) {
            export_lay_out_footer(fixer, gui);
        } else if (tab == TAB_VIEW) {
            add_image_list(fixer, gui);
            findings_lay_out_footer(fixer, gui);
        }
    }
}

const Tool FIX_TOOL = {.create = create,
                       .destroy = destroy,
                       .move_to = move_to,
                       .update = update,
                       .takes_key = takes_key,
                       .draw = draw,
                       .lay_out = lay_out};
