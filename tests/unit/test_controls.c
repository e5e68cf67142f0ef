#include "support/unit.h"
#include "viewer/controls.h"

static const WindowSize SIZE = {640, 480, 1};

static void send(Controls *controls, EventKind kind, int32_t key, Shot *shot) {
    controls_handle(controls, &(Event){.kind = kind, .key = key}, SIZE, false, shot);
}

// How far W takes the camera in a second of so many frames.
static float flown(uint32_t frames, bool shift) {
    Shot shot = {.frame.camera = {.position = {0, 0, 4}, .fov = 60}};
    Controls controls = {0};
    controls_start_from(&controls, &shot.frame.camera);
    send(&controls, shift ? EVENT_KEY_DOWN : EVENT_KEY_UP, KEY_SHIFT, &shot);
    send(&controls, EVENT_KEY_DOWN, 'W', &shot);
    for (uint32_t i = 0; i < frames; i++) {
        assert_true(controls_advance(&controls, 1.0 / frames, SIZE, false, &shot));
    }
    send(&controls, EVENT_KEY_UP, 'W', &shot);
    assert_false(controls_advance(&controls, 1, SIZE, false, &shot));
    return 4 - shot.frame.camera.position[2];
}

TEST(speed_is_independent_of_the_frame_rate) {
    assert_true(flown(5, false) > 1);
    assert_float_equal(flown(5, false), flown(240, false), 1e-3);
}

TEST(shift_is_four_times_as_fast) {
    assert_float_equal(flown(60, true), 4 * flown(60, false), 1e-3);
}

TEST(the_wheel_never_reaches_the_target_or_infinity) {
    Shot shot = {.frame.camera = {.position = {0, 0, 4}, .fov = 60}};
    Controls controls = {0};
    controls_start_from(&controls, &shot.frame.camera);
    controls_handle(&controls, &(Event){.kind = EVENT_WHEEL, .dy = 5000}, SIZE, false, &shot);
    assert_float_equal(shot.frame.camera.position[2], 0.004, 1e-6);
    controls_handle(&controls, &(Event){.kind = EVENT_WHEEL, .dy = -5000}, SIZE, false, &shot);
    assert_float_equal(shot.frame.camera.position[2], 4000, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(speed_is_independent_of_the_frame_rate),
        cmocka_unit_test(shift_is_four_times_as_fast),
        cmocka_unit_test(the_wheel_never_reaches_the_target_or_infinity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
