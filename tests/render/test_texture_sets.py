"""`--material` draws what the same maps give when each is named by its option."""

import numpy as np

from support.drawing import DrawingTest, random_pixels, unit
from support.program import MODELS, needs_models

BALL = "--shape", "sphere", "--shading", "pbr"


def waves(green=1):
    """The normals of a real surface, which tell which way their green points."""
    x, y = np.meshgrid(*[np.arange(64) * np.pi / 8] * 2)
    right, down = 0.5 * np.cos(x) * np.sin(y), 0.5 * np.sin(x) * np.cos(y)
    return np.rint(127.5 + 127.5 * unit(np.dstack([-right, green * down, np.ones_like(x)])))


class Sets(DrawingTest):
    def setUp(self):
        super().setUp()
        self.color, self.packed = random_pixels(8, 8, 3, seed=1), random_pixels(16, 32, 3, seed=2)
        self.expected = self.frame(*BALL, "--texture", self.write_image("c.png", self.color), "--orm-map",
                                   self.write_image("p.png", self.packed), "--normal-map", self.write_image("n.png", waves()))

    def folder(self, name, files):
        (self.dir / name).mkdir()
        for file, pixels in files.items():
            self.write_image(f"{name}/{file}", pixels)
        return name

    def test_each_maker_s_files_give_the_same_ball(self):
        occlusion, roughness, metal = np.moveaxis(self.packed, -1, 0)
        zero = np.zeros_like(metal)
        makers = {
            "Poly Haven": {"a_diff_1k.png": self.color, "a_nor_gl_1k.png": waves(), "a_arm_1k.png": self.packed},
            "ambientCG": {"A01_1K-PNG_Color.png": self.color, "A01_1K-PNG_NormalDX.png": waves(-1), "A01.png": zero,
                          "A01_1K-PNG_Roughness.png": roughness, "A01_1K-PNG_Metalness.png": metal,
                          "A01_1K-PNG_AmbientOcclusion.png": occlusion},
            "Unity": {"a_BaseMap.png": self.color, "a_Normal.png": waves(),
                      "a_MaskMap.png": np.dstack([metal, occlusion, zero, 255 - roughness])},
            "Unreal": {"T_A_BC.TGA": self.color, "T_A_N.png": waves(-1), "T_A_RMA.png": np.dstack([roughness, metal, occlusion])},
            "glänzend": {"é albedo.png": self.color, "é normal.png": waves(), "é gloss.png": 255 - roughness,
                         "é metal.png": metal, "é ao.png": occlusion},
        }
        for maker, files in makers.items():
            with self.subTest(maker=maker):
                self.assert_close(self.frame("--material", self.folder(maker, files)), self.expected, 5)

    def test_a_name_or_an_option_wins_over_the_content(self):
        def normals(files, *options):
            return self.frame("--material", self.folder(f"{len(options)}", files), "--view", "normals", *options)

        flipped = self.frame(*BALL, "--normal-map", "n.png", "--normal-green", "down", "--view", "normals")
        self.assert_close(normals({"a_nor_gl.png": waves(-1)}), flipped, 2)
        self.assert_close(normals({"a_nor.png": waves(-1)}, "--normal-green", "up"), flipped, 2)

    def test_it_says_where_each_file_went(self):
        self.folder("s", {"a_col.png": self.color, "a_n.png": waves(-1), "a_orm.png": self.packed, "a_disp.png": self.color,
                          "a_wetness.png": self.color, "a_preview.png": self.color})
        self.assertEqual(self.mipwalk("--material", "s", "--explain", "0,0").stderr.splitlines(), [
            "mipwalk: a: texture       s/a_col.png",
            "mipwalk: a: normal_map    s/a_n.png, green down by its content",
            "mipwalk: a: metallic_map  s/a_orm.png, blue",
            "mipwalk: a: roughness_map s/a_orm.png, green",
            "mipwalk: a: occlusion_map s/a_orm.png, red",
            "mipwalk: s/a_disp.png: left out, since another file gives the bumps",
            "mipwalk: s/a_preview.png: left out, as a preview",
            "mipwalk: warning: s/a_wetness.png: left out, since its name fits no slot"])

    def test_a_bad_map_is_named_and_the_rest_is_shown(self):
        self.folder("s", {"a_col.png": self.color, "a_n.png": waves(), "a_orm.png": self.packed})
        self.write_bytes("s/a_emissive.png", b"not an image")
        result = self.mipwalk("--material", "s", "--resolution", "64x64", "--output", "frame.png", status=2)
        self.assertIn("a_emissive.png", result.stderr)
        self.assert_close(self.read_image("frame.png", "RGB"), self.expected, 3)

    def test_a_bad_roughness_map_does_not_cost_the_normal_map_that_widens_it(self):
        self.folder("s", {"a_n.png": waves()})
        self.write_bytes("s/a_rough.png", b"not an image")
        errors = self.mipwalk("--material", "s", "--roughness-mips", "normal-aware", "--explain", "0,0", status=2).stderr
        self.assertRegex(errors, r"^mipwalk: a: normal_map .*\nmipwalk: s/a_rough.png: .*\n$")

    def test_files_that_make_no_material_are_refused(self):
        self.refused("--material", self.folder("s", {"a_preview.png": self.color}), "--output", "frame.png",
                     saying=["a_preview.png", "preview"])
        self.refused("--material", self.write_scene({}), "--output", "frame.png", saying=["scene.json", "--shading pbr"])

    def test_each_set_gets_an_object_of_the_shape(self):
        self.folder("s", {"a_rough.png": np.full((2, 2), 40), "b_gloss.png": np.full((2, 2), 40), "c.png": self.color})
        frame = self.frame("--material", "s", "--shape", "quad", "--view", "roughness", size=(96, 32))
        self.assert_close(frame[16, [22, 48, 74], 0], [40, 215, 128], 1)


@needs_models
class PublicSets(DrawingTest):
    def assert_same(self, folder, stem, files, *options):
        folder = MODELS / "sets" / folder
        named = [word for key, ending in files.items() for word in (f"--{key}", folder / (stem + ending))]
        self.assert_close(self.frame("--material", folder, size=(128, 128)), self.frame(*BALL, *named, *options, size=(128, 128)))

    def test_poly_haven(self):
        self.assert_same("polyhaven_dutch_ship_medium_hull", "dutch_ship_medium_hull_",
                         {"texture": "diff_1k.jpg", "normal-map": "nor_gl_1k.jpg", "orm-map": "arm_1k.jpg"})

    def test_ambientcg(self):
        self.assert_same("ambientcg_MetalWalkway012", "MetalWalkway012_1K_",
                         {"texture": "Color.jpg", "normal-map": "Normal.jpg", "metallic-map": "Metalness.jpg",
                          "roughness-map": "Roughness.jpg", "opacity-map": "Opacity.jpg"},
                         "--normal-green", "down", "--cull", "none")
