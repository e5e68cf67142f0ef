// The controls before a wall at z = 0, with made-up frames, so that time is exact.
#include "support/unit.h"
#include "viewer/controls.h"

typedef struct Desk {
    Controls controls;
    Shot shot;
    bool has_wall;
    uint32_t sightings;
} Desk;

static bool see_wall(void *context, G_GNUC_UNUSED uint32_t x, G_GNUC_UNUSED uint32_t y,
                     Sighting *sighting) {
    Desk *desk = context;
    desk->sightings++;
    *sighting = (Sighting){.depth = desk->shot.frame.camera.position[2],
                           .box = {{-50, -50, 0}, {50, 50, 0}}};
    return desk->has_wall;
}

static float *start(Desk *desk) {
    *desk = (Desk){.shot.frame.camera = {.position = {0, 0, 4}, .fov = 60}, .has_wall = true};
    desk->controls.eyes = (Eyes){see_wall, desk, &desk->shot.frame.camera, {641, 481, 1}};
    controls_start_from(&desk->controls, &desk->shot.frame.camera, PIVOT_GIVEN);
    return desk->shot.frame.camera.position;
}

static void send(Desk *desk, Event event) {
    controls_handle(&desk->controls, &event, &desk->shot);
}

static void wheel(Desk *desk, float notches) {
    send(desk, (Event){.kind = EVENT_WHEEL, .x = 320, .y = 240, .dy = notches});
}

static void run(Desk *desk, double seconds, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++) {
        controls_advance(&desk->controls, seconds / frames, &desk->shot);
    }
}

// How far W takes the camera in a second of so many frames, and in `after` seconds more.
static float flown(Desk *desk, uint32_t frames, double after) {
    send(desk, (Event){.kind = EVENT_KEY_DOWN, .key = 'W'});
    run(desk, 1, frames);
    send(desk, (Event){.kind = EVENT_KEY_UP, .key = 'W'});
    run(desk, after, frames);
    return 4 - desk->shot.frame.camera.position[2];
}

// The full speed is 0.6 of the distance to the target a second.
TEST(flying_eases_in_and_out_the_same_at_any_frame_rate) {
    const float speed = 0.6F * 4, lag = 0.1F;
    Desk desk;
    for (uint32_t frames = 1; frames <= 256; frames *= 4) {
        start(&desk);
        assert_float_equal(flown(&desk, frames, 0), speed * (1 - lag), 1e-3);
        start(&desk);
        assert_float_equal(flown(&desk, frames, 0.1), speed * (1 - lag / expf(1)), 1e-3);
        start(&desk);
        assert_float_equal(flown(&desk, frames, 2), speed, 1e-3);
        assert_false(controls_advance(&desk.controls, 1, &desk.shot));
    }
}

TEST(a_tap_between_two_frames_goes_as_far_at_any_frame_rate) {
    Desk desk;
    for (uint32_t frames = 1; frames <= 256; frames *= 16) {
        const float *position = start(&desk);
        send(&desk, (Event){.kind = EVENT_KEY_DOWN, .key = 'D'});
        send(&desk, (Event){.kind = EVENT_KEY_UP, .key = 'D'});
        run(&desk, 2, frames);
        assert_float_equal(position[0], 2.4 / 60, 1e-4);
    }
}

TEST(shift_and_the_wheel_in_a_right_drag_set_the_speed) {
    Desk desk;
    start(&desk);
    send(&desk, (Event){.kind = EVENT_KEY_DOWN, .key = KEY_SHIFT});
    assert_float_equal(flown(&desk, 60, 2), 4 * 2.4, 1e-2);

    start(&desk);
    send(&desk, (Event){.kind = EVENT_BUTTON_DOWN, .button = BUTTON_RIGHT});
    wheel(&desk, -4);
    assert_float_equal(flown(&desk, 60, 2), 2.4 / 2, 1e-3);
}

// A critically damped spring of 20 a second has (1 + 20 t) e^(-20 t) of its way left.
TEST(zooming_eases_in_and_out_the_same_at_any_frame_rate) {
    static const double times[] = {0.005, 0.05, 0.2, 2};
    Desk desk;
    for (uint32_t frames = 1; frames <= 64; frames *= 8) {
        for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
            const float *position = start(&desk);
            wheel(&desk, 5);
            assert_float_equal(position[2], 4, 0);
            run(&desk, times[i], frames);
            const double left = (1 + 20 * times[i]) * exp(-20 * times[i]);
            assert_float_equal(position[2], 4 * exp2(left - 1), 1e-4);
        }
    }
}

TEST(a_trackpads_small_steps_add_up_smoothly_and_look_once_a_frame) {
    Desk desk;
    const float *position = start(&desk);
    float last_step = 0;
    for (uint32_t frame = 0; frame < 100; frame++) {
        for (uint32_t i = 0; frame < 25 && i < 4; i++) {
            wheel(&desk, 0.05F);
        }
        const float before = position[2];
        run(&desk, 1.0 / 60, 1);
        const float step = log2f(before / position[2]);
        assert_true(step >= 0 && fabsf(step - last_step) < 0.006F); // a frame's steps are 0.04
        last_step = step;
    }
    assert_float_equal(position[2], 2, 2e-3);
    assert_int_equal(desk.sightings, 25);
}

TEST(the_wheel_never_reaches_the_surface_or_infinity) {
    Desk desk;
    const float *position = start(&desk);
    for (uint32_t frame = 0; frame < 200; frame++) {
        wheel(&desk, frame % 7 ? 30 : -3);
        run(&desk, 0.05, 1);
        assert_true(position[2] > 0.00399F);
    }
    wheel(&desk, 5000);
    controls_settle(&desk.controls, &desk.shot);
    assert_float_equal(position[2], 0.004, 1e-5);
    wheel(&desk, -5000);
    controls_settle(&desk.controls, &desk.shot);
    assert_float_equal(position[2], 4000, 5);
}

TEST(what_turns_away_from_a_resting_cursor_is_still_the_goal) {
    Desk desk;
    const float *position = start(&desk);
    desk.shot.frame.camera.target[2] = -20;
    wheel(&desk, 1);
    run(&desk, 0.02, 1);
    desk.has_wall = false;
    wheel(&desk, 9);
    controls_settle(&desk.controls, &desk.shot);
    assert_float_equal(position[2], 1, 1e-4);
}

TEST(a_glide_goes_round_the_target_and_ends_exactly) {
    Desk desk;
    float *position = start(&desk);
    const Camera behind = {.position = {0.1F, 0, -4}, .fov = 60};
    controls_glide_to(&desk.controls, &behind, PIVOT_GIVEN);
    uint32_t frames = 0;
    for (; controls_advance(&desk.controls, 0.01, &desk.shot); frames++) {
        assert_float_equal(glm_vec3_norm(position), 4, 0.01);
    }
    assert_in_range(frames, 30, 100);
    assert_memory_equal(&desk.shot.frame.camera, &behind, sizeof behind);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flying_eases_in_and_out_the_same_at_any_frame_rate),
        cmocka_unit_test(a_tap_between_two_frames_goes_as_far_at_any_frame_rate),
        cmocka_unit_test(shift_and_the_wheel_in_a_right_drag_set_the_speed),
        cmocka_unit_test(zooming_eases_in_and_out_the_same_at_any_frame_rate),
        cmocka_unit_test(a_trackpads_small_steps_add_up_smoothly_and_look_once_a_frame),
        cmocka_unit_test(the_wheel_never_reaches_the_surface_or_infinity),
        cmocka_unit_test(what_turns_away_from_a_resting_cursor_is_still_the_goal),
        cmocka_unit_test(a_glide_goes_round_the_target_and_ends_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
