"""Keys, drags and the wheel move the camera, each in its own way."""

import numpy as np

from support.window import WindowTest

SCENE = {"camera": {"position": [0, 0, 4], "target": [0, 0, 0], "fov": 60},
         "materials": {"red": {"color": "#ff0000"}}, "objects": [{"shape": "cube", "material": "red"}]}


class CameraTest(WindowTest):
    def camera(self):
        camera = self.quit()["camera"]
        return np.array(camera["position"]), np.array(camera["target"])

    def test_keys_fly(self):
        for keys, signs in (("wde", [1, 1, -1]), ("saq", [-1, -1, 1])):
            self.open(SCENE)
            self.key(*keys)
            position, target = self.camera()
            self.assert_close(np.sign(target), signs)
            self.assert_close(position - target, [0, 0, 4], 1e-4)

    def test_a_held_key_keeps_flying(self):
        self.open(SCENE)
        self.wait_for_color(240, 180, [255, 0, 0])
        self.xdotool("keydown", "d")
        self.addCleanup(self.xdotool, "keyup", "d")
        self.wait_for_color(240, 180, [32, 32, 32])
        self.assertGreater(self.camera()[0][0], 0.5)

    def test_left_drag_orbits(self):
        self.open(SCENE)
        self.drag((200, 200), (260, 240))
        position, target = self.camera()
        self.assert_close(target, 0)
        self.assertAlmostEqual(np.linalg.norm(position), 4, places=3)
        self.assert_close(np.sign(position), [-1, 1, 1])  # the cube follows the cursor

    def test_right_drag_looks_around(self):
        self.open(SCENE)
        self.drag((200, 200), (260, 240), button=3)
        position, target = self.camera()
        self.assert_close(position, [0, 0, 4])
        self.assert_close(np.sign(target[:2]), [1, -1])

    def test_middle_drag_keeps_the_target_under_the_cursor(self):
        self.open(SCENE)
        self.drag((200, 200), (290, 200), button=2)
        position, target = self.camera()
        moved = 90 / 360 * 2 * 4 * np.tan(np.radians(30))
        self.assert_close(target, [-moved, 0, 0], 1e-3)
        self.assert_close(position, [-moved, 0, 4], 1e-3)

    def test_wheel_zooms(self):
        self.open(SCENE)
        self.click(240, 180, button=4)
        position, target = self.camera()
        self.assert_close(target, 0)
        self.assertTrue(2 < position[2] < 4, position)

    def test_f_finds_the_objects_again(self):
        self.open(SCENE, "--camera-position", "50,0,4", "--camera-target", "50,0,0")
        self.key("f")
        self.wait_for_color(240, 180, [255, 0, 0])
        self.assert_close(self.camera()[1], 0, 1e-3)

    def test_a_camera_on_its_target_can_still_orbit(self):
        self.open(SCENE, "--camera-position", "0,0,0")
        self.drag((200, 200), (260, 900))
        position, _ = self.camera()
        self.assertAlmostEqual(np.linalg.norm(position), 1, places=3)

    def test_shift_right_drag_moves_the_light_and_not_the_camera(self):
        self.open({**SCENE, "light": {"direction": [0, 0, 1]}}, "--lit", "on")
        before = self.screenshot()[180, 240, 0]
        self.xdotool("keydown", "shift")
        self.drag((100, 200), (320, 200), button=3)
        self.xdotool("keyup", "shift")
        self.assertLess(self.screenshot()[180, 240, 0], before - 40)
        self.assert_close(self.camera()[1], 0)
