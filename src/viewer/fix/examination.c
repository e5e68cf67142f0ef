#include "viewer/fix/examination.h"

#include "jobs/catalog/thumbnail.h"
#include "jobs/check/docket.h"
#include "model/model.h"

enum { PICTURE_SIDE = 320 };

static bool assess(Examination *job, Error *error) {
    g_autoptr(GPtrArray) images = g_ptr_array_new();
    g_ptr_array_add(images, (char *)job->image);
    g_autoptr(Docket) docket =
        docket_create(images, job->scene_path ? job->scene : NULL, job->scene_path);
    const Dossier *dossier = docket_find(docket, job->image);
    if (docket->roster.configs.failed) {
        return FAIL(error, "%s", docket->error.text);
    }
    return dossier ? check_texture(dossier, NULL, &job->assessment, error)
                   : FAIL(error, "Its configuration leaves this file out of the check.");
}

static void examine(G_GNUC_UNUSED void *unused, void *item) {
    Examination *job = item;
    job_expect_copies(2);
    if (assess(job, &job->failure) && job->assessment.findings->len > 0) {
        thumbnail_of_image(job->image, model_images_embedded(job->scene->model_images, job->image),
                           PICTURE_SIDE, &job->thumbnail, &(Extent){0}, &(Error){0});
    }
    job_release();
}

static void forget(Examination *examination) {
    g_clear_pointer(&examination->scene, scene_destroy);
    g_clear_pointer(&examination->assessment.findings, g_array_unref);
    g_clear_pointer(&examination->picture, texture_destroy);
    image_clear(&examination->thumbnail);
    *examination = (Examination){.errand = examination->errand};
}

void examination_start(Examination *examination, const Stage *stage, const char *image,
                       uint32_t edition) {
    forget(examination);
    examination->edition = edition;
    examination->image = image;
    examination->scene = scene_variant(stage->content->scene);
    // Pictures on a model are not the model's own.
    examination->scene_path = stage->content->images->len == 0 ? stage->content->path : NULL;
    errand_start(&examination->errand, PRIORITY_NORMAL, examine, examination);
}

void examination_advance(Examination *examination) {
    if (!errand_has_ended(&examination->errand)) {
        return;
    }
    g_clear_pointer(&examination->scene, scene_destroy);
    if (examination->thumbnail.data[0]) {
        // The widgets take numbers as they are.
        examination->thumbnail.color_space = COLOR_SPACE_LINEAR;
        examination->picture =
            texture_create(&examination->thumbnail, false, examination->image, NULL, &(Error){0});
        image_clear(&examination->thumbnail);
    }
}

void examination_clear(Examination *examination) {
    errand_clear(&examination->errand);
    forget(examination);
}
