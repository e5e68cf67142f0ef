"""Where shapes stand, which way their images lie, and what hides what."""

import numpy as np

from support.drawing import (BACKGROUND, BLUE, CAMERA, CORNERS, GREEN, RED, FACES, DrawingTest,
                             camera_facing, enlarge, quad, rays, unit)

COLORS = {"red": {"color": "#ff0000"}, "green": {"color": "#00ff00"}, "blue": {"color": "#0000ff"}}


class Orientation(DrawingTest):
    def setUp(self):
        super().setUp()
        self.corners = {"m": {"texture": self.write_image("corners.png", CORNERS), "filter": "nearest"}}

    def test_all_six_cube_faces_are_upright(self):
        for normal, _, _ in FACES:
            for culling in "off", "cpu", "gpu":
                with self.subTest(normal=normal, culling=culling):
                    frame = self.draw(self.corners, [{"shape": "cube", "material": "m"}],
                                      "--culling", culling, camera=camera_facing(normal, 1))
                    self.assert_close(frame, enlarge(CORNERS, 32))

    def test_a_plane_has_its_top_at_minus_z(self):
        # Seen from +Z and above, the far half is the upper one.
        frame = self.draw(self.corners, [{"shape": "plane", "material": "m", "scale": 2}],
                          camera={**CAMERA, "position": [0, 1, 0.5]})
        self.assert_close(frame[26::12, 26::12][:2, :2], CORNERS)

    def test_a_strip_gives_each_face_its_own_picture_and_none_of_the_next(self):
        cells = [CORNERS // 2 + 25 * face for face in range(6)]
        strip = {"m": {"texture": self.write_image("strip.png", enlarge(np.hstack(cells), 4)),
                       "cube_layout": "strip", "wrap": "clamp"}}
        for (normal, _, _), cell in zip(FACES, cells):
            with self.subTest(normal=normal):
                frame = self.draw(strip, [{"shape": "cube", "material": "m"}], camera=camera_facing(normal, 1))
                self.assert_close(frame[::63, ::63], cell, 1)

    def test_round_shapes_have_their_size_their_normals_and_the_image_once_round(self):
        camera = {"position": [0, 0, 3], "target": [0, 0, 0], "fov": 24}
        # The distance to the surface, for marching along each ray.
        distances = {
            "sphere": lambda x, y, z: np.sqrt(x * x + y * y + z * z) - 0.5,
            "cylinder": lambda x, y, z: np.maximum(np.hypot(x, z) - 0.5, abs(y) - 0.5),
            "torus": lambda x, y, z: np.hypot(np.hypot(x, z) - 0.35, y) - 0.15,
        }
        for shape, distance in distances.items():
            with self.subTest(shape=shape):
                direction = rays(camera, 64)
                point = camera["position"] + 0 * direction
                for _ in range(60):
                    point = point + direction * np.minimum(distance(*point.T).T, 1)[..., None]
                hit = distance(*point.T).T < 1e-3
                normal = unit(np.dstack([distance(*(point + d).T).T - distance(*(point - d).T).T
                                         for d in np.eye(3) * 1e-4]))
                facing = hit & ((normal * direction).sum(2) < -0.4) & (abs(point[..., 1]) < 0.49)
                uvs, normals = (self.draw(self.corners, [{"shape": shape, "material": "m"}], "--view", view,
                                          camera=camera) for view in ("uv", "normals"))
                self.assertLess(((normals != BACKGROUND).any(2) != hit).sum(), 30)
                self.assert_close(normals[facing], (normal[facing] + 1) * 127.5, 5)
                v = {"sphere": np.arccos(normal[..., 1]) / np.pi, "cylinder": 0.5 - point[..., 1],
                     "torus": 0.5 - np.arcsin(normal[..., 1]) / (2 * np.pi)}[shape]
                u = 0.5 + np.arctan2(point[..., 0], point[..., 2]) / (2 * np.pi)
                outer = facing & ((point * normal)[..., ::2].sum(2) > 0)
                self.assert_close(uvs[outer][:, :2], np.dstack([u, v])[outer] * 255, 3)


class Placement(DrawingTest):
    def test_rotation_is_about_x_then_y_then_z(self):
        materials = {"m": {"texture": self.write_image("corners.png", CORNERS), "filter": "nearest"}}
        # X brings the top face to the front, and Z then turns it counter-clockwise.
        plane = {"shape": "plane", "material": "m", "scale": 2}
        for motion in {"rotation": [90, 0, 90]}, {"rotation": [30, 0, 0], "spin": [30, 0, 45]}:
            with self.subTest(motion=motion):
                frame = self.draw(materials, [{**plane, **motion}], "--time", 2)
                self.assert_close(frame, enlarge(np.rot90(CORNERS), 32))

    def test_an_orbit_runs_counter_clockwise_about_its_centre(self):
        orbit = {"center": [0.25, 0, 0], "axis": [0, 0, 5], "speed": 45}
        frame = self.draw(COLORS, [quad("red", 0.75, size=0.5, orbit=orbit)], "--time", 2)
        expected = np.tile(BACKGROUND, (64, 64, 1))
        expected[8:24, 32:48] = RED  # centred on (0.25, 0.5)
        self.assert_close(frame, expected)

    def test_the_field_of_view_is_vertical(self):
        frame = self.draw(COLORS, [quad("red")], size=(96, 32))
        self.assert_close(frame[:, 32:64], RED)
        self.assert_close(frame[:, [31, 64]], BACKGROUND)


class Hiding(DrawingTest):
    def test_the_nearer_surface_shows_in_either_order(self):
        # They cross at x = 0. Turned about Y, the red one comes forward on the left.
        crossing = [quad("red", size=3, rotation=[0, 20, 0]), quad("green", size=3, rotation=[0, -20, 0])]
        for objects in crossing, crossing[::-1]:
            row = self.draw(COLORS, objects)[32, 16:48]
            self.assert_close(row, [RED] * 16 + [GREEN] * 16)

    def test_depth_tells_a_centimetre_apart_at_a_kilometre(self):
        objects = [quad("red", z=-1000, size=4000), quad("green", z=-1000.01, size=4000)]
        for order in objects, objects[::-1]:
            self.assert_close(self.draw(COLORS, order), RED)

    def test_culling_leaves_out_the_named_side(self):
        # Front, back, and a front that a negative scale has mirrored.
        objects = [quad("blue", -2), quad("blue", 0, rotation=[0, 180, 0]), quad("blue", 2, size=[-2, 2, 2])]
        for cull, expected in (("back", [BLUE, BACKGROUND, BLUE]), ("none", [BLUE] * 3),
                               ("front", [BACKGROUND, BLUE, BACKGROUND])):
            with self.subTest(cull=cull):
                self.assert_close(self.draw(COLORS, objects, "--cull", cull, size=(48, 16))[8, 8::16], expected)

    def test_a_cube_round_the_camera_shows_only_without_back_face_culling(self):
        room = [{"shape": "cube", "material": "blue", "scale": 5}]
        self.assert_close(self.draw(COLORS, room), BACKGROUND)
        self.assert_close(self.draw(COLORS, room, "--cull", "front"), BLUE)
