"""mipwalk check on models and scenes, whose materials say what each image is for."""

import numpy as np

from support.checking import BLOBS, SIDE, WIRES, CheckCase, cutout, encoded, normals, smooth_noise, stone
from support.gltf import CLAMP, LINEAR, MIRROR, SQUARE, UVS, Gltf, base_color
from support.program import MODELS, needs_models

TRILINEAR = 9987


class Models(CheckCase):
    def png(self, pixels):
        return (self.dir / self.write_image("scratch/in.png", pixels)).read_bytes()

    def model(self, image, material=None, uvs=UVS, name="a.glb", **sampler):
        gltf = Gltf()
        texture = gltf.texture(image, **{"minFilter": TRILINEAR, "magFilter": LINEAR, **sampler})
        gltf.node(gltf.primitive({**base_color(texture), **(material or {})}, TEXCOORD_0=uvs))
        return self.write(name, gltf.glb())

    def test_an_embedded_image_has_its_materials_alpha_mode_and_cutoff(self):
        for material, rules in [({}, None), ({"alphaMode": "MASK", "alphaCutoff": 0}, None),
                                ({"alphaMode": "BLEND"}, ["alpha-fringe"]),
                                ({"alphaMode": "MASK"}, ["alpha-fringe", "coverage-loss"]),
                                ({"alphaMode": "MASK", "alphaCutoff": 0.1}, ["alpha-fringe"])]:
            self.model(self.png(cutout(WIRES, 0)), material)
            self.assertEqual(self.rules("a.glb", "--alpha-cutoff", 0.9).get("a.glb#0"), rules, material)
        report = self.reports("a.glb")["a.glb#0"]
        self.assertEqual((report["role"], report["role_source"]), ("color", "model"))
        self.assertNotIn("command", report["findings"][0])

    def test_an_image_is_judged_for_each_of_its_uses(self):
        self.write_image("d/wires_mask.png", cutout(WIRES))
        self.model("wires_mask.png", {"alphaMode": "MASK", "alphaCutoff": 0.1}, name="d/a.glb")
        self.model("wires_mask.png", {"alphaMode": "MASK", "alphaCutoff": 0.3}, name="d/b.glb", wrapS=CLAMP)
        self.assertEqual(list(self.reports("d")), ["d/wires_mask.png"])
        self.assertEqual(self.rules("d/a.glb"), {})
        reports = self.reports("d", "--models")
        self.assertEqual(list(reports), ["d/wires_mask.png", "d/a.glb", "d/b.glb"])
        [finding] = reports["d/wires_mask.png"]["findings"]
        self.assertIn("--keep-coverage 0.3 --wrap-u clamp", finding["command"])
        self.paste(finding["command"])
        self.assertEqual(self.rules(self.model("d/wires_mask-fixed.dds", {"alphaMode": "MASK", "alphaCutoff": 0.3})), {})

    def test_a_seam_needs_uvs_and_a_sampler_that_repeat(self):
        image = self.png(np.clip(stone() + np.linspace(-20, 20, SIDE)[:, None], 0, 255))
        for uvs, sampler, options, shows in [
                (UVS * 3, {}, [], True), (UVS, {}, [], False), (UVS * (1, 3), {}, [], False), (UVS + 4, {}, [], False),
                (UVS * 3, {"wrapS": MIRROR}, [], False), (UVS, {}, ["--tiling-texture"], True),
                (UVS, {"wrapS": CLAMP}, ["--tiling-texture"], False)]:
            self.assertEqual(self.rules(self.model(image, uvs=uvs, **sampler), *options), {"a.glb#0": ["seam"]} if shows else {})

    def test_no_mips_unless_the_sampler_wants_none(self):
        self.convert(self.write_image("in.png", stone()), "a.ktx2", "--max-levels", 1)
        self.assertEqual(self.rules(self.model("a.ktx2")), {"a.ktx2": ["no-mips"]})
        self.assertEqual(self.rules(self.model("a.ktx2", minFilter=LINEAR)), {})

    def test_slots_contradicted_and_a_guide_in_a_packed_map(self):
        gltf = Gltf()
        packed = np.dstack([np.clip(200 + 20 * smooth_noise(2), 0, 255), stone()[..., 0], 0 * BLOBS])
        red_inverted, orm, picture = (gltf.texture(self.png(pixels)) for pixels in (encoded(normals() * (-1, 1, 1)), packed, stone()))
        gltf.node(gltf.primitive({"normalTexture": {"index": red_inverted}, "occlusionTexture": {"index": orm},
                                  "pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": orm}}}),
                  gltf.primitive({"normalTexture": {"index": picture}}))
        reports = self.reports(self.write("a.gltf", gltf.text()))
        self.assertEqual(self.rules("a.gltf"), {"a.gltf#0": ["normal-green"], "a.gltf#2": ["role-mismatch"]})
        self.assertEqual((reports["a.gltf#0"]["findings"][0]["channel"], reports["a.gltf#1"]["role"]), (0, "packed"))

    def test_a_missing_texture_is_a_finding_and_a_broken_one_an_error(self):
        gltf = Gltf()
        coat = {"KHR_materials_clearcoat": {"clearcoatTexture": {"index": gltf.texture("coat.png")}}}
        gltf.texture("unused.png")
        gltf.node(gltf.primitive({**base_color(gltf.texture("maps/a%20b.png")), "name": "hull", "extensions": coat}))
        findings = self.report(self.write("m/a.glb", gltf.glb()))["findings"]
        self.assertEqual([(one["rule"], one["subject"]) for one in findings],
                         [("missing-texture", "maps/a b.png"), ("missing-texture", "coat.png")])
        self.assertIn('texture of "hull"', findings[0]["message"])
        self.write("m/maps/A B.PNG", self.png(stone()))
        self.write("m/coat.png", b"broken")
        self.assertIn("m/coat.png", self.mipwalk("check", "m/a.glb", status=2).stderr)

    def test_an_obj_and_what_only_looks_like_one(self):
        self.write("d/a.mtl", b"newmtl a\nmap_Kd lost.png\nbump gone.png\nnewmtl other\nmap_Kd unused.png\n")
        for name in "d/a.obj", "d/notes.txt":
            self.write(name, b"mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n")
        self.assertEqual(self.rules("d", "--models"), {"d/a.obj": ["missing-texture"] * 2})

    def test_texel_density(self):
        for scale, ratio in (0.5, None), (0.125, 8):
            gltf = Gltf()
            texture = gltf.texture(self.png(stone()))
            gltf.node(gltf.primitive({**base_color(texture), "name": "wall"}))
            gltf.node(gltf.primitive({**base_color(texture), "name": "sign"}, POSITION=SQUARE, TEXCOORD_0=UVS), scale=[scale] * 3)
            note = self.notes(self.write("a.glb", gltf.glb())).get("texel-density", {})
            self.assertEqual(note.get("ratio"), ratio)
        self.assertEqual((note["least"], note["most"]), (SIDE / 2, SIDE * 4))

    def test_a_terrain(self):
        self.write_image("weights.png", cutout(WIRES, 0))
        self.write_image("ground.png", np.clip(stone() + np.linspace(-20, 20, SIDE)[:, None], 0, 255))
        scene = self.write_scene({"terrain": {"layers": [{"texture": "ground.png"}], "splat": ["weights.png"], "heightmap": "h.png"}})
        self.assertEqual(self.rules(scene), {scene: ["missing-texture"], "ground.png": ["seam"]})
        self.assertEqual(self.reports(scene)["weights.png"]["role"], "splat")

    @needs_models
    def test_public_models_are_read_whole(self):
        reports = self.reports("--models", *(MODELS / name for name in ("WaterBottle", "AvocadoUASTC", "WaterBottleWebP")))
        self.assertEqual([file for file, report in reports.items() if report["findings"]], [])
        self.assertEqual({report["role"] for report in reports.values()}, {None, "color", "normal", "packed", "emissive"})
