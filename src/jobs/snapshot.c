#include "jobs/snapshot.h"

#include "codec/frame_mark.h"
#include "platform/headless.h"
#include "stage/load.h"

static bool draw_frames(const ViewPlan *plan, Programs *programs, const Stage *stage,
                        ViewResult *result, Error *error) {
    g_auto(Canvas) canvas = {.programs = programs, .scale = 1};
    g_auto(Tally) tally = {.waits = true};
    Shot shot = plan_first_shot(plan, stage, (float)plan->size.width / (float)plan->size.height);
    if (!canvas_resize(&canvas, plan->size, error)) {
        return false;
    }
    for (uint32_t i = 0; i < MAX(plan->frames, 1U); i++) {
        shot.frame.time = plan->time + (double)i / FIXED_FRAMES_A_SECOND;
        if (!stage_play(stage, shot.frame.time, PACE_EXACT, &(bool){false}, error) ||
            !tally_frame(&tally, &canvas, stage, &shot, error)) {
            return false;
        }
    }
    tally_report(&tally, stage, &shot, result);

    g_auto(Image) image = {0};
    if (plan->output &&
        !(target_read(canvas.target, &image, error) && frame_save(&image, plan->output, error))) {
        return false;
    }
    return !plan->explains || canvas_explain(&canvas, stage, &shot, plan->explained[0],
                                             plan->explained[1], &result->pixel, error);
}

bool view_headless(const ViewPlan *plan, ViewResult *result, Error *error) {
    Request request = plan->request;
    request.subject.output = plan->output;
    // The files decode while the driver starts.
    Load *load = load_start(&request, NULL, plan->listener);
    Headless *headless = headless_create(error);
    if (!headless) {
        load_destroy(load);
        return false;
    }
    Programs *programs = programs_create(plan->shader_dir);
    Stage *stage = load_finish(load, programs, error);
    const GPtrArray *problems = load_problems(load);
    for (uint32_t i = 0; i < problems->len; i++) {
        plan->complain(problems->pdata[i]);
        result->had_bad_files = true;
    }
    load_destroy(load);

    const bool may_draw =
        stage && (!plan->output || content_spared_by(stage->content, plan->output, error));
    const bool ok = may_draw && draw_frames(plan, programs, stage, result, error);
    stage_destroy(stage);
    programs_destroy(programs);
    headless_destroy(headless);
    return ok;
}
