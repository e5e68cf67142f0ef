#include "jobs/snapshot.h"

#include "codec/frame_mark.h"
#include "jobs/pixel_value.h"
#include "jobs/recorder.h"
#include "os/links.h"
#include "platform/headless.h"
#include "stage/load.h"
#include "stage/remarks.h"

// One run through a plan.
typedef struct Shoot {
    const ViewPlan *plan;
    const Stage *stage;
    Canvas canvas;
    Tally tally;
    Shot shot;
} Shoot;

static bool draw_frame(Shoot *shoot, Error *error) {
    return stage_play(shoot->stage, shoot->shot.frame.time, PACE_EXACT, &(bool){false}, error) &&
           tally_frame(&shoot->tally, &shoot->canvas, shoot->stage, &shoot->shot, error);
}

static bool draw_still(Shoot *shoot, PixelReport *pixel, Error *error) {
    const ViewPlan *plan = shoot->plan;
    for (uint32_t i = 0; i < MAX(plan->frames, 1U); i++) {
        shoot->shot.frame.time = plan->time + (double)i / FIXED_FRAMES_A_SECOND;
        if (!draw_frame(shoot, error)) {
            return false;
        }
    }
    g_auto(Image) image = {0};
    if (plan->output && !(target_read(shoot->canvas.target, &image, error) &&
                          frame_save(&image, plan->output, error))) {
        return false;
    }
    return !plan->explains ||
           pixel_explain_fully(&shoot->canvas, shoot->stage, &shoot->shot, plan, pixel, error);
}

// A program that joins the frames would take that one in too.
static void warn_of_older_frames(const Clip *clip, const Listener *listener) {
    g_autofree char *next = clip_frame_path(clip, clip_frame_count(clip));
    if (!clip->format && name_is_taken(next)) {
        listener_warn(listener, "%s: is left from before, and is no part of this clip", next);
    }
}

static bool draw_clip(Shoot *shoot, Error *error) {
    const ViewPlan *plan = shoot->plan;
    const Clip *clip = &plan->clip;
    const Target *target = shoot->canvas.target;
    const uint32_t count = clip_frame_count(clip);
    const Shot first = shoot->shot;
    g_autoptr(Recorder) recorder = recorder_create(clip, target, EXISTING_REPLACE, error);
    bool ok = recorder != NULL;
    for (uint32_t i = 0; ok && i < count; i++) {
        listener_progress(plan->listener, "recording", (double)i / count);
        shoot->shot = first;
        // Time stands still on a turntable, or the end would not meet the start.
        if (clip->turntable) {
            shot_circle(&shoot->shot, 0, (double)i / count, target->height);
        } else {
            shoot->shot.frame.time += i / clip->fps;
        }
        ok = draw_frame(shoot, error) && recorder_collect(recorder, 0, error);
        while (ok && !recorder_has_room(recorder)) {
            ok = recorder_collect(recorder, 1, error);
        }
        ok = ok && recorder_add(recorder, target, error);
    }
    ok = ok && recorder_finish(recorder, error);
    listener_progress(plan->listener, "recording", 1);
    if (ok) {
        warn_of_older_frames(clip, plan->listener);
    }
    return ok;
}

static bool check_level(const ViewPlan *plan, const Plate *plate, Error *error) {
    const uint32_t level = plan->inspection.surface.level;
    return !plate || level < plate->stored.numbers.levels ||
           FAIL(error, "%s: there is no level %u; its last is %u", plate->name, level,
                plate->stored.numbers.levels - 1);
}

static bool shoot_plan(const ViewPlan *plan, Programs *programs, const Stage *stage,
                       ViewResult *result, Error *error) {
    const float aspect = (float)plan->size.width / (float)plan->size.height;
    Shoot shoot = {.plan = plan,
                   .stage = stage,
                   .canvas = {.programs = programs, .scale = 1},
                   .tally.waits = true,
                   .shot = plan_first_shot(plan, stage, aspect)};
    const bool ok =
        check_level(plan, stage->variants[0].plate, error) &&
        canvas_resize(&shoot.canvas, plan->size, error) &&
        (plan->clip.path ? draw_clip(&shoot, error) : draw_still(&shoot, &result->pixel, error));
    tally_report(&shoot.tally, stage, &shoot.shot, result);
    tally_clear(&shoot.tally);
    canvas_clear(&shoot.canvas);
    return ok;
}

static bool spares_content(const ViewPlan *plan, const Content *content, Error *error) {
    bool spares = true;
    for (uint32_t i = 0; spares && i < plan_output_count(plan); i++) {
        g_autofree char *path = plan_output_path(plan, i);
        spares = content_spared_by(content, path, error);
    }
    return spares;
}

bool view_headless(const ViewPlan *plan, ViewResult *result, Error *error) {
    Request request = plan->request;
    request.subject.output = plan->clip.path ? plan->clip.path : plan->output;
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
    if (stage) {
        report_encodings(stage, plan->listener);
    }

    const bool ok = stage && spares_content(plan, stage->content, error) &&
                    shoot_plan(plan, programs, stage, result, error);
    stage_destroy(stage);
    programs_destroy(programs);
    headless_destroy(headless);
    return ok;
}
