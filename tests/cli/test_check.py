"""mipwalk check: a planted fault and a clean twin for each rule, and the cures as pasted."""

import json
import os
import subprocess

import numpy as np
from PIL import Image
from support.checking import BLOBS, SIDE, WIRES, CheckCase, cutout, encoded, normals, smooth_noise, stone
from support.program import IMAGES, linux_only, needs_images


def command_in(text):
    return next(line.strip() for line in text.splitlines() if line.startswith("    mipwalk "))


class CheckTest(CheckCase):
    def paste_view(self, finding):
        self.paste(finding["command"] + " --output shown.png --resolution 64x64")
        return self.read_image("shown.png", "RGB")

    def test_seam(self):
        self.assert_clean(self.write_image("clean.png", stone()), "--tiling-texture")
        ramp = np.linspace(-20, 20, SIDE)
        for axis, other, shade in (("u", "v", ramp[:, None]), ("v", "u", ramp[:, None, None])):
            self.write_image("seam.png", np.clip(stone() + shade, 0, 255))
            self.assert_clean("seam.png")
            finding = self.only("seam", "seam.png", "--tiling-texture")
            self.assertAlmostEqual(finding[f"step_{axis}"], 40, delta=4)
            self.assertLess(finding[f"step_{other}"], 10)
            self.assert_close(self.paste_view(finding),
                              self.frame("seam.png", "--shape", "floor", f"--wrap-{axis}", "mirror"))

    def test_a_pattern_whose_lines_fall_on_the_edge_has_no_seam(self):
        y, x = np.mgrid[:SIDE, :SIDE]
        self.assert_clean(self.write_image("a.png", (x // 32 + y // 32) % 2 * 255), "--tiling-texture")

    def test_alpha_fringe(self):
        self.assert_clean(self.write_image("clean.png", cutout(BLOBS)))
        for hidden in (0, 255):
            finding = self.only("alpha-fringe", self.write_image("halo.png", cutout(BLOBS, hidden)))
            self.assertGreater(finding["difference"], 70)
            self.assert_cures(finding, "halo-fixed.png")
        self.assert_clean("halo.png", "--usage", "data")

    def test_coverage_loss(self):
        self.assert_clean(self.write_image("clean.png", cutout(BLOBS)))
        finding = self.only("coverage-loss", self.write_image("wires.png", cutout(WIRES)))
        self.assertEqual((finding["coverage"], finding["level"], finding["level_coverage"]),
                         (0.125, 2, 0))
        self.assert_cures(finding, "wires-fixed.dds")
        self.assert_clean("wires.png", "--alpha-cutoff", 0.1)
        self.mipwalk("convert", "wires.png", "plain.ktx2")
        self.assert_cures(self.only("coverage-loss", "plain.ktx2"), "plain-fixed.ktx2")

    def test_coverage_survives_the_blocks_of_its_cure(self):
        lace = smooth_noise(9, grain=0.25) > 0.9
        self.write_image("lace.png", cutout(lace))
        for name, option in ("a.dds", "bc3"), ("b.dds", "bc7"), ("c.ktx2", "astc8x8"):
            self.convert("lace.png", name, "--format", option)
            self.assert_cures(self.findings(name)["coverage-loss"])
        for level in 1, 2, 3:
            alpha = self.pixels("a-fixed.dds", "--level", level)[..., 3]
            self.assertAlmostEqual((alpha >= 128).mean(), lace.mean(), delta=0.01)

    def test_smoke_is_no_cutout(self):
        alpha = np.clip(90 + 40 * smooth_noise(4, grain=0.4), 1, 200)
        self.assert_clean(self.write_image("smoke.png", np.dstack([stone(), alpha])))

    def test_normal_length(self):
        self.assert_clean(self.write_image("clean.png", encoded(normals())))
        finding = self.only("normal-length", self.write_image("short.png", encoded(0.7 * normals())))
        self.assertAlmostEqual(finding["mean_length"], 0.7, delta=0.01)
        for gamma in (2.2, 1 / 2.2):
            self.write_image("curved.png", 255 * (encoded(normals()) / 255) ** gamma)
            self.assertIn("gamma", self.only("normal-length", "curved.png")["message"])

    def test_a_blue_picture_is_no_normal_map_unless_said_to_be(self):
        self.write_image("water.png", (125, 130, 200) + 12 * smooth_noise(5)[..., None])
        self.assert_clean("water.png")
        self.only("normal-length", "water.png", "--usage", "normal")

    def test_a_cure_keeps_the_depth_and_the_block_format(self):
        halo = np.zeros((32, 32, 4))
        halo[8:24, 8:24] = 255
        self.write_image("halo.png", halo)
        for source, options, copy, kind in [
                ("a.dds", "--format bc7", "a-fixed.dds", "BC7"), ("b.ktx2", "--format astc4x4", "b-fixed.ktx2", "ASTC 4x4"),
                ("c.ktx2", "--format rgba16", "c-fixed.ktx2", "RGBA16"), ("d.dds", "--format rgba16f", "d-fixed.dds", "RGBA16F"),
                ("e.png", "--format rgba16 --swizzle rgb1", "e-fixed.png", "RGB16"),
                ("f.exr", "--format rgba16f --swizzle rgb1", "f-fixed.exr", "RGB16F"),
                ("g.dds", "--format bc7 --swizzle rgb1 --resize 30x30", "g-fixed.dds", "BC7")]:
            with self.subTest(source):
                self.mipwalk("convert", "halo.png", source, *options.split())
                [file] = json.loads(self.mipwalk("check", source, "--json", status=1).stdout)
                self.paste(file["findings"][0]["command"])
                self.mipwalk("check", copy)
                self.assertEqual(json.loads(self.mipwalk("info", copy, "--json").stdout)[0]["format"], kind)

    def test_the_cure_of_an_astc_file_is_a_ktx2_file(self):
        halo = np.zeros((32, 32, 4))
        halo[8:24, 8:24] = 255
        subprocess.run(["astcenc", "-cs", self.write_image("halo.png", halo), "a.astc", "4x4", "-fast"],
                       cwd=self.dir, check=True, capture_output=True)
        self.paste(self.only("alpha-fringe", "a.astc")["command"])
        self.assert_clean("a-fixed.ktx2")
        self.assertEqual(json.loads(self.mipwalk("info", "a-fixed.ktx2", "--json").stdout)[0]["format"], "ASTC 4x4")

    def test_normal_green(self):
        self.write_image("up.png", encoded(normals()))
        finding = self.only("normal-green", self.write_image("down.png", encoded(normals() * (1, -1, 1))))
        self.assertLess(finding["integrability"], -0.9)
        self.assert_close(self.read_image(self.assert_cures(finding)), self.read_image("up.png"), 1)
        self.assert_clean("down.png", "--green", "down")
        self.assertIn("points up", self.only("normal-green", "up.png", "--green", "down")["message"])
        for name in ("up", "down"):
            self.mipwalk("convert", f"{name}.png", f"{name}.dds", "--format", "bc5", "--usage", "normal")
        self.assert_clean("up.dds")
        self.assert_cures(self.only("normal-green", "down.dds"))

    def test_normal_green_is_quiet_when_unsure(self):
        random = np.dstack([0.3 * smooth_noise(6), 0.3 * smooth_noise(7), np.ones((SIDE, SIDE))])
        ridges = random[:, :1] * (0, 1, 1) + np.zeros_like(random)
        for vectors in (random, random * (1, -1, 1), ridges, ridges * (1, -1, 1)):
            unit = vectors / np.linalg.norm(vectors, axis=2, keepdims=True)
            self.assert_clean(self.write_image("unsure.png", encoded(unit)))

    def test_unused_alpha(self):
        pixels = cutout(np.ones((SIDE, SIDE), bool))
        self.assert_cures(self.only("unused-alpha", self.write_image("a.png", pixels)), "a-fixed.png")
        self.mipwalk("convert", "a.png", "b.dds", "--format", "bc3")
        self.assert_cures(self.only("unused-alpha", "b.dds"), "b-fixed.dds")
        self.write_image("empty.png", pixels * (1, 1, 1, 0))
        self.assert_cures(self.only("unused-alpha", "empty.png"), "empty-fixed.png")
        self.assert_close(self.read_image("empty-fixed.png"), self.read_image("a.png"))
        pixels[-1, -1, 3] = 254
        self.assert_clean(self.write_image("clean.png", pixels))

    def test_mip_mismatch(self):
        for seed in (1, 2):
            self.mipwalk("convert", self.write_image("in.png", stone(seed)), f"{seed}.dds")
        self.assert_clean("1.dds")
        fresh, old = ((self.dir / f"{seed}.dds").read_bytes() for seed in (1, 2))
        from_level_2 = sum(4 * (SIDE >> level) ** 2 for level in range(2, 8))
        (self.dir / "stale.dds").write_bytes(fresh[:-from_level_2] + old[-from_level_2:])
        finding = self.only("mip-mismatch", "stale.dds")
        self.assertEqual(finding["level"], 2)
        self.assert_cures(finding, "stale-fixed.dds")

    def test_mips_filtered_without_srgb_are_wrong_only_for_colour(self):
        self.write_image("checker.png", np.indices((SIDE, SIDE)).sum(0) % 2 * 255)
        self.mipwalk("convert", "checker.png", "data.dds", "--usage", "data")
        self.assert_clean("data.dds")
        finding = self.only("mip-mismatch", "data.dds", "--usage", "color")
        self.assertAlmostEqual(finding["difference"], 188 - 128, delta=1)
        self.assert_cures(finding, None, "--usage", "color")
        for name, options in ("a_albedo.ktx2", ["--format", "rgba16"]), ("a_specular.ktx2", []):
            self.mipwalk("convert", "checker.png", name, "--usage", "data", *options)
            self.assert_clean(name)

    def test_no_filter_or_format_of_ours_makes_a_mismatch(self):
        contrast = np.random.default_rng(8).integers(0, 2, (5, 8, 3)).repeat(12, 0).repeat(12, 1) * 255
        for pixels in (contrast, cutout(BLOBS), encoded(normals())):
            self.write_image("in.png", pixels)
            for options in (("--mip-filter", "kaiser", "--wrap", "clamp", "--format", "bc1"),
                            ("--mip-filter", "lanczos", "--format", "bc3"), ("--keep-coverage", 0.8)):
                self.mipwalk("convert", "in.png", "out.dds", *options)
                self.assertNotIn("mip-mismatch", self.findings("out.dds"), options)

    def test_one_cure_mends_all_of_a_cutouts_faults(self):
        self.mipwalk("convert", self.write_image("in.png", cutout(WIRES)), "a.dds", "--format", "bc1")
        findings = self.findings("a.dds")
        self.assertEqual(list(findings)[:2], ["alpha-fringe", "coverage-loss"])
        self.assert_cures(list(findings.values())[-1], "a-fixed.dds")

    def test_block_size(self):
        self.assert_clean(self.write_image("clean.png", stone()[:100, :36]))
        self.assert_clean(self.write_image("ramp.png", stone()[:1]))
        self.assert_clean(self.write_image("odd.png", stone()[:100, :37]))
        note = self.notes("odd.png")["block-size"]
        self.assertEqual((note["width"], note["height"]), (37, 100))
        self.assertIn("40 x 100", note["message"])
        self.assertNotIn("block-size", self.notes("odd.png", "--ignore", "seam", "--ignore", "block-size"))
        self.convert("odd.png", "odd.dds", "--format", "bc1")
        self.assert_cures(self.only("block-size", "odd.dds"))
        self.configure(compressed=True)
        self.assert_cures(self.only("block-size", "odd.png"))
        self.configure(compressed=False)
        self.assertNotIn("block-size", self.notes("odd.png"))

    def test_an_engine_s_heightmap_is_not_told_to_resize(self):
        self.assertEqual(self.notes(self.write_image("hills_height.png", stone()[:65, :65, 0])), {})
        self.assertIn("block-size", self.notes(self.write_image("wall.png", stone()[:65, :65])))
        self.configure(compressed=True)
        self.only("block-size", "hills_height.png")

    @linux_only("shell")
    def test_cures_survive_awkward_names(self):
        for stem in ("-dash", "it's 100%s $HOME é", "two.dots"):
            self.write_image(f"{stem}.PNG", cutout(BLOBS, 0))
            text = self.mipwalk("check", "--", f"{stem}.PNG", status=1).stdout
            self.assert_cures({"command": command_in(text)}, f"{stem}-fixed.png")

    @linux_only("shell")
    def test_cures_survive_names_that_a_terminal_cannot_show(self):
        for stem in ("two\nlines", "-tab\t'%s\\\x1b!", os.fsdecode(b"caf\xe9")):
            self.write_image(f"{stem}.png", cutout(BLOBS, 0))
            text = self.mipwalk("check", "--", f"{stem}.png", status=1).stdout
            [file] = json.loads(self.mipwalk("check", "--json", "--", f"{stem}.png", status=1).stdout)
            self.assertEqual(file["findings"][0]["command"], command_in(text))
            self.assert_cures(file["findings"][0], f"{stem}-fixed.png")

    def test_a_folder_with_a_bad_file_is_checked_to_the_end(self):
        (self.dir / "art" / "deep").mkdir(parents=True)
        (self.dir / "art" / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n broken")
        (self.dir / "art" / "notes.txt").write_text("no image")
        self.write_image("art/b.png", stone())
        self.write_image("art/deep/c.png", cutout(BLOBS, 0))
        result = self.mipwalk("check", "art", "--json", status=2)
        self.assertIn("art/a.png", result.stderr)
        self.assertEqual([(report["file"], len(report["findings"])) for report in json.loads(result.stdout)],
                         [("art/b.png", 0), ("art/deep/c.png", 1)])
        self.refused("check", saying=["file"])
        self.refused("check", "art", "--ignore", "seams", saying=["seam", "block-size"])

    @needs_images
    def test_real_materials_raise_no_alarm(self):
        materials = IMAGES / "materials"
        self.mipwalk("check", materials)
        self.mipwalk("check", "--tiling-texture", *materials.glob("rock_*"))

    @needs_images
    def test_faults_planted_in_real_materials(self):
        def load(name, mode):
            with Image.open(IMAGES / "materials" / name) as image:
                return np.array(image.convert(mode))

        self.only("seam", self.write_image("crop.png", load("rock_albedo.jpg", "RGB")[:512, :512]),
                  "--tiling-texture")
        leaves = load("leaves_oak_color.png", "RGBA")
        leaves[leaves[..., 3] == 0] = 0
        self.assert_cures(self.only("alpha-fringe", self.write_image("a.png", leaves)), "a-fixed.png")

        rock = load("rock_normal.jpg", "RGB")
        Image.fromarray(rock).save(self.dir / "up.jpg", quality=70)
        self.assert_clean("up.jpg", "--tiling-texture")
        rock[..., 1] = 255 - rock[..., 1]
        Image.fromarray(rock).save(self.dir / "down.jpg", quality=70)
        self.only("normal-green", "down.jpg")
