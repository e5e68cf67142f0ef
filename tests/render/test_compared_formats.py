"""The driver reads the blocks that convert writes, and --compare format shows the same ones."""

import json

import numpy as np

from support.drawing import CAMERA, quad
from support.program import to_srgb
from support.shipping import ShippingTest, as_bytes, bumps, waves

GRAIN = np.clip(waves(64, 64) + np.random.default_rng(1).integers(-30, 30, (64, 64, 3)), 0, 255)


class ComparedFormats(ShippingTest):
    def on_a_quad(self, image, *options):
        """It fills the frame, texel for pixel."""
        scene = {"camera": CAMERA, "materials": {"m": {"texture": image, "filter": "nearest"}}, "objects": [quad("m")]}
        return self.frame(scene, *options)

    def test_the_driver_reads_our_blocks(self):
        self.write_image("in.png", GRAIN)
        self.assert_close(self.on_a_quad("in.png"), GRAIN)
        for effort in "fast", "best":
            self.convert("in.png", "a.ktx2", "--format", "bc7", "--effort", effort)
            self.assert_close(self.on_a_quad("a.ktx2"), self.pixels("a.ktx2")[..., :3])
            self.convert("in.png", "a.dds", "--format", "bc6h", "--effort", effort)
            self.assert_close(self.on_a_quad("a.dds"), to_srgb(self.floats("a.dds")[..., :3]), 1)

    def test_each_strip_shows_what_its_file_would(self):
        self.write_image("in.png", GRAIN)
        names = ["rgba8", "bc1", "bc7", "astc6x6"]
        for view in [], ["--filter", "trilinear", "--tiling", "3,3"]:
            compared = self.on_a_quad("in.png", *view, "--compare", "format=" + ",".join(names))
            for index, name in enumerate(names):
                self.convert("in.png", "a.ktx2", "--format", name)
                agree = np.abs(compared - self.on_a_quad("a.ktx2", *view)).max((0, 2)) <= 1
                self.assertEqual(list(agree[[0, 31, 32, 63]]), [index == n for n in range(4)], name)

    def test_the_figures_are_those_of_info_and_diff(self):
        self.write_image("in.png", as_bytes(bumps()))
        for subject, usage in (["in.png"], "color"), (["--shape", "sphere", "--texture", "none", "--normal-map", "in.png"], "normal"):
            said = self.mipwalk(*subject, "--compare", "FORMAT=rgba8,BC5,astc8x8", "--resolution", "16x16", "--output", "frame.png").stderr
            self.assertIn("rgba8: 21.3 KiB, lossless", said)
            for name in "bc5", "astc8x8":
                self.convert("in.png", "a.ktx2", "--format", name, "--usage", usage)
                score = json.loads(self.mipwalk("diff", "in.png", "a.ktx2", "--json").stdout)["psnr"]
                self.assertIn(f"{name}: {self.facts('a.ktx2', 'gpu_bytes')[0] / 1024:.1f} KiB, {score:.1f} dB", said)

    def test_it_is_a_key_of_compare_alone(self):
        self.write_image("in.png", GRAIN)
        self.refused("in.png", "--compare", "format=bc1,bc9", saying=["bc9", "bc7"])
        self.refused(self.write_scene({"materials": {"m": {"format": "bc1"}}, "objects": []}), "--output", "frame.png", saying=["format"])
