"""Physically based shading, against its formulas."""

import json

import numpy as np

from support import formats, gltf
from support.drawing import BACKGROUND, CAMERA, quad, rays, sky_color, sky_faces, unit
from support.light import FAR_CAMERA, LightTest, aces, ball_normals, neutral, panorama, specular_brdf
from support.program import to_linear, to_srgb

ROUGHNESSES = 0, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 1


class Energy(LightTest):
    def test_a_white_furnace_stays_white(self):
        # Half as bright as white, so that too much light would show too.
        materials = {f"{metallic} {roughness}": {"metallic": metallic, "roughness": roughness}
                     for metallic in (0, 0.5, 1) for roughness in ROUGHNESSES}
        balls = [{"shape": "sphere", "material": name, "position": [i % 8 - 3.5, i // 8 - 1, 0]}
                 for i, name in enumerate(materials)]
        frame = self.lit(materials, balls, self.float_sky(0.5), size=(400, 160), camera={**FAR_CAMERA, "fov": 3.6})
        drawn = (frame != BACKGROUND).any(axis=2)
        self.assertGreater(drawn.sum(), 24 * 1900)
        self.assert_close(to_linear(frame[drawn]) / 0.5, 1, 0.02)

    def test_a_black_surface_reflects_the_integral_of_its_brdf(self):
        to_light, solid_angles = panorama(256)
        normals, _ = ball_normals(64)
        for roughness in 0.3, 0.6, 1:
            frame = self.ball({"color": "#000000", "roughness": roughness}, self.float_sky(3))
            for x in 32, 50, 58:
                n_v = -normals[32, x] @ rays(FAR_CAMERA, 64)[32, x]
                to_eye = np.array([np.sqrt(1 - n_v ** 2), 0, n_v])
                once = (specular_brdf(to_eye, to_light, roughness, 0.04) * solid_angles).sum()
                with self.subTest(roughness=roughness, x=x):
                    # Later bounces add at most a sixteenth.
                    self.assert_close(to_linear(frame[32, x]) / (3 * once), 1.03, 0.06)

    def test_the_light_makes_the_highlight_of_the_specification(self):
        direction = unit([0.5, 0.2, 1])
        for keys, head_on in ({"color": "#000000"}, 0.04), ({"color": "#808080", "metallic": 1}, to_linear(128)):
            frame = self.lit({"m": {**keys, "roughness": 0.35}}, [quad("m")], self.float_sky(0),
                             light={"direction": direction.tolist(), "intensity": 0.8})
            self.assert_close(frame[..., 0], to_srgb(0.8 * specular_brdf(-rays(CAMERA, 64), direction, 0.35, head_on)), 3)

    def test_the_light_is_off_until_it_is_aimed(self):
        def middle(*options, **scene):
            frame = self.lit({"m": {"color": "#bcbcbc", "roughness": 1}}, [quad("m")], self.float_sky(0), *options, **scene)
            return to_linear(frame[32, 32, 0]) / to_linear(0xbc)

        self.assertEqual(middle(), 0)
        self.assert_close(middle(light={"direction": [0, 0, 1]}), 3 / np.pi, 0.03)
        self.assert_close(middle("--light-direction", "0,0,1"), 3 / np.pi, 0.03)
        self.assert_close(middle("--light-intensity", 1, light={"direction": [0, 1, 1]}), 0.5 ** 0.5 / np.pi, 0.01)

    def test_occlusion_darkens_the_sky_and_not_the_light(self):
        material = {"m": {"roughness": 1, "occlusion_map": self.flat_image(64, 64, 64)}}
        self.assert_close(to_linear(self.lit(material, [quad("m")], self.float_sky(0.8))[32, 32]), 0.8 * 64 / 255, 0.01)
        frame = self.lit(material, [quad("m")], self.float_sky(0), light={"direction": [0, 0, 1], "intensity": 2})
        self.assert_close(to_linear(frame[32, 32]), 2 / np.pi, 0.02)


class Skies(LightTest):
    def sun(self, place, height=256):
        """A sky that is black but for 2 x 2 texels, which light a surface that faces them by 0.5."""
        directions, solid_angles = panorama(height)
        spot = np.s_[place[0]:place[0] + 2, place[1]:place[1] + 2]
        light = np.zeros_like(solid_angles)
        light[spot] = 0.5 * np.pi / solid_angles[spot].sum()
        return light, unit(directions[spot].sum((0, 1)))

    def test_a_mirror_shows_the_sky_where_the_reflection_vector_says(self):
        sky = self.write_image("strip.png", np.hstack(sky_faces()))
        normals, inside = ball_normals(64)
        ray = rays(FAR_CAMERA, 64)
        mirrored = ray - 2 * (ray * normals).sum(-1, keepdims=True) * normals
        frame = self.ball({"metallic": 1, "roughness": 0}, sky)
        self.assert_close(frame[inside], sky_color(mirrored)[inside], 4)
        # A quarter turn about +Y takes what lay along +Z to +X.
        x, y, z = np.moveaxis(mirrored, -1, 0)
        turned = self.ball({"metallic": 1, "roughness": 0}, sky, "--sky-rotation", 90, show_sky=True)
        self.assert_close(turned[inside], sky_color(np.dstack([-z, y, x]))[inside], 4)
        self.assert_close(turned[0, 0], sky_color([1, 0.02, 0]), 4)

    def test_a_small_sun_lights_by_the_cosine_with_no_blotches(self):
        normals, inside = ball_normals(96)
        for place in (120, 20), (77, 63), (100, 450):  # the second lies in a corner of the cube
            light, towards = self.sun(place)
            frame = self.ball({"roughness": 1}, self.float_sky(light), side=96)
            cosines = normals @ towards
            shares = (to_linear(frame[..., 0]) / 0.5 / cosines)[inside & (cosines > 0.3)]
            with self.subTest(place=place):
                self.assert_close(shares.mean(), 1, 0.12)
                self.assert_close(np.percentile(shares / shares.mean(), [1, 99]), 1, 0.03)

    def test_a_small_sun_makes_the_lobe_of_ggx_with_no_fireflies(self):
        light, towards = self.sun((100, 40))
        ray = rays(FAR_CAMERA, 128)
        normals, inside = ball_normals(128)
        cosine = (normals * unit(towards - ray)).sum(-1)
        n_v = np.maximum(-(normals * ray).sum(-1), 0.1)
        for roughness in 0.23, 0.42:
            alpha = roughness ** 2
            stops = np.floor(np.log2(6 * alpha ** 2))
            frame = self.ball({"metallic": 1, "roughness": roughness}, self.float_sky(light), "--exposure", stops, side=128)
            lobe = 0.5 * 2 ** stops * alpha ** 2 / (4 * n_v * (cosine ** 2 * (alpha ** 2 - 1) + 1) ** 2)
            near = (n_v > 0.6) & (lobe > lobe[inside].max() / 30)
            with self.subTest(roughness=roughness):
                self.assert_close(np.log2(to_linear(frame[..., 0])[near] / lobe[near]), 0, 0.55)
                # From the highlight outwards, it only gets darker.
                y = np.where(inside, lobe, 0).max(axis=1).argmax()
                row = frame[y, :, 0][near[y]]
                self.assertLessEqual(np.diff(row[row.argmax():]).max(), 1)
                self.assertGreaterEqual(np.diff(row[:row.argmax()]).min(), -1)

    def test_a_large_sky_with_no_mips_loses_no_lamp_between_taps(self):
        faces = np.zeros((6, 512, 512, 4), "<f4")
        faces[5, 257, 258] = 0.5 * np.pi / (2 / 512) ** 2
        sky = self.write_bytes("cube.ktx2", formats.ktx2(512, 512, [faces.tobytes()], vulkan=109, faces=6))
        self.assert_close(to_linear(self.ball({"roughness": 1}, sky)[32, 32]), 0.5, 0.04)

    def test_nan_and_infinity_in_a_sky_spoil_nothing(self):
        light = np.full((16, 32), 0.25)
        clean = self.ball({"metallic": 0.5}, self.float_sky(light), show_sky=True)
        light[3, 5], light[8, 16], light[9, 1] = np.nan, np.inf, -np.inf
        for kind in "<f4", "<f2":
            self.assert_close(self.ball({"metallic": 0.5}, self.float_sky(light, kind=kind), show_sky=True), clean)
        self.assertIn("NaN or infinite (9 in all)", self.mipwalk("scene.json", "--explain", "0,0").stderr)

    def test_the_studio_lights_unseen_and_a_given_sky_shows(self):
        def corner_and_middle(*options):
            frame = self.frame("--material", "--color", "#808080", *options)
            return frame[0, 0], frame[32, 32]

        corner, middle = corner_and_middle()
        self.assert_close(corner, BACKGROUND)
        self.assert_close(middle, 128, 16)
        self.assertGreater(corner_and_middle("--show-sky", "on")[0].min(), 80)
        sky = "--environment", self.float_sky(0.5)
        self.assert_close(corner_and_middle(*sky)[0], to_srgb(0.46), 1)
        self.assert_close(corner_and_middle(*sky, "--show-sky", "off")[0], BACKGROUND)


class ToneCurves(LightTest):
    def glowing(self, colors, *options, **scene):
        materials = [{"emissive": color, "emissive_strength": strength} for color, strength in colors]
        pictures = self.swatches(materials, *options, shading="pbr", environment=self.float_sky(0), **scene)
        return np.array([picture[8, 8] for picture in pictures])

    def test_each_matches_its_definition(self):
        colors = [(color, strength) for color in ("#ffffff", "#ff8020", "#3060ff") for strength in (0.03, 0.3, 0.9, 2, 40)]
        lights = [to_linear(list(bytes.fromhex(color[1:]))) * strength for color, strength in colors]
        self.assert_close(self.glowing(colors), [to_srgb(neutral(light)) for light in lights], 1)
        self.assert_close(self.glowing(colors, tone_map="aces"), to_srgb(aces(lights)), 1)
        self.assert_close(self.glowing(colors, "--tone-map", "none", tone_map="aces"), to_srgb(lights), 1)
        self.assert_close(self.glowing(colors, "--exposure", -1), [to_srgb(neutral(light / 2)) for light in lights], 1)

    def test_a_fragment_is_mapped_before_it_blends(self):
        material = {"emissive": "#ffffff", "emissive_strength": 8, "color": "#ffffff80"}
        frame = self.lit({"m": material}, [quad("m", size=1)], self.float_sky(0), tone_map="neutral", background="#102030")
        behind = to_linear([16, 32, 48])
        self.assert_close(frame[32, 32], to_srgb(behind + (neutral([8] * 3) - behind) * 128 / 255), 1)
        self.assert_close(frame[0, 0], (16, 32, 48))


class Keys(LightTest):
    def shown(self, view, *materials, options=()):
        return [picture[8, 8].tolist() for picture in self.swatches(materials, "--view", view, *options)]

    def greys(self, view, *materials, options=()):
        return [color[0] for color in self.shown(view, *materials, options=options)]

    def test_a_number_multiplies_its_map_and_is_then_1_by_default(self):
        grey, packed = self.flat_image(200, 200, 200), self.flat_image(50, 100, 150)
        self.assert_close(self.greys("roughness", {}, {"roughness": 0.2}, {"roughness_map": grey}, {"orm_map": packed},
                                     {"roughness_map": grey, "roughness": 0.5}, {"gloss_map": grey},
                                     {"gloss_map": self.flat_image(9, 9, 9, 55)}, {"orm_map": packed, "roughness_map": grey}),
                          [128, 51, 200, 100, 100, 55, 200, 200], 1)
        self.assert_close(self.greys("metallic", {}, {"metallic": 1}, {"metallic_map": grey}, {"orm_map": packed}),
                          [0, 255, 200, 150], 1)
        self.assert_close(self.greys("occlusion", {}, {"occlusion_map": grey}, {"orm_map": packed}), [255, 200, 50], 1)
        self.assert_close(self.shown("emissive", {}, {"emissive": "#ff8000"}, {"emissive_map": packed},
                                     {"emissive_map": packed, "emissive": "#00ff00"}),
                          [(0, 0, 0), (255, 128, 0), (50, 100, 150), (0, 100, 0)], 1)

    def test_an_option_s_map_keeps_a_number_that_the_scene_gave(self):
        grey = self.flat_image(200, 200, 200)
        self.assert_close(self.greys("metallic", {}, {"metallic": 0.5}, options=("--metallic-map", grey)), [200, 100], 1)
        self.assertEqual(self.greys("metallic", {"metallic_map": grey}, options=("--metallic-map", "none")), [0])

    def test_materials_that_differ_in_numbers_share_a_draw(self):
        def draw_calls(count):
            self.swatches([{"roughness": i / 8, "metallic": i % 2, "emissive": f"#0000{i}0"} for i in range(count)], shading="pbr")
            return json.loads(self.mipwalk("scene.json", "--stats", "--output", "frame.png").stdout)["draw_calls"]

        self.assertEqual(draw_calls(8), draw_calls(1))

    def test_the_scene_s_shading_is_only_a_default(self):
        red = {"color": "#c03020"}
        pictures = self.swatches([red, {**red, "shading": "simple"}, {**red, "lit": "off"}], shading="pbr",
                                 environment=self.float_sky(0))
        self.assertEqual([picture[8, 8].tolist() for picture in pictures], [[0, 0, 0]] + [[192, 48, 32]] * 2)

    def test_layers_and_terrain_draw_under_anisotropy_beside_a_sky(self):
        grey, white = self.flat_image(128, 128, 128), self.flat_image(255, 255, 255)
        layered = {"materials": {"m": {"texture": grey, "layers": [{"texture": white}] * 4}}, "objects": [quad("m")]}
        terrain = {"terrain": {"size": [4, 4], "layers": [{"texture": grey}] * 4}}
        sky = "--environment", self.write_image("sky.png", np.full((4, 8), 128))
        for scene in layered, terrain:
            for options, expected in (("--reflectivity", 1), 128), (("--shading", "pbr", "--tone-map", "none"), 66):
                self.assert_close(self.frame(scene, *sky, *options, "--anisotropy", 4)[32, 32], expected, 6)

    def test_a_key_that_simple_shading_ignores_gets_a_warning(self):
        arguments = "--shape", "quad", "--explain", "0,0", "--metallic", 1
        self.assertIn("metallic changes nothing under simple shading", self.mipwalk(*arguments).stderr)
        self.assertEqual(self.mipwalk(*arguments, "--shading", "pbr").stderr, "")

    def test_every_slot_is_explained(self):
        self.write_image("fine.png", np.tile([50, 100, 150], (256, 256, 1)))
        scene = self.write_scene({"camera": CAMERA, "shading": "pbr", "objects": [quad("m")], "materials": {
            "m": {"orm_map": "fine.png", "emissive_map": self.flat_image(1, 2, 3), "roughness": 0.5}}})
        found = json.loads(self.mipwalk(scene, "--resolution", "64x64", "--explain", "20,40").stdout)
        self.assertIsNone(found["texture"])
        self.assert_close([found[key] for key in ("occlusion", "roughness", "metallic")], np.divide([50, 50, 150], 255), 0.003)
        slots = found["slots"]
        self.assertEqual({key: (slot["texture"], slot["channel"]) for key, slot in slots.items()}, {
            "metallic_map": ("fine.png", "blue"), "roughness_map": ("fine.png", "green"),
            "occlusion_map": ("fine.png", "red"), "emissive_map": ("1-2-3.png", "all")})
        self.assert_close([slots["roughness_map"]["lod"], slots["emissive_map"]["lod"]], [2, -4], 0.01)
        self.assertEqual(slots["emissive_map"]["texel"], [1, 2])


class Models(LightTest):
    def setUp(self):
        super().setUp()
        (self.dir / "a.obj").write_text("mtllib a.mtl\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n")

    def model(self, material, *options, **sky):
        model = gltf.Gltf()
        model.node(model.primitive(material(model), NORMAL=[(0, 0, 1)] * 4))
        self.write_bytes("model.glb", model.glb())
        return self.frame("model.glb", "--camera-position", "0,0,1", "--camera-target", "0,0,0", *options)[32, 32]

    def test_a_model_on_the_command_line_is_lit_unless_it_is_unlit(self):
        dark = "--environment", self.float_sky(0)
        color = to_srgb([0.5, 0.25, 0.125])
        self.assert_close(self.model(lambda _: gltf.plain(0.5, 0.25, 0.125, 1), *dark), 0)
        for options in ("--shading", "simple"), ("--lit", "off"):
            self.assert_close(self.model(lambda _: gltf.plain(0.5, 0.25, 0.125, 1), *dark, *options), color, 1)
        for arguments in ("--mesh", "model.glb"), ({"objects": [{"mesh": "model.glb"}]},):
            self.assert_close(self.frame(*arguments, *dark)[32, 32], color, 1)
        self.assert_close(self.frame({"shading": "pbr", "objects": [{"mesh": "model.glb"}]}, *dark)[32, 32], 0)
        unlit = gltf.plain(0.5, 0.25, 0.125, 1, extensions={"KHR_materials_unlit": {}})
        self.assert_close(self.model(lambda _: unlit, *dark), color, 1)

    def test_a_model_s_texture_that_is_no_sky_is_refused_as_one(self):
        (self.dir / "a.mtl").write_text(f"newmtl m\nmap_Kd {self.flat_image(9, 9, 9)}\n")
        self.refused("a.obj", "--environment", "9-9-9.png", "--output", "frame.png", saying=["not the shape of a sky"])

    def test_extensions_set_what_a_non_metal_reflects(self):
        def black(**extensions):
            material = {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1], "metallicFactor": 0, "roughnessFactor": 0},
                        "extensions": {f"KHR_materials_{name}": keys for name, keys in extensions.items()}}
            return to_linear(self.model(lambda _: material, "--environment", self.float_sky(2), "--tone-map", "none")) / 2

        self.assert_close(black(), 0.04, 0.002)
        self.assert_close(black(ior={"ior": 2}), 1 / 9, 0.002)
        self.assert_close(black(specular={"specularFactor": 0.5, "specularColorFactor": [4, 2, 1]}), (0.08, 0.04, 0.02), 0.002)
        self.assert_close(black(pbrSpecularGlossiness={"diffuseFactor": [0, 0, 0, 1], "specularFactor": [0.4, 0.2, 0.1]}),
                          (0.4, 0.2, 0.1), 0.005)

    def test_an_obj_s_numbers_and_maps_are_mapped(self):
        grey = self.flat_image(200, 200, 200)
        for lines, view, expected in (("Ns 30", "roughness", 128), (f"Ns 30\nmap_Ns {grey}", "roughness", 55),
                                      (f"map_Pr {grey}", "roughness", 200), ("Pm 0.4", "metallic", 102),
                                      (f"map_Ke {grey}", "emissive", 200)):
            (self.dir / "a.mtl").write_text(f"newmtl m\n{lines}\n")
            with self.subTest(lines=lines):
                self.assert_close(self.frame("a.obj", "--view", view)[32, 32], expected, 1)

    def test_blender_s_obj_is_read_as_blender_means_it(self):
        grey = self.flat_image(204, 204, 204)
        for version, lines, roughness, metallic, slots in (
                ("3.4.1 ", "Ns 40\nKa 0.6 0.6 0.6\nillum 3", 0.8, 0.6, []), ("", "Ns 225\nKa 1 1 1\nillum 2", 0.5, 0, []),
                ("3.4.1 ", f"map_Ns {grey}\nmap_refl {grey}\nmap_Bump -bm 1 {grey}", 0.8, 0.8,
                 ["normal_map", "metallic_map", "roughness_map"])):
            (self.dir / "a.mtl").write_text(f"# Blender {version}MTL File: 'None'\nnewmtl m\n{lines}\n")
            found = json.loads(self.mipwalk("a.obj", "--explain", "640,360").stdout)
            self.assertEqual((found["roughness"], found["metallic"], list(found["slots"])), (roughness, metallic, slots))
