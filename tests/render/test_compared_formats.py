"""The driver reads the blocks that convert writes, and --compare format shows the same ones."""

import json

import numpy as np

from support.program import to_srgb
from support.shipping import ShippingTest, as_bytes, bumps, waves

# A quad that fills a square frame, texel for pixel.
FLAT = "--shape", "quad", "--filter", "nearest", "--camera-position", "0,0,0.8660254", "--camera-target", "0,0,0"
GRAIN = np.clip(waves(64, 64) + np.random.default_rng(1).integers(-30, 30, (64, 64, 3)), 0, 255)


class ComparedFormats(ShippingTest):
    def test_the_driver_reads_our_blocks(self):
        self.write_image("in.png", GRAIN)
        self.assert_close(self.frame("in.png", *FLAT), GRAIN)
        for effort in "fast", "best":
            self.convert("in.png", "a.ktx2", "--format", "bc7", "--effort", effort)
            self.assert_close(self.frame("a.ktx2", *FLAT), self.pixels("a.ktx2")[..., :3])
            self.convert("in.png", "a.dds", "--format", "bc6h", "--effort", effort)
            self.assert_close(self.frame("a.dds", *FLAT, "--tone-map", "none"), to_srgb(self.floats("a.dds")[..., :3]), 1)

    def test_each_strip_shows_what_its_file_would(self):
        self.write_image("in.png", GRAIN)
        names = ["rgba8", "bc1", "bc7", "astc6x6"]
        for index, name in enumerate(names):
            self.convert("in.png", "a.ktx2", "--format", name)
            for camera in [], ["--camera-position", "0,0,3"]:
                strip = np.s_[:, 16 * index:16 * index + 16]
                self.assert_close(self.frame("in.png", *FLAT[:2], *FLAT[4:], *camera, "--compare", "format=" + ",".join(names))[strip],
                                  self.frame("a.ktx2", *FLAT[:2], *FLAT[4:], *camera)[strip])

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
