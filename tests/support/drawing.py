"""Scenes so simple that each pixel can be worked out by hand."""

import numpy as np

from support.program import ProgramTest

RED, GREEN, BLUE, YELLOW = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)
BLACK, WHITE, BACKGROUND = (0, 0, 0), (255, 255, 255), (32, 32, 32)
CORNERS = np.array([[RED, GREEN], [BLUE, YELLOW]])

# The frame's height spans y from -1 to 1 where z is 0.
CAMERA = {"position": [0, 0, 1], "target": [0, 0, 0], "fov": 90}

# For +X -X +Y -Y +Z -Z: where a cube's face looks, and where its image's right and top lie.
FACES = np.array([
    [(1, 0, 0), (0, 0, -1), (0, 1, 0)], [(-1, 0, 0), (0, 0, 1), (0, 1, 0)],
    [(0, 1, 0), (1, 0, 0), (0, 0, -1)], [(0, -1, 0), (1, 0, 0), (0, 0, 1)],
    [(0, 0, 1), (1, 0, 0), (0, 1, 0)], [(0, 0, -1), (-1, 0, 0), (0, 1, 0)]])


def unit(vectors):
    return np.asarray(vectors) / np.linalg.norm(vectors, axis=-1, keepdims=True)


def enlarge(pixels, times):
    return np.asarray(pixels).repeat(times, 0).repeat(times, 1)


def random_pixels(*shape, seed=0):
    return np.random.default_rng(seed).integers(0, 256, shape)


def quad(material, x=0, y=0, z=0, size=2, **more):
    """Of size 2, it is as high as CAMERA's frame at z = 0."""
    return {"shape": "quad", "material": material, "position": [x, y, z], "scale": size, **more}


def camera_facing(normal, distance):
    return {**CAMERA, "position": (np.asarray(normal) * distance).tolist()}


def rays(camera, side):
    """The direction through each pixel of a square frame. Straight up or down, +X is on the right."""
    forward = unit(np.subtract(camera["target"], camera["position"]))
    right = unit(np.cross(forward, (0, 1, 0))) if abs(forward[1]) < 1 else np.array([1, 0, 0])
    offsets = ((np.arange(side) + 0.5) / side * 2 - 1) * np.tan(np.radians(camera["fov"] / 2))
    return unit(forward + offsets[None, :, None] * right - offsets[:, None, None] * np.cross(right, forward))


def sky_color(direction):
    """A sky in which no two directions look alike."""
    return 127.5 + 120 * unit(direction)


def sky_faces(side=32):
    """By the OpenGL specification's table. The face called +Z lies ahead, along the world's -Z."""
    s, t = np.meshgrid(*[(np.arange(side) + 0.5) / side * 2 - 1] * 2)
    one = np.ones_like(s)
    table = (one, -t, -s), (-one, -t, s), (s, one, t), (s, -one, -t), (s, -t, one), (-s, -t, -one)
    return [np.rint(sky_color(np.dstack(face) * (1, 1, -1))) for face in table]


class DrawingTest(ProgramTest):
    def draw(self, materials, objects, *options, size=(64, 64), **scene):
        scene = {"camera": CAMERA, "materials": materials, "objects": objects, **scene}
        return self.frame(scene, *options, size=size)

    def swatches(self, materials, *options, size=(16, 16), **scene):
        """A picture of a quad for each material, side by side in one frame."""
        count, aspect = len(materials), size[0] / size[1]
        objects = [quad(str(i), (2 * i + 1 - count) * aspect, size=[2 * aspect, 2, 1]) for i in range(count)]
        frame = self.draw(dict(enumerate(materials)), objects, *options,
                          size=(size[0] * count, size[1]), **scene)
        return np.split(frame, count, axis=1)

    def flat_image(self, *color):
        return self.write_image("-".join(map(str, color)) + ".png", np.tile(color, (4, 4, 1)))

    def write_bytes(self, name, data):
        (self.dir / name).write_bytes(data)
        return name


class SkyTest(DrawingTest):
    def setUp(self):
        super().setUp()
        self.sky = self.write_image("strip.png", np.hstack(sky_faces()))
