"""Culling and batching must not change the picture. `--culling off` draws every object."""

import json

import numpy as np

from support.drawing import CAMERA, quad
from support.program import ProgramTest

SIZE = (161, 121)

MATERIALS = {
    "a": {"texture": "noise.png"},
    "b": {"texture": "noise.png", "color": "#ff8060", "tiling": 2},
    "solid": {"color": "#30c060"},
    "lit": {"color": "#c0c0ff", "lit": True},
    "inner": {"color": "#c030c0", "cull": "front"},
    "holes": {"texture": "holes.png", "blend": "cutout"},
    "glass": {"color": "#40a0ff60", "cull": "none"},
    "mirror": {"mirror": True, "color": "#e0f0ff", "cull": "none"},
}


def random_scene(seed, count=2500):
    """Crowded, so that most objects are hidden, with every kind that must not hide others."""
    random = np.random.default_rng(seed)
    names = list(MATERIALS)[:-1]

    def vector(reach):
        return random.uniform(-reach, reach, 3).tolist()

    objects = []
    for _ in range(count):
        thing = {
            "shape": str(random.choice(["cube", "sphere", "quad"], p=[0.9, 0.01, 0.09])),
            "material": str(random.choice(names, p=[0.3, 0.3, 0.15, 0.1, 0.05, 0.08, 0.02])),
            "position": vector(14), "rotation": vector(180), "spin": vector(90),
            "scale": (random.uniform(0.2, 2, 3) * random.choice([1, -1], 3, p=[0.95, 0.05])).tolist(),
        }
        if random.random() < 0.2:
            thing["orbit"] = {"center": vector(3), "axis": vector(1), "speed": random.uniform(-40, 40)}
        objects.append(thing)
    eye = np.array(vector(1))
    eye *= (4, 30)[seed % 2] / np.linalg.norm(eye)
    for _ in range(3):
        objects.append({"shape": "quad", "material": "mirror", "scale": (3, 9)[seed % 2],
                        "position": (eye * 0.5 + vector(3)).tolist(), "rotation": vector(180)})
    return {"camera": {"position": eye.tolist(), "target": vector(1), "fov": 70},
            "materials": MATERIALS, "objects": objects}


class Culling(ProgramTest):
    def setUp(self):
        super().setUp()
        random = np.random.default_rng(0)
        self.write_image("noise.png", random.integers(0, 256, (8, 8, 3)))
        holes = random.integers(0, 256, (4, 4, 4))
        holes[..., 3] = 255 * (np.indices((4, 4)).sum(0) % 2)
        self.write_image("holes.png", holes)

    def differing(self, scene, stage, *options):
        plain = self.frame(scene, "--culling", "off", *options, size=SIZE)
        culled = self.frame(scene, "--culling", stage, *options, size=SIZE)
        self.assertGreater(len(np.unique(plain.reshape(-1, 3), axis=0)), 100)
        return int((np.abs(plain - culled).max(2) > 1).sum())

    def test_the_cpu_stage_changes_no_pixel(self):
        for seed in range(6):
            with self.subTest(seed=seed):
                self.assertEqual(self.differing(random_scene(seed), "cpu", "--time", 1.7), 0)

    def test_the_cpu_stage_changes_no_pixel_under_msaa(self):
        for seed in (6, 7):
            with self.subTest(seed=seed):
                self.assertEqual(self.differing(random_scene(seed), "cpu", "--msaa", 4), 0)

    def test_the_cpu_stage_copes_with_flat_aligned_and_distant_cubes(self):
        for seed, offset in (0, 0), (1, 0), (3, 5000):
            scene = random_scene(seed, 5000)
            for index, thing in enumerate(scene["objects"][:-3]):
                thing.pop("orbit", None)
                if index % 3 == 0:
                    del thing["rotation"], thing["spin"]
                if index % 7 == 0:
                    thing["scale"][index % 3] = 1e-5
            scene["camera"].update(position=[0, 0, (3, 30)[seed % 2]], target=[0, 0, 0])
            places = [thing["position"] for thing in scene["objects"]]
            for place in *places, scene["camera"]["position"], scene["camera"]["target"]:
                place[0] += offset
            with self.subTest(seed=seed):
                self.assertEqual(self.differing(scene, "cpu"), 0)

    def test_the_gpu_stage_changes_only_what_its_own_sines_round_differently(self):
        # Several frames, so that both phases draw.
        for seed, samples in (0, 1), (1, 1), (2, 4), (3, 4):
            with self.subTest(seed=seed):
                options = "--time", 1.7, "--frames", 3, "--msaa", samples
                self.assertLessEqual(self.differing(random_scene(seed), "gpu", *options), 8 * samples)

    def test_the_gpu_stage_keeps_time_for_weeks(self):
        for time in 100000.3, -3000000.7:
            with self.subTest(time=time):
                self.assertLessEqual(self.differing(random_scene(1), "gpu", "--time", time, "--frames", 3), 8)

    def test_what_shows_between_slats_is_drawn_at_every_sample_count(self):
        # A driver may give more samples than were asked for. Each slat covers most of a column of
        # pixels, and leaves open only the first or the last sample of the usual patterns of 2 and 4.
        pixel = 2 / SIZE[1]
        for samples in 2, 3, 4:
            for shift in -0.125, 0.125:
                slats = [quad("solid", (column - 80 + shift) * pixel, size=[0.7 * pixel, 3, 1]) for column in range(161)]
                field = [quad("a", x / 9, y / 9, -1, 0.1) for x in range(-20, 20) for y in range(-15, 15)]
                scene = {"camera": CAMERA, "materials": MATERIALS, "objects": slats + field}
                with self.subTest(samples=samples, shift=shift):
                    self.assertLessEqual(self.differing(scene, "gpu", "--msaa", samples, "--frames", 3), 8)

    def test_the_gpu_stage_copes_with_flat_and_distant_objects(self):
        scene = random_scene(1, 5000)
        for index, thing in enumerate(scene["objects"][:-3]):
            del thing["rotation"], thing["spin"]
            thing.pop("orbit", None)
            if index % 7 == 0:
                thing["scale"][index % 3] = 1e-5
        for place in *(thing["position"] for thing in scene["objects"]), *list(scene["camera"].values())[:2]:
            place[0] += 5000
        self.assertEqual(self.differing(scene, "gpu", "--frames", 4), 0)

    def test_what_a_fast_wall_uncovers_shows_at_once(self):
        scene = random_scene(1)
        scene["camera"] = {"position": [0, 0, 40], "target": [0, 0, 0]}
        # Half a turn a frame: before the camera in the first, behind the field in the second.
        scene["objects"].append({"shape": "cube", "material": "solid", "position": [0, 0, 30],
                                 "scale": [60, 60, 1], "orbit": {"speed": 180 * 60}})
        self.assertLessEqual(self.differing(scene, "gpu", "--frames", 2), 8)

    def test_draw_calls_follow_materials_and_not_objects(self):
        def draw_calls(count, stage):
            scene = random_scene(1, count)
            scene["objects"] = [
                {"shape": "cube", "material": ("a", "b", "solid")[index % 3], "position": thing["position"]}
                for index, thing in enumerate(scene["objects"])]
            result = self.mipwalk(self.write_scene(scene), "--culling", stage, "--stats",
                                  "--resolution", "64x64", "--output", "frame.png")
            return json.loads(result.stdout)["draw_calls"]

        # "a" and "b" differ only in numbers.
        self.assertEqual([draw_calls(count, "cpu") for count in (60, 6000)], [2, 2])
        # Occlusion culling on the GPU draws in two phases.
        self.assertEqual([draw_calls(count, "gpu") for count in (60, 6000)], [2, 4])
