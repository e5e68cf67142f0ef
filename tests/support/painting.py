"""A terrain of five plain layers, seen from above in the real window, and ways to paint on it."""

import numpy as np

from support.terrain import TerrainTest, flat
from support.window import WindowTest

RED, GREEN, BLUE, YELLOW, WHITE = COLORS = [
    (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0), (255, 255, 255)]
# Straight down on 16 x 16 metres: 30 pixels a metre, about the middle of the window.
ABOVE = {"camera": {"position": [0, 8, 0], "target": [0, 0, 0], "fov": 90}}
SIZE = (640, 480)
HERE, THERE = (3.125, -2.125), (1.125, 2.125)  # x and z of two texels' centres
AWAY = (630, 470)


def pixel(x, z):
    return int(320 + 30 * x), int(240 + 30 * z)


def texel(x, z):
    """The row and column in a splat map of 64 x 64."""
    return int(32 + 4 * z), int(32 + 4 * x)


class PaintingTest(WindowTest, TerrainTest):
    def setUp(self):
        super().setUp()
        self.write_map()

    def write_map(self, **keys):
        splats = [np.full((64, 64, 4), (255, 0, 0, 0)), np.zeros((64, 64, 3))]
        self.write_terrain([(flat(*color), 4) for color in COLORS], splats, scene=ABOVE, **keys)

    def begin(self, *args, **options):
        """Painting, at full strength, with a brush 3.3 m wide."""
        self.open("map.json", *args, size=SIZE, **options)
        self.key("p", *["equal"] * 3, *["bracketright"] * 4)

    def dab(self, place, color):
        self.click(*pixel(*place))
        self.shows(place, color)

    def shows(self, place, color):
        self.wait_for_color(*pixel(*place), color, 3)

    def save(self):
        before = (self.dir / "splat0.png").read_bytes()
        self.key("ctrl+s")
        self.wait_for(lambda: (self.dir / "splat0.png").read_bytes() != before, "the save")

    def maps(self):
        return {name: data for name, data in self.files().items() if name != ".errors"}

    def asks(self):
        """The question darkens the frame."""
        self.wait_for(lambda: self.screen()[400, 500, 0] < 200, "the question")

    def asks_nothing(self):
        self.wait_for_color(500, 400, RED)

    def recovery_copies(self):
        return sorted((self.home / "state").glob("mipwalk/recovery/*/strokes"))

    def weights(self, place, name="splat0.png"):
        """The red, green and blue of a splat map."""
        return self.read_image(name, "RGB")[texel(*place)].tolist()
