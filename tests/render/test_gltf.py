"""glTF and GLB models, against what the specification and its extensions say."""

import subprocess

import numpy as np
from PIL import Image

from support import gltf as g
from support.drawing import BACKGROUND, BLUE, CORNERS, GREEN, RED, WHITE, enlarge
from support.formats import ktx2
from support.gltf import CLAMP, LINEAR, MIRROR, SQUARE, UVS, Gltf, plain
from support.models import TEXTURED, UPRIGHT, ModelTest
from support.program import to_srgb

QUARTER_TURN = [0, 0, 0.5 ** 0.5, 0.5 ** 0.5]  # about z


class Basics(ModelTest):
    def test_the_texture_is_upright_whether_embedded_or_beside_the_file(self):
        self.write_image("façade one.png", CORNERS)
        for model in self.gltf(), self.gltf("inline.gltf"), self.gltf("apart.gltf", uri="fa%C3%A7ade%20one.png"):
            with self.subTest(model=model):
                self.assert_close(self.show(model), enlarge(CORNERS, 8))

    def test_samplers_give_the_wraps_and_the_filter(self):
        wrapped = self.show(self.gltf(sampler={"wrapS": MIRROR, "wrapT": CLAMP}, TEXCOORD_0=UVS * 2))
        self.assert_close(wrapped, enlarge(CORNERS[np.ix_([0, 1, 1, 1], [0, 1, 1, 0])], 4))
        smooth = self.show(self.gltf(sampler={"magFilter": LINEAR, "wrapS": CLAMP, "wrapT": CLAMP}))
        self.assert_close(smooth[0, :, 1], to_srgb((np.arange(16) + 0.5) / 8 - 0.5), 2)

    def test_the_factor_and_vertex_colours_are_linear_and_unlit(self):
        material = {"pbrMetallicRoughness": {"baseColorFactor": [0.5, 1, 0.2, 1]}}
        frame = self.show(self.gltf(material=material, COLOR_0=[(1, 0.25, 0.5)] * 4))
        self.assert_close(frame, to_srgb((0.5, 0.25, 0.1)), 1)

    def test_alpha_modes(self):
        material = {"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.4]}}
        for keys, expected in (({}, 255), ({"alphaMode": "BLEND"}, 170), ({"alphaMode": "MASK"}, 0),
                               ({"alphaMode": "MASK", "alphaCutoff": 0.3}, 255)):
            with self.subTest(keys=keys):
                self.assert_close(self.show(self.gltf(material={**material, **keys}), background="#000000"), expected, 1)

    def test_nodes_place_mirror_and_turn_the_mesh(self):
        turned = {"rotation": [0, 1, 0, 0]}
        self.assert_close(self.show(self.gltf(node=turned)), BACKGROUND)
        for model in (self.gltf("both.glb", {**TEXTURED, "doubleSided": True}, node=turned),
                      self.gltf(node={"scale": [-1, 1, 1]})):
            self.assert_close(self.show(model), enlarge(CORNERS[:, ::-1], 8))
        moved = self.show(self.gltf(node={"translation": [1, -1, 0]}))
        self.assert_close(moved[8:, 8:], RED)
        self.assert_close(moved[:8], BACKGROUND)

    def test_a_texture_transform_and_a_second_set_of_coordinates(self):
        texels = np.arange(48).reshape(4, 4, 3) * 5
        self.write_image("texels.png", texels)
        # By the extension's formula, a quarter turn takes (u, v) to (v, -u).
        for keys, expected in (
                ({"extensions": {"KHR_texture_transform": {"offset": [0.25, 0.5], "scale": [0.5, 0.5]}}}, texels[2:, 1:3]),
                ({"extensions": {"KHR_texture_transform": {"rotation": np.pi / 2}}}, np.rot90(texels, -1)),
                ({"texCoord": 1}, texels[:2, :2])):
            with self.subTest(keys=keys):
                material = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, **keys}}}
                frame = self.show(self.gltf(material=material, image="texels.png", TEXCOORD_1=UVS / 2))
                self.assert_close(frame, enlarge(expected, 16 // len(expected)))

    def test_a_normal_texture_is_green_up_and_waits_for_lit(self):
        bumpy = {"material": {"normalTexture": {"index": 0}}, "image": self.flat_image(179, 191, 225),
                 "NORMAL": [(0, 0, 1)] * 4}
        for tangents in {}, {"TANGENT": [(1, 0, 0, 1)] * 4}:
            with self.subTest(tangents=tangents):
                model = self.gltf(**bumpy, **tangents)
                self.assert_close(self.show(model, "--view", "normals"), (179, 191, 225), 1)
        self.assert_close(self.show(model), 255)
        self.assert_close(self.show(model, "--lit", "on", light={"direction": [0, 1, 0]}), to_srgb(0.15 + 0.85 * 0.498), 1)


class Accessors(ModelTest):
    def test_quantised_positions_and_uvs_of_every_type_with_and_without_a_stride(self):
        for kind, most in ("i1", 127), ("u1", 255), ("i2", 32767), ("u2", 65535):
            for normalized in True, False:
                with self.subTest(kind=kind, normalized=normalized):
                    model, unit = self.begin(), 1 if normalized else most
                    model.require("KHR_mesh_quantization")
                    keys = {"kind": kind, "normalized": normalized, "stride": 12 * normalized}
                    material = g.base_color(0, extensions={"KHR_texture_transform": {"scale": [1 / unit] * 2}})
                    square = model.primitive(material, POSITION=model.accessor((SQUARE > 0) * most, **keys),
                                             TEXCOORD_0=model.accessor(UVS * most, **keys))
                    model.node(square, scale=[2 / unit] * 3, translation=[-1, -1, 0])
                    self.assert_close(self.show(model), UPRIGHT)

    def test_the_lowest_signed_value_is_minus_one(self):
        model = self.begin()
        corners = model.accessor(np.where(SQUARE < 0, -128, SQUARE * 127), "i1", normalized=True)
        model.node(model.primitive(TEXTURED, POSITION=corners, TEXCOORD_0=UVS), scale=[0.5] * 3)
        self.assertEqual((self.show(model, size=(1024, 1024))[512] != BACKGROUND).any(axis=1).sum(), 512)

    def test_indices_of_every_size_and_colours_in_bytes(self):
        for kind in "u1", "u2", "u4":
            model = Gltf()
            colors = model.accessor([(255, 128, 0, 255)] * 4, "u1", normalized=True)
            model.node(model.primitive(indices=model.accessor(g.HALVES, kind), COLOR_0=colors))
            self.assert_close(self.show(model), to_srgb((1, 128 / 255, 0)), 1)

    def test_sparse_values_replace_a_view_or_zeros(self):
        for has_view in True, False:
            model = self.begin()
            uvs = model.accessor(UVS * [[0], [0], [1], [1]] + [[9], [9], [0], [0]])
            model.json["accessors"][uvs]["sparse"] = {
                "count": 3, "indices": {"bufferView": model.view(bytes([0, 1, 2])), "componentType": 5121},
                "values": {"bufferView": model.view(UVS[:3].astype("<f4").tobytes())}}
            if not has_view:
                del model.json["accessors"][uvs]["bufferView"]
            model.node(model.primitive(TEXTURED, TEXCOORD_0=uvs))
            self.assert_close(self.show(model), UPRIGHT)


class Modes(ModelTest):
    def test_strips_and_fans_keep_their_winding(self):
        for mode, indices in (g.TRIANGLE_STRIP, [0, 1, 3, 2]), (g.TRIANGLE_FAN, [1, 2, 3, 0]), (g.TRIANGLE_FAN, None):
            model = self.begin()
            model.node(model.primitive(TEXTURED, indices, mode))
            self.assert_close(self.show(model), UPRIGHT)

    def test_lines_and_points_are_one_pixel_wide_and_keep_their_colour_when_lit(self):
        bottom, right, top, left = (11, 8), (8, 11), (4, 8), (8, 4)
        for mode, sides in ((g.POINTS, []), (g.LINES, [bottom, top]), (g.LINE_STRIP, [bottom, right, top]),
                            (g.LINE_LOOP, [bottom, right, top, left])):
            with self.subTest(mode=mode):
                model = Gltf()
                model.node(model.primitive(plain(1, 0, 0), None, mode, POSITION=SQUARE * 7 / 16))
                drawn = (self.show(model, "--lit", "on") == RED).all(axis=2)
                self.assertEqual([side for side in (bottom, right, top, left) if drawn[side]], sides)
                self.assertAlmostEqual(drawn.sum(), 7 * len(sides) or 4, delta=len(sides))
                self.assertFalse(drawn[5:11, 5:11].any())

    def test_one_material_with_triangles_and_lines_is_one_object_and_hides_its_far_lines(self):
        model = Gltf()
        lines = [(-2, 1 / 16, -1), (2, 1 / 16, -1), (-1, -1 / 32, 0.5), (1, -1 / 32, 0.5)]
        model.node(model.primitive(), model.primitive(None, None, g.LINES, POSITION=lines, COLOR_0=[(1, 0, 0)] * 4))
        for culling in "cpu", "gpu", "off":
            frame = self.show(model, "--culling", culling)
            self.assert_close(frame[8], RED)
            self.assert_close(np.delete(frame, 8, 0), WHITE)
        self.assertEqual(len(self.info(model)["materials"]), 1)

    def test_a_mesh_with_no_normals_is_flat_on_the_side_that_is_seen(self):
        for indices in g.HALVES, g.HALVES[::-1]:
            model = Gltf()
            slope = SQUARE * 3 + SQUARE[:, [2, 2, 0]] * [0, 0, -1.5]
            model.node(model.primitive({"doubleSided": True}, indices, POSITION=slope))
            self.assert_close(self.show(model, "--view", "normals")[4:12, 4:12], 127.5 + 127.5 * np.array([1, 0, 2]) / 5 ** 0.5, 1)


class Poses(ModelTest):
    def test_the_default_scene_alone_is_shown(self):
        model = Gltf()
        model.node(model.primitive(plain(1, 0, 0)))
        model.json["scene"] = model.add("scenes", {"nodes": [model.node(model.primitive(plain(0, 1, 0)), shown=False)]})
        self.assert_close(self.show(model), GREEN)

    def test_names_may_repeat(self):
        model = Gltf()
        for x, color in (-1, (1, 0, 0)), (1, (0, 0, 1)):
            model.node(model.primitive(plain(*color, name="same")), name="same", translation=[x, 0, 0])
            model.json["meshes"][-1]["name"] = "same"
        self.assert_close(self.show(model)[8, [4, 12]], [RED, BLUE])

    def test_a_skin_takes_its_joints_and_not_its_own_node(self):
        unbind = np.eye(4)
        unbind[3, 0] = -3
        for skin, joint in ({}, {}), ({"inverseBindMatrices": unbind}, {"translation": [3, 0, 0]}):
            model = self.begin()
            child = model.node(shown=False, **joint)
            model.node(children=[child], rotation=QUARTER_TURN)
            skin = {key: model.accessor([matrix]) for key, matrix in skin.items()}
            square = model.primitive(TEXTURED, JOINTS_0=model.accessor(np.zeros((4, 4)), "u1"), WEIGHTS_0=[(1, 0, 0, 0)] * 4)
            model.node(square, skin=model.add("skins", {"joints": [child], **skin}), translation=[50, 0, 0])
            self.assert_close(self.show(model), np.rot90(UPRIGHT))

    def test_weights_blend_joints_from_both_sets(self):
        model = self.begin()
        joints = [model.node(translation=[x, 0, 0]) for x in (-1, 3)]
        square = model.primitive(
            TEXTURED, JOINTS_0=model.accessor(np.zeros((4, 4)), "u1"), WEIGHTS_0=[(0.75, 0, 0, 0)] * 4,
            JOINTS_1=model.accessor(np.ones((4, 4)), "u2"), WEIGHTS_1=[(0, 0, 0.25, 0)] * 4)
        model.node(square, skin=model.add("skins", {"joints": joints}))
        self.assert_close(self.show(model), UPRIGHT)

    def test_a_node_s_morph_weights_win_over_its_mesh_s(self):
        for own, size in ({}, 8), ({"weights": [1, 0.25]}, 16):
            model = Gltf()
            square = model.primitive(POSITION=SQUARE / 4)
            square["targets"] = [{"POSITION": model.accessor(SQUARE * scale)} for scale in (0.5, 1)]
            model.node(square, **own)
            model.json["meshes"][0]["weights"] = [0.5, 0]
            self.assertEqual((self.show(model) == WHITE).all(axis=2).sum(), size * size)

    def test_instances_come_before_their_node_and_may_mirror(self):
        model = self.begin()
        attributes = {"TRANSLATION": model.accessor([(-1, 1, 0), (1, 1, 0)]), "SCALE": model.accessor([(1, 1, 1), (-1, 1, 1)])}
        model.node(model.primitive(TEXTURED), scale=[0.5] * 3, extensions={"EXT_mesh_gpu_instancing": {"attributes": attributes}})
        frame = self.show(model)
        self.assert_close(frame[:8], enlarge(np.hstack([CORNERS, CORNERS[:, ::-1]]), 4))
        self.assert_close(frame[8:], BACKGROUND)


class Extensions(ModelTest):
    def test_meshopt_as_gltfpack_writes_it(self):
        for option in "-c", "-cc":
            subprocess.run(["gltfpack", "-i", self.gltf(), "-o", "packed.glb", option], cwd=self.dir, check=True)
            self.assertIn(b"EXT_meshopt_compression", (self.dir / "packed.glb").read_bytes())
            self.assert_close(self.show("packed.glb", "--filter", "nearest"), UPRIGHT)

    def test_an_extension_s_image_wins_over_the_fallback(self):
        Image.fromarray(CORNERS.astype(np.uint8)).save(self.dir / "corners.webp", lossless=True)
        model = self.begin(self.flat_image(9, 9, 9))
        model.json["textures"][0]["extensions"] = {"EXT_texture_webp": {"source": model.add("images", {"uri": "corners.webp"})}}
        model.node(model.primitive(TEXTURED))
        self.assert_close(self.show(model), UPRIGHT)

    def test_a_base_colour_is_srgb_whatever_its_file_says(self):
        self.write_bytes("linear.ktx2", ktx2(1, 1, [bytes([100, 150, 200, 255])], vulkan=37))
        self.assert_close(self.show(self.gltf(image="linear.ktx2")), (100, 150, 200))

    def test_each_slot_has_its_own_uv_set_transform_and_sampler(self):
        normals = np.array([[(179, 191, 225), (76, 191, 225), (128, 128, 255), (128, 64, 238)]])
        model = self.begin()
        texture = model.texture((self.dir / self.write_image("normals.png", normals)).read_bytes(), wrapS=CLAMP)
        moved = {"KHR_texture_transform": {"offset": [0.5, 0]}}
        material = {**g.base_color(0, extensions={"KHR_texture_transform": {"scale": [2, 2]}}),
                    "normalTexture": {"index": texture, "texCoord": 1, "extensions": moved}}
        model.node(model.primitive(material, TEXCOORD_1=UVS * [2, 1] - [0.75, 0], NORMAL=[(0, 0, 1)] * 4))
        self.assert_close(self.show(model), enlarge(np.tile(CORNERS, (2, 2, 1)), 4))
        self.assert_close(self.show(model, "--view", "normals"), normals[:, [0, 0, 1, 2, 3, 3, 3, 3]].repeat(2, 1), 2)
        repeated = self.show(model, "--view", "normals", "--wrap", "repeat")
        self.assert_close(repeated, normals[:, [3, 0, 1, 2] * 2].repeat(2, 1), 2)

    def test_specular_glossiness_gives_the_diffuse_colour(self):
        material = plain(1, 0, 0, extensions={"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}}})
        self.assert_close(self.show(self.gltf(material=material)), UPRIGHT)

    def test_an_unknown_one_is_refused_by_name_if_required_and_else_shares_one_warning(self):
        model = self.begin()
        model.node(model.primitive(TEXTURED))
        self.assertEqual(self.warnings(model), "")
        model.json.update(extensionsUsed=["ACME_fur", "KHR_materials_unlit"], cameras=[{}, {}])
        self.assertRegex(self.warnings(model), r"^[^\n]*model.glb: left out: ACME_fur, 2 cameras\n$")
        model.require("ACME_mesh")
        self.refused(self.save(model), "--output", "frame.png", saying=["model.glb", "ACME_mesh"])
