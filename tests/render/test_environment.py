"""Skies from every layout, and their reflections."""

import numpy as np

from support import formats
from support.drawing import CAMERA, FACES, SkyTest, quad, rays, sky_color, sky_faces, unit
from support.program import to_linear, to_srgb


def looking(direction):
    return {"position": [0, 0, 0], "target": np.asarray(direction).tolist(), "fov": 90}


class Sky(SkyTest):
    def layouts(self):
        right, left, top, bottom, front, back = faces = sky_faces()
        none = np.zeros_like(top)
        longitude, latitude = np.meshgrid(((np.arange(128) + 0.5) / 64 - 1) * np.pi,
                                          (0.5 - (np.arange(64) + 0.5) / 64) * np.pi)
        around = np.dstack([np.sin(longitude), np.tan(latitude), -np.cos(longitude)])
        rgba = np.pad(faces, [(0, 0)] * 3 + [(0, 1)], constant_values=255).astype(np.uint8).tobytes()

        def sheet(name, *rows):
            return self.write_image(name, np.vstack([np.hstack(row) for row in rows]))

        return [
            self.sky, sheet("column.png", *[[face] for face in faces]),
            [self.write_image(f"face{i}.png", face) for i, face in enumerate(faces)],
            sheet("cross.png", [none, top, none, none], [left, front, right, back], [none, bottom, none, none]),
            sheet("tall-cross.png", [none, top, none], [left, front, right], [none, bottom, none],
                  [none, back[::-1, ::-1], none]),
            self.write_image("panorama.png", np.rint(sky_color(around))),
            self.write_bytes("cube.dds", formats.dds(32, 32, rgba, caps2=formats.DDS_CUBE)),
            self.write_bytes("cube.ktx", formats.ktx1(32, 32, [rgba], faces=6, internal=0x8C43)),
            self.write_bytes("cube.ktx2", formats.ktx2(32, 32, [rgba], faces=6)),
        ]

    def test_each_face_is_the_right_way_round_from_every_layout(self):
        # Two opposite corners of the cube show all six faces.
        for environment in self.layouts():
            for corner in (1, 1, 1), (-1, -1, -1):
                with self.subTest(environment=environment, corner=corner):
                    frame = self.draw({}, [], environment=environment, camera=looking(corner))
                    self.assert_close(frame, sky_color(rays(looking(corner), 64)), 3)

    def test_the_face_ahead_shows_as_its_file_does_wherever_the_camera_stands(self):
        camera = {"position": [500, -20, 7], "target": [500, -20, 6], "fov": 90}
        self.assert_close(self.draw({}, [], "--environment", self.sky, camera=camera, size=(32, 32)), sky_faces()[4], 1)

    def test_filtering_crosses_the_edge_between_faces(self):
        self.write_image("edge.png", np.repeat([[255, 0, 0, 0, 0, 0]] * 2, 2, axis=1))
        frame = self.draw({}, [], environment="edge.png", camera=looking((1, 0, -1)), size=(65, 65))
        self.assert_close(frame[32, 32], 188, 3)

    def test_an_hdr_sky_is_tone_mapped_after_the_exposure(self):
        self.write_bytes("sky.hdr", formats.hdr("-Y 2 +X 4", bytes([128, 32, 8, 130]) * 8))
        for stops in 0, -2:
            x = np.array([2, 0.5, 0.125]) * 2.0**stops
            frame = self.draw({}, [], "--exposure", stops, environment="sky.hdr")
            self.assert_close(frame, to_srgb(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)), 3)

    def test_the_sky_lies_behind_the_farthest_object_and_shows_through_glass(self):
        materials = {"far": {"color": "#000000"}, "glass": {"color": "#00000080"}}
        frame = self.draw(materials, [quad("far", -1e6, z=-1e6, size=2.1e6), quad("glass", 1)], environment=self.sky)
        self.assert_close(frame[:, :32], 0)
        self.assert_close(frame[:, 36:], to_srgb(to_linear(sky_color(rays(CAMERA, 64)[:, 36:])) / 2), 2)


class Reflection(SkyTest):
    def test_a_turning_cube_reflects_the_world_on_every_side(self):
        cube = {"shape": "cube", "material": "m", "rotation": [90, 180, 0]}
        for normal, _, _ in FACES:
            with self.subTest(normal=normal):
                camera = {**CAMERA, "position": normal.tolist()}
                frame = self.draw({"m": {"reflectivity": 1}}, [cube], environment=self.sky, camera=camera)
                self.assert_close(frame, sky_color(rays(camera, 64) * (1 - 2 * abs(normal))), 3)

    def test_reflectivity_is_the_share_of_the_sky_or_else_of_the_background(self):
        material = {"color": "#ff8000", "reflectivity": 0.25}
        for scene, seen in (({"environment": self.sky}, sky_color(rays(CAMERA, 64) * (1, 1, -1))),
                            ({"background": "#0000ff"}, (0, 0, 255))):
            picture, = self.swatches([material], size=(64, 64), **scene)
            self.assert_close(picture, to_srgb(0.75 * to_linear((255, 128, 0)) + 0.25 * to_linear(seen)), 2)

    def test_a_normal_map_turns_the_reflection(self):
        normal = unit(np.array([160, 100, 248]) / 127.5 - 1)
        picture, = self.swatches([{"reflectivity": 1, "normal_map": self.flat_image(160, 100, 248)}],
                                 size=(64, 64), environment=self.sky)
        incoming = rays(CAMERA, 64)
        self.assert_close(picture, sky_color(incoming - 2 * (incoming @ normal)[..., None] * normal), 3)
