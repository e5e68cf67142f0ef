"""--view image, and the stored values that --explain gives in every view."""

import json
import struct

import numpy as np
from PIL import Image

from support import colors, exr, formats
from support.drawing import (
    BACKGROUND,
    BLUE,
    CORNERS,
    GREEN,
    RED,
    enlarge,
    quad,
    random_pixels,
)
from support.models import ModelTest
from support.program import to_linear, to_srgb

MAGENTA, CYAN = (255, 0, 255), (0, 255, 255)


def rgba(color, side):
    return bytes([*color, 255]) * side * side


class ImageViewTest(ModelTest):
    def view(self, name, *options, size=(16, 16)):
        return self.frame(name, "--view", "image", *options, size=size)

    def explain(self, name, x, y, *options, view="image", size=(16, 16)):
        return json.loads(self.mipwalk(name, "--view", view, "--resolution", f"{size[0]}x{size[1]}",
                                       "--explain", f"{x},{y}", *options).stdout)

    def mips(self):
        """Each level has a colour of its own."""
        levels = rgba(RED, 4) + rgba(GREEN, 2) + rgba(BLUE, 1)
        return self.write_bytes("mips.dds", formats.dds(4, 4, levels, levels=3))

    def floats(self, side=4):
        planes = {name: np.full((side, side), value, "f4") for name, value in zip("RGB", (0.25, 1000.5, -3))}
        planes["R"][1, 2], planes["G"][side - 1, 0] = np.nan, np.inf
        return self.write_bytes("floats.exr", exr.file(planes))

    def test_texels_are_whole_pixels_with_their_own_numbers(self):
        pixels = random_pixels(8, 16, 3)
        name = self.write_image("a.png", pixels)
        self.assert_close(self.view(name, size=(16, 8)), pixels, 1)
        frame = self.view(name, size=(56, 24))  # 3.5 would fit across
        self.assert_close(frame[:, 4:52], enlarge(pixels, 3), 1)
        self.assert_close(frame[:, [3, 52]], BACKGROUND)

    def test_data_and_16_bits_show_as_their_numbers_too(self):
        ramp = np.arange(256).reshape(16, 16)
        Image.fromarray((257 * ramp).astype("u2")).save(self.dir / "deep.png")
        self.write_image("data.png", ramp)
        for options in ["deep.png"], ["data.png", "--usage", "data"]:
            self.assert_close(self.view(*options), ramp[..., None], 1)

    def test_each_channel_and_the_colour_that_alpha_hides(self):
        pixels = random_pixels(16, 16, 4)
        pixels[:8, :, 3] = 0
        name = self.write_image("a.png", pixels)
        self.assert_close(self.view(name, "--channel", "rgb"), pixels[..., :3], 1)
        for index, channel in enumerate("rgba"):
            self.assert_close(self.view(name, "--channel", channel), pixels[..., index, None], 1)

    def test_alpha_blends_over_each_backdrop_in_linear_light(self):
        name = self.flat_image(200, 100, 0, 128)
        alpha = 128 / 255
        for backdrop, grey in ("black", 0), ("white", 1):
            self.assert_close(self.view(name, "--backdrop", backdrop),
                              to_srgb(to_linear([200, 100, 0]) * alpha + grey * (1 - alpha)), 1.5)
        frame = self.view(self.flat_image(9, 9, 9, 0))
        self.assertEqual(sorted({frame[0, 0, 0], frame[0, 8, 0]}), [124, 170])

    def test_a_shrunk_image_averages_its_light_and_never_shows_a_mip_of_the_file(self):
        self.assert_close(self.view(self.write_image("a.png", np.indices((128, 128)).sum(0) % 2 * 255)), 188, 2)
        self.assert_close(self.view(self.mips(), size=(1, 1)), RED)

    def test_levels_one_at_a_time_and_all_at_once(self):
        for level, color in enumerate([RED, GREEN, BLUE]):
            self.assert_close(self.view(self.mips(), "--level", level), color)
        frame = self.view("mips.dds", "--unfold", "levels", size=(98, 64))
        self.assert_close([frame[32, 32], frame[16, 80], frame[40, 72]], [RED, GREEN, BLUE])
        self.refused("mips.dds", "--view", "image", "--level", 3, "--output", "a.png", saying=["no level 3"])
        self.refused("mips.dds", "--level", 1, "--output", "a.png", saying=["--view image"])

    def test_a_cube_map_unfolds_into_the_cross_that_it_was_made_from(self):
        cross = random_pixels(12, 16, 3)
        for rows in slice(0, 4), slice(8, 12):
            cross[rows, :4] = cross[rows, 8:] = BACKGROUND
        self.mipwalk("convert", self.write_image("cross.png", cross), "cube.dds", "--cube")
        self.assert_close(self.view("cube.dds", "--unfold", "faces", size=(16, 12)), cross, 1)
        self.assert_close(self.view("cube.dds", "--face", 2, size=(4, 4)), cross[:4, 4:8], 1)

    def test_layers_and_the_smaller_levels_of_a_volume(self):
        array = self.write_bytes("array.ktx2", formats.ktx2(2, 2, [rgba(RED, 2) + rgba(GREEN, 2)], layers=2))
        self.assert_close(self.view(array, "--layer", 1), GREEN)
        self.assert_close(self.view(array, "--unfold", "layers", size=(66, 32))[16, [16, 50]], [RED, GREEN])
        volume = formats.ktx2(2, 2, [rgba(RED, 2) + rgba(GREEN, 2), rgba(BLUE, 1)], depth=2)
        self.assert_close(self.view(self.write_bytes("volume.ktx2", volume), "--level", 1, "--layer", 1), BLUE)

    def test_one_nan_stands_out_however_small_it_is_drawn(self):
        frame = self.view(self.floats())
        self.assert_close([frame[6, 10], frame[14, 2], frame[0, 0]], [MAGENTA, CYAN, (137, 255, 0)], 1)
        frame = self.view(self.floats(1024), size=(64, 64))
        for color in MAGENTA, CYAN:
            self.assertIn((frame == color).all(axis=2).sum(), range(36, 150))

    def test_a_model_shows_any_of_its_images(self):
        model = self.gltf()
        self.assert_close(self.view(model), enlarge(CORNERS, 8), 1)
        options = "--normal-map", self.flat_image(120, 130, 250), "--inspect", "./120-130-250.png"
        self.assert_close(self.view(model, *options), (120, 130, 250), 1)
        self.assertIn("none of the scene's", self.mipwalk(model, "--inspect", "no.png", "--output", "a.png").stderr)

    def test_a_scene_shows_its_first_texture_whatever_comes_before_it(self):
        materials = {"plain": {"wrap": "mirror", "mip_filter": "kaiser"}, "it": {"texture": "corners.png"}}
        frame = self.draw(materials, [quad("plain"), quad("it")], "--view", "image", size=(16, 16))
        self.assert_close(frame, enlarge(CORNERS, 8), 1)

    def test_a_flat_view_passes_over_a_lost_texture(self):
        self.write_bytes("m.mtl", b"newmtl a\nmap_Kd lost.png\nnewmtl b\nmap_Kd " + self.flat_image(*GREEN).encode())
        faces = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\nusemtl b\nf 1/1 3/1 2/1\n"
        model = self.write_bytes("m.obj", f"mtllib m.mtl\n{faces}".encode())
        self.mipwalk(model, "--view", "tiled", "--resolution", "16x16", "--output", "frame.png", status=2)
        self.assert_close(self.read_image("frame.png", "RGB"), GREEN)

    def test_the_value_is_the_stored_one_in_every_view(self):
        pixels = random_pixels(4, 4, 4)
        pixels[..., 3] = np.where(np.indices((4, 4)).sum(0) % 2, 0, 255)  # the viewer pads these
        name = self.write_image("a.png", pixels)
        for view, options in ("image", []), ("levels", []), ("tiled", []), ("r", ["--shape", "quad"]):
            for x, y in (20, 25), (31, 33):
                with self.subTest(view):
                    report = self.explain(name, x, y, *options, view=view, size=(64, 64))
                    self.assertEqual(report["value"], pixels[tuple(report["texel"][::-1])].tolist())
                    shown = self.frame(name, "--view", view, "--filter", "nearest", *options)[y, x]
                    if report["value"][3]:
                        self.assert_close(shown[0], report["value"][0], 1)
        self.assertEqual(self.explain(name, 9, 6)["texel"], [2, 1])
        self.assertEqual(self.explain(name, 1, 8, size=(32, 16)), {"pixel": [1, 8], "texture": None})

    def test_values_of_16_bits_floats_signed_blocks_and_profiled_files(self):
        Image.fromarray(np.full((4, 4), 54321, "u2")).save(self.dir / "deep.png")
        self.assertEqual(self.explain("deep.png", 0, 0)["value"], [54321, 54321, 54321, 65535])
        for place, value in ((0, 0), [0.25, 1000.5, -3, 1]), ((9, 5), ["NaN", 1000.5, -3, 1]), ((0, 15), [0.25, "inf", -3, 1]):
            self.assertEqual(self.explain(self.floats(), *place)["value"], value)
        block = struct.pack("<2b6x", -127, -127) + struct.pack("<2b6x", 0, 0)
        self.assertEqual(self.explain(self.write_bytes("s.dds", formats.dds(4, 4, block, dxgi=84)), 0, 0)["value"],
                         [-1, 0, 0, 1])
        Image.new("RGB", (4, 4), colors.ADOBE_GREEN).save(
            self.dir / "wide.png", icc_profile=(colors.COLORD / "AdobeRGB1998.icc").read_bytes())
        self.assertEqual(self.explain("wide.png", 0, 0)["value"], [*colors.ADOBE_GREEN, 255])
        self.assert_close(self.view("wide.png"), colors.TRUE_GREEN, 2)

    def test_values_of_levels_slots_borders_and_compared_formats(self):
        report = self.explain(self.mips(), 15, 0, "--level", 1)
        self.assertEqual([report[key] for key in ("texel", "level", "value")], [[1, 0], 1, [*GREEN, 255]])
        slots = self.explain("--material", 8, 8, "--orm-map", self.flat_image(10, 20, 30), view="color")["slots"]
        self.assertEqual([slot["value"] for slot in slots.values()], 3 * [[10, 20, 30, 255]])
        self.assertIsNone(self.explain("corners.png", 1, 1, "--wrap", "border", view="tiled")["value"])
        values = [self.explain(self.flat_image(10, 20, 30), x, 8, "--compare", "format=rgba8,r8")["value"] for x in (2, 14)]
        self.assertEqual([values[0], values[1][0]], [[10, 20, 30, 255], 10])
        self.assertNotEqual(values[1][1], 20)

    def test_a_format_that_changes_the_border_colour_says_so(self):
        """And the border is then what the warning says."""
        files = {"only the red": (formats.dds(4, 4, bytes(8), dxgi=80), (255, 255, 255)),
                 "loses its blue": (formats.dds(4, 4, bytes(16), dxgi=83), (255, 0, 0)),
                 "alpha is 1": (formats.ktx2(4, 4, [bytes(8)], vulkan=132), MAGENTA)}
        options = "--view", "tiled", "--wrap", "border", "--resolution", "24x24", "--output", "frame.png"
        for words, (data, border) in files.items():
            name = self.write_bytes("blocks", data)
            self.assertIn(words, self.mipwalk(name, *options, "--border-color", "#ff00ff80").stderr)
            self.assertNotIn("border", self.mipwalk(name, *options, "--border-color", "#000000").stderr)
            self.mipwalk(name, *options, "--border-color", "#ff00ff80")
            self.assert_close(self.read_image("frame.png", "RGB")[1, 1], border, 1)
        self.assertEqual(self.mipwalk("corners.png", *options, "--border-color", "#ff00ff80").stderr, "")
