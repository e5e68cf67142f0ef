"""Keys, drags and the wheel move the camera to where a formula says."""

import shlex
import time

import numpy as np

from support.drawing import BACKGROUND, BLUE, RED, unit
from support.window import WindowTest

WIDTH, HEIGHT = 480, 360
RADIANS_A_PIXEL, ZOOM_A_NOTCH = 0.006, 2 ** -0.2
MATERIALS = {"red": {"color": "#ff0000"}, "blue": {"color": "#0000ff"}}


def scene(*objects, position=(0, 0, 4), target=(0, 0, 0)):
    return {"camera": {"position": list(position), "target": list(target), "fov": 60},
            "materials": MATERIALS, "objects": list(objects)}


def thing(shape, *position, material="red", **more):
    return {"shape": shape, "material": material, "position": list(position or (0, 0, 0)), **more}


SCENE = scene(thing("cube"))
LAKE = thing("plane", 0, -0.5, 0, material="blue", scale=400)


def axes(position, target):
    forward = unit(np.subtract(target, position))
    right = unit(np.cross(forward, (0, 1, 0)))
    return right, np.cross(right, forward), forward


def ray(x, y, position=(0, 0, 4), target=(0, 0, 0), fov=60):
    """Through the middle of a pixel, as far as a depth of 1."""
    right, up, forward = axes(position, target)
    a_pixel = 2 * np.tan(np.radians(fov / 2)) / HEIGHT
    return forward + a_pixel * ((x + 0.5 - WIDTH / 2) * right - (y + 0.5 - HEIGHT / 2) * up)


def pixel_of(point, position, target, fov=60):
    right, up, forward = axes(position, target)
    offset = np.subtract(point, position)
    scale = HEIGHT / 2 / np.tan(np.radians(fov / 2)) / (offset @ forward)
    return np.array([WIDTH / 2 + scale * (offset @ right), HEIGHT / 2 - scale * (offset @ up)]) - 0.5


def orbited(pivot, distance, right, down):
    """From a camera that looked along -Z, after a drag of so many pixels."""
    yaw, pitch = right * RADIANS_A_PIXEL, down * RADIANS_A_PIXEL
    return pivot + distance * np.array([-np.sin(yaw) * np.cos(pitch), np.sin(pitch), np.cos(yaw) * np.cos(pitch)])


class CameraTest(WindowTest):
    def camera(self):
        camera = self.quit()["camera"]
        return np.array(camera["position"]), np.array(camera["target"])

    def camera_now(self):
        """From the command line that Ctrl+C copies, with the window still open."""
        before = self.clipboard()
        self.key("ctrl+c")
        words = shlex.split(self.wait_for(lambda: self.clipboard() != before and self.clipboard(), "the copy"))
        return [np.array(words[words.index(f"--camera-{name}") + 1].split(","), float)
                for name in ("position", "target")]

    def wheel(self, x, y, notches):
        self.move(x, y)
        self.xdotool("click", "--repeat", abs(notches), "--delay", 8, 4 if notches > 0 else 5)

    def double_click(self, x, y):
        self.move(x, y)
        self.xdotool("click", "--repeat", 2, "--delay", 30, 1)


class Flying(CameraTest):
    def test_keys_fly(self):
        for keys, signs in (("wde", [1, 1, -1]), ("saq", [-1, -1, 1])):
            self.open(SCENE)
            self.key(*keys)
            position, target = self.camera()
            self.assert_close(np.sign(target), signs)
            self.assert_close(position - target, [0, 0, 4], 1e-4)

    def test_a_held_key_keeps_flying(self):
        self.open(SCENE)
        self.wait_for_color(240, 180, RED)
        self.xdotool("keydown", "d")
        self.addCleanup(self.xdotool, "keyup", "d")
        self.wait_for_color(240, 180, BACKGROUND)
        self.assertGreater(self.camera()[0][0], 0.5)

    def test_the_wheel_sets_the_speed_while_looking_around(self):
        self.open(SCENE)
        self.move(240, 180)
        self.xdotool("mousedown", 3)
        self.wheel(240, 180, 24)
        self.xdotool("mouseup", 3)
        self.assert_close(self.camera_now()[0], [0, 0, 4])  # and does not zoom
        # Stopped, it sees the key only when that is up again: a tap, which is 1/60 s of flight.
        self.tool("kill", "-STOP", self.process.pid)
        self.key("d")
        self.tool("kill", "-CONT", self.process.pid)
        self.wait_for_color(240, 180, BACKGROUND)
        self.assert_close(self.camera()[0], [0.6 * 4 * 2 ** (24 / 4) / 60, 0, 4], 1e-3)

    def test_right_drag_looks_around(self):
        self.open(SCENE)
        self.drag((200, 200), (260, 240), button=3)
        position, target = self.camera()
        self.assert_close(position, [0, 0, 4])
        self.assert_close(np.sign(target[:2]), [1, -1])

    def test_shift_right_drag_moves_the_light_and_not_the_camera(self):
        self.open({**SCENE, "light": {"direction": [0, 0, 1]}}, "--lit", "on")
        before = self.screenshot()[180, 240, 0]
        self.xdotool("keydown", "shift")
        self.drag((100, 200), (320, 200), button=3)
        self.xdotool("keyup", "shift")
        self.assertLess(self.screenshot()[180, 240, 0], before - 40)
        self.assert_close(self.camera()[1], 0)


class Zooming(CameraTest):
    def test_the_wheel_closes_in_on_the_point_under_the_cursor(self):
        for color in "#ff0000", "#ff000080":  # glass leaves no depth behind
            self.open({**scene(thing("quad", 1.5, 0.5, 1)), "materials": {"red": {"color": color}}})
            self.wheel(400, 120, 5)
            point = (0, 0, 4) + 3 * ray(400, 120)
            position, target = self.camera()
            self.assert_close(position, point + ((0, 0, 4) - point) * ZOOM_A_NOTCH ** 5, 5e-3)
            self.assert_close(target, [*position[:2], 1], 5e-3)

    def test_it_backs_away_along_the_same_line(self):
        self.open(SCENE)
        self.wheel(260, 200, -5)
        self.assert_close(self.camera()[0], (0, 0, 4) - 3.5 * ray(260, 200), 5e-3)

    def test_it_never_passes_through_a_floor_that_it_grazes(self):
        self.open(scene(LAKE))
        self.wheel(100, 200, 120)
        point = (0, 0, 4) + ray(100, 200) * -0.5 / ray(100, 200)[1]
        position, _ = self.camera()
        self.assertGreater(position[1], -0.5)
        self.assert_close(position, point, 0.02)

    def test_it_sees_through_the_holes_of_a_cutout(self):
        self.write_image("holes.png", np.zeros((4, 4, 4)))
        fence = thing("quad", 0, 0, 3, material="fence")
        self.open({**scene(thing("cube"), fence),
                   "materials": {**MATERIALS, "fence": {"texture": "holes.png", "blend": "cutout"}}})
        self.wheel(240, 180, 10)
        self.assert_close(self.camera()[0][2], 0.5 + 3.5 / 4, 5e-3)

    def test_on_nothing_it_heads_for_the_targets_depth(self):
        self.open(SCENE)
        self.wheel(60, 300, 5)
        self.assert_close(self.camera()[0], (0, 0, 4) + 2 * ray(60, 300), 5e-3)

    def test_it_stops_clear_of_one_of_seven_spinning_cubes(self):
        names = [self.plain(f"{i}.png", RED if i == 6 else BLUE) for i in range(7)]
        self.open(*names)
        y, x = np.argwhere((self.screenshot() == RED).all(axis=2)).mean(axis=0).astype(int)
        self.wheel(x, y, 80)
        self.assert_close(self.screenshot()[y, x], RED)
        # The second row has three, 1.5 apart. A corner sweeps a circle of half the diagonal.
        offset = self.camera()[0] - (1.5, -0.75, 0)
        self.assertTrue(0.5 ** 0.5 < np.hypot(offset[0], offset[2]) < 0.85, offset)


class Orbiting(CameraTest):
    def test_left_drag_orbits_about_the_target(self):
        self.open(SCENE)
        self.drag((200, 200), (260, 240))
        position, target = self.camera()
        self.assert_close(target, 0)
        self.assert_close(position, orbited(0, 4, 60, 40), 1e-3)

    def test_a_target_behind_what_is_seen_gives_way_to_it(self):
        self.open(scene(thing("quad", scale=20), target=(0, 0, -30)))
        self.drag((200, 200), (260, 240))
        position, target = self.camera()
        self.assert_close(target, 0, 1e-3)
        self.assert_close(position, orbited(0, 4, 60, 40), 1e-3)

    def test_after_flying_it_orbits_about_the_thing_ahead(self):
        for x in 0, 1.2:  # the second misses the middle of the window
            self.open(scene(thing("sphere", x, 0, 0, scale=2), LAKE, position=(0, 0, 12)))
            self.wait_for_color(240 + int(26 * x), 180, RED)
            self.xdotool("mousedown", 3, "click", "--repeat", 12, "--delay", 8, 5, "mouseup", 3, "keydown", "w")
            self.wait_for_color(240 + int(26 * x), 180 - 32, RED)
            self.xdotool("keyup", "w")
            before, target = self.camera_now()
            self.assertLess(target[2], -1)
            self.drag((100, 200), (300, 220))
            position, target = self.camera()
            self.assert_close(target, 0, 1e-3)
            self.assert_close(position, orbited(0, before[2], 200, 20), 1e-2)

    def test_a_second_drag_keeps_the_pivot(self):
        self.open(scene(thing("cube", -2, 0, 0)))
        self.drag((100, 200), (362, 200))  # a quarter turn, to behind the cube
        self.drag((362, 200), (100, 200))
        self.assert_close(self.camera(), [[0, 0, 4], [0, 0, 0]], 1e-3)

    def test_a_camera_on_its_target_can_still_orbit(self):
        self.open(SCENE, "--camera-position", "0,0,0")
        self.drag((200, 200), (260, 900))
        position, _ = self.camera()
        self.assertAlmostEqual(np.linalg.norm(position), 1, places=3)

    def test_a_pan_keeps_the_grabbed_point_under_the_cursor(self):
        for start, depth in ((400, 120), 2), ((60, 300), 4):  # a surface; nothing, so the target's depth
            self.open(scene(thing("quad", 1, 0.5, 2)))
            self.drag(start, (250, 200), button=2)
            position, target = self.camera()
            self.assert_close(pixel_of((0, 0, 4) + depth * ray(*start), position, target), (250, 200), 0.05)
            self.assert_close(position - target, [0, 0, 4], 1e-4)


class Going(CameraTest):
    def test_a_double_click_goes_to_the_object_and_home_comes_back(self):
        self.open(scene(thing("cube"), thing("cube", 4, 2, -6, material="blue")))
        x, y = pixel_of((4, 2, -6), (0, 0, 4), (0, 0, 0)).astype(int)
        self.click(x, y)
        self.assert_close(self.camera_now()[1], 0)  # one click does nothing
        self.move(x + 20, y)
        self.double_click(x, y)
        self.wait_for_color(240, 180, BLUE)
        position, target = self.camera_now()
        self.assert_close(target, [4, 2, -6], 1e-4)
        fills_the_frame = 0.5 + 1.04 * 0.5 / np.tan(np.radians(30))
        self.assert_close(position - target, [0, 0, 1.25 * fills_the_frame], 1e-3)
        self.key("Home")
        self.wait_for_color(240, 180, RED)
        self.assert_close(self.camera(), [[0, 0, 4], [0, 0, 0]])

    def test_a_double_click_on_the_ground_goes_to_that_spot(self):
        self.open(scene(thing("cube"), LAKE))
        self.double_click(100, 230)
        self.assert_close(self.camera()[1], (0, 0, 4) + ray(100, 230) * -0.5 / ray(100, 230)[1], 5e-3)

    def test_a_double_click_on_nothing_stays(self):
        self.open(SCENE)
        self.double_click(60, 250)
        self.assert_close(self.camera(), [[0, 0, 4], [0, 0, 0]])

    def test_the_camera_keeps_up_with_an_object_that_it_went_to(self):
        self.open(scene(thing("sphere", 0.3, 0, 0, scale=2, orbit={"axis": [0, 0, 1], "speed": 90})))
        self.double_click(240, 180)
        time.sleep(0.5)
        self.key("space", "ctrl+c")
        words = self.wait_for(self.clipboard).split()
        angle = np.radians(90 * float(words[words.index("--time") + 1]))
        self.assert_close(self.camera()[1], [0.3 * np.cos(angle), 0.3 * np.sin(angle), 0], 1e-3)

    def test_f_frames_the_objects_and_not_the_lake(self):
        self.open(scene(thing("cube", 1, 0, 0), LAKE), "--camera-position", "50,0,4", "--camera-target", "50,0,0")
        self.key("f")
        self.wait_for_color(240, 170, RED)
        self.assert_close(self.camera(), [[1, 0, 0.5 + 1.04 * 0.5 / np.tan(np.radians(30))], [1, 0, 0]], 1e-3)

    def test_f_frames_a_floor_that_is_all_there_is(self):
        self.open(scene(LAKE))
        self.key("f")
        self.assertGreater(self.camera()[0][2], 200)

    def test_f_keeps_the_demo_large(self):
        self.open()
        self.key("f")
        position, target = self.camera()
        self.assertLess(np.linalg.norm(position - target), 31)
        self.assert_close(pixel_of((0, 2.75, 0), position, target, 42), (240, 180), 70)
