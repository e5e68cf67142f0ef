#include "jobs/contact_sheet.h"

#include "codec/frame_mark.h"
#include "jobs/catalog/grid.h"
#include "platform/headless.h"
#include "stage/content.h"

static Catalog *list_subject(const ViewPlan *plan, Error *error) {
    const Subject *subject = &plan->request.subject;
    Catalog *catalog = NULL;
    if (subject_lists_files(subject)) {
        catalog = catalog_of_files(subject->files);
    } else {
        Content *content = content_create(subject);
        if (content_read(content, plan->listener, error) &&
            content_spared_by(content, plan->output, error)) {
            catalog = catalog_of_scene(content->scene, content->path);
        }
        content_unref(content);
    }
    return catalog;
}

static bool check_catalog(const ViewPlan *plan, const Catalog *catalog, Error *error) {
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    for (uint32_t i = 0; i < catalog->tiles->len; i++) {
        g_ptr_array_add(inputs, (char *)tile_at(catalog->tiles, i)->path);
    }
    if (inputs->len == 0) {
        return FAIL(error, "%s",
                    catalog->problems->len > 0 ? (const char *)catalog->problems->pdata[0]
                                               : "--view grid needs a texture, and there is none");
    }
    return output_spares(plan->output, inputs, error);
}

static void report(const ViewPlan *plan, const Demand *sight, ViewResult *result) {
    const Catalog *catalog = sight->catalog;
    for (uint32_t i = 0; i < catalog->problems->len; i++) {
        plan->complain(catalog->problems->pdata[i]);
        result->had_bad_files = true;
    }
    for (uint32_t i = 0; i < sight->count; i++) {
        if (tile_at(catalog->tiles, i)->failure) {
            plan->complain(tile_at(catalog->tiles, i)->failure);
            result->had_bad_files = true;
        }
    }
    if (sight->count < catalog->tiles->len) {
        listener_warn(plan->listener,
                      "%s: has room for %u of %u thumbnails; --resolution gives more", plan->output,
                      sight->count, catalog->tiles->len);
    }
    g_strlcpy(result->renderer, gpu_info()->names.renderer, sizeof result->renderer);
    result->frames = 1;
}

static bool draw_sheet(const ViewPlan *plan, Catalog *catalog, Programs *programs,
                       ViewResult *result, Error *error) {
    g_auto(Canvas) canvas = {.programs = programs, .scale = 1};
    if (!canvas_resize(
            &canvas, (TargetDesc){.width = plan->size.width, .height = plan->size.height}, error)) {
        return false;
    }
    const TileGrid grid = {.catalog = catalog, .tiles = catalog->tiles, .side = GRID_USUAL_SIDE};
    Demand sight = grid_demand(&grid, canvas_box(&canvas), 1);
    sight.is_for_a_picture = true;
    Supply *supply = supply_create();
    for (supply_order(supply, &sight); supply_is_busy(supply); supply_order(supply, &sight)) {
        supply_collect(supply, 1);
    }
    supply_destroy(supply);
    report(plan, &sight, result);
    g_auto(Image) image = {0};
    return grid_draw(&grid, &canvas, error) && target_read(canvas.target, &image, error) &&
           frame_save(&image, plan->output, error);
}

bool contact_sheet_write(const ViewPlan *plan, ViewResult *result, Error *error) {
    Catalog *catalog = list_subject(plan, error);
    Headless *headless =
        catalog && check_catalog(plan, catalog, error) ? headless_create(error) : NULL;
    Programs *programs = headless ? programs_create(plan->shader_dir) : NULL;
    const bool written = programs && draw_sheet(plan, catalog, programs, result, error);
    g_clear_pointer(&catalog, catalog_unref);
    g_clear_pointer(&programs, programs_destroy);
    g_clear_pointer(&headless, headless_destroy);
    return written;
}
