"""What holds for a model of any format: placing, lost textures, memory and the order of triangles."""

import json

import numpy as np

from support import gltf as g
from support.drawing import BACKGROUND, BLUE, CAMERA, CORNERS, GREEN, RED, WHITE, enlarge, random_pixels
from support.gltf import SQUARE, Gltf
from support.models import TEXTURED, UPRIGHT, ModelTest
from support.program import to_srgb


class AnyModel(ModelTest):
    def test_a_given_image_or_material_lies_upright_on_either_format(self):
        self.write_image("other.png", CORNERS[::-1])
        for model, origin in (self.gltf(), "top-left"), (self.obj(), "bottom-left"):
            with self.subTest(model=model):
                frame = self.frame("other.png", "--mesh", model, "--filter", "nearest",
                                   "--camera-position", "0,0,3", "--camera-target", "0,0,0")
                self.assert_close(frame[16::32, 16::32], CORNERS[::-1])
                materials = {"m": {"texture": "other.png", "filter": "nearest", "uv_origin": origin}}
                self.assert_close(self.draw(materials, [{"mesh": model, "material": "m"}])[16::32, 16::32], CORNERS[::-1])

    def test_it_stays_at_its_own_coordinates_and_is_framed_whatever_its_size(self):
        for size in 1e-4, 1, 1e5:
            with self.subTest(size=size):
                model = self.gltf(node={"translation": [10 * size, 0, 0], "scale": [size] * 3})
                result = self.mipwalk(model, "--shading", "simple", "--stats", "--resolution", "64x64", "--output", "frame.png")
                self.assert_close(np.divide(json.loads(result.stdout)["camera"]["target"], size), (10, 0, 0), 1e-3)
                frame = self.read_image("frame.png", "RGB")
                self.assert_close(frame[[24, 24, 40], [24, 40, 24]], [RED, GREEN, BLUE])
                self.assert_close(frame[[0, -1]], BACKGROUND)

    def test_the_content_decides_the_format(self):
        (self.dir / self.gltf()).rename(self.dir / "misnamed.obj")
        self.assert_close(self.show("misnamed.obj"), enlarge(CORNERS, 8))


class LostTextures(ModelTest):
    def test_the_model_is_drawn_with_a_plain_stand_in_and_the_status_is_2(self):
        self.write_bytes("broken.png", (self.dir / "corners.png").read_bytes()[:40])
        for lost in "gone.png", "broken.png":
            for slot, expected in ("map_Kd", WHITE), ("norm", UPRIGHT), ("map_d", UPRIGHT):
                with self.subTest(lost=lost, slot=slot):
                    scene = self.write_scene({"camera": CAMERA, "objects": [{"mesh": self.obj(f"map_Kd corners.png\n{slot} {lost}")}]})
                    self.refused(scene, "--filter", "nearest", "--resolution", "16x16", "--output", f"{slot}.png", saying=[lost])
                    self.assert_close(self.read_image(f"{slot}.png", "RGB"), expected)
                    (self.dir / f"{slot}.png").unlink()

    def test_embedded_images_and_maps_that_are_not_drawn_are_named_too(self):
        model = self.begin()
        model.node(model.primitive({**TEXTURED, "normalTexture": {"index": model.texture(b"no image")},
                                    "occlusionTexture": {"index": model.texture("ao.png")}}))
        self.assertRegex(self.warnings(model, status=2), r"^.*model.glb#1: not an image.*\n.*ao.png: .*\n$")

    def test_an_image_that_the_user_names_is_still_required(self):
        self.refused(self.gltf(), "--texture", "gone.png", "--output", "frame.png", saying=["gone.png"])
        self.assertFalse((self.dir / "frame.png").exists())


class Budget(ModelTest):
    def model_of(self, sides):
        """The first texture is in front."""
        model = Gltf()
        for i, side in enumerate(sides):
            image = self.write_image(f"{i}.png", np.resize(random_pixels(4, side, 3, seed=i), (side, side, 3)))
            model.node(model.primitive(g.base_color(model.texture(image, minFilter=9984))), translation=[0, 0, -i])
        return self.write_scene({"camera": CAMERA, "objects": [{"mesh": self.save(model)}]})

    def test_textures_share_the_budget(self):
        result = self.mipwalk(self.model_of([512] * 8), "--max-memory", 8, "--output", "frame.png")
        self.assertRegex(result.stderr, "8 images are shown smaller.*; --max-memory")

    def test_a_large_one_gets_what_small_ones_leave(self):
        scene = self.model_of([512] + [8] * 7)
        result = self.mipwalk(scene, "--max-memory", 8, "--resolution", "512x512", "--output", "frame.png")
        self.assertEqual(result.stderr, "")
        self.assert_close(self.read_image("frame.png"), self.read_image("0.png"))


class LargeMeshes(ModelTest):
    def test_dropping_triangles_on_the_cpu_changes_no_pixel(self):
        random = np.random.default_rng(0)
        sizes = 10 ** random.uniform(-2.7, -0.7, (20000, 1, 1))
        corners = (random.uniform(-1, 1, (20000, 1, 3)) + sizes * random.uniform(-1, 1, (20000, 3, 3))).reshape(-1, 3)
        model = Gltf()
        model.node(model.primitive(None, None, POSITION=corners + (0, 0, 30), COLOR_0=random.random((60000, 3))))
        placed = {"mesh": self.save(model), "position": [0, 0, -30]}
        mirror = {"shape": "plane", "material": "mirror", "position": [0, -1.2, 0], "scale": 9}
        objects = [{"shape": "cube", "scale": 0.3}, placed, {**placed, "scale": [-1, 0.5, 1], "position": [2, 0, -30]}, mirror]
        outside = {**CAMERA, "position": [1, 0.3, 3]}
        for camera, options in ((CAMERA, []), (outside, []), (outside, ["--cull", "front"]), (outside, ["--cull", "none"]),
                                (outside, ["--msaa", 4])):
            with self.subTest(camera=camera, options=options):
                sieved, whole = (self.draw({"mirror": {"mirror": True}}, objects, *options, "--culling", culling,
                                           camera=camera, size=(161, 120)) for culling in ("cpu", "off"))
                self.assertGreater(len(np.unique(whole.reshape(-1, 3), axis=0)), 1000)
                self.assert_close(sieved, whole)


class BlendedTriangles(ModelTest):
    COLORS = np.array([(1, 0, 0, 0.5), (0, 1, 0, 0.5), (0, 0, 1, 0.5)])  # at z = 0.2, 0 and -0.2

    def cards(self, order):
        model = Gltf()
        corners = np.vstack([SQUARE * 2 + (0, 0, 0.2 - 0.2 * i) for i in order])
        model.node(model.primitive({"alphaMode": "BLEND", "doubleSided": True}, np.add.outer([0, 4, 8], g.HALVES),
                                   POSITION=corners, COLOR_0=self.COLORS[list(order)].repeat(4, 0)))
        return self.save(model)

    def test_they_draw_far_to_near_in_any_order_from_any_side(self):
        red_first, blue_first = to_srgb((0.5, 0.25, 0.125)), to_srgb((0.125, 0.25, 0.5))
        for order in (0, 1, 2), (1, 2, 0):
            for keys, expected in (({}, red_first), ({"rotation": [0, 160, 0]}, blue_first), ({"scale": [1, 1, -1]}, blue_first)):
                with self.subTest(order=order, keys=keys):
                    frame = self.draw({}, [{"mesh": self.cards(order), **keys}], size=(16, 16), background="#000000")
                    self.assert_close(frame[4:12, 4:12], expected, 2)

    def test_the_order_follows_a_model_that_turns(self):
        scene = {"camera": CAMERA, "background": "#000000", "objects": [{"mesh": self.cards((0, 1, 2)), "spin": [0, 180, 0]}]}
        self.assert_close(self.frame(scene, "--frames", 61, size=(16, 16))[8, 8], to_srgb((0.125, 0.25, 0.5)), 2)

    def test_each_copy_has_its_own_order_whichever_way_objects_are_culled(self):
        model = self.cards((1, 0, 2))
        objects = [{"shape": "cube", "position": [0, 9, 0]}, {"mesh": model, "position": [-0.5, 0, 0], "scale": 0.2},
                   {"mesh": model, "position": [0.5, 0, 0], "scale": [0.2, 0.2, -0.2]}]
        objects += [{"mesh": model, "position": [0, 50, -i]} for i in range(2100)]
        for culling in "cpu", "gpu", "off":
            frame = self.draw({}, objects, "--culling", culling, size=(16, 16), background="#000000")
            self.assert_close(frame[8, [4, 12]], to_srgb([(0.5, 0.25, 0.125), (0.125, 0.25, 0.5)]), 2)

    def test_a_near_cut_out_card_hides_a_far_one_that_follows_it(self):
        self.write_image("cards.png", [[(*RED, 255), (*RED, 0), (*BLUE, 255), (*BLUE, 255)]])
        text = ("v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv -2 -2 -0.5\nv 2 -2 -0.5\nv 2 2 -0.5\nv -2 2 -0.5\n"
                "vt 0 0\nvt 0.5 0\nvt 1 0\nf 1/1 2/2 3/2 4/1\nf 5/2 6/3 7/3 8/2\n")
        self.assert_close(self.show(self.obj("map_Kd cards.png", text=text), "--filter", "nearest"), np.repeat([RED, BLUE], 8, 0))
