"""Blending, the alpha test, coverage and multitexturing, each against its formula in linear light."""

import itertools
import operator

import numpy as np

from support.drawing import BLACK, BLUE, CORNERS, GREEN, RED, WHITE, DrawingTest, enlarge, quad, random_pixels
from support.program import to_linear, to_srgb

COMPARISONS = {"never": lambda a, b: np.full(np.shape(a - b), False), "less": operator.lt, "equal": operator.eq,
               "lequal": operator.le, "greater": operator.gt, "notequal": operator.ne, "gequal": operator.ge,
               "always": lambda a, b: np.full(np.shape(a - b), True)}


class Blending(DrawingTest):
    def test_each_mode_follows_its_formula(self):
        s, a, d = to_linear((240, 120, 60)), 0.6, to_linear((64, 128, 192))
        expected = {"auto": s * a + d * (1 - a), "opaque": s, "alpha": s * a + d * (1 - a),
                    "premultiplied": s + d * (1 - a), "additive": s * a + d, "subtractive": s * a - d,
                    "reverse-subtractive": d - s * a, "multiplicative": d * (s * a + 1 - a)}
        for source in {"color": "#f0783c99"}, {"texture": self.flat_image(240, 120, 60, 153)}:
            pictures = self.swatches([{**source, "blend": mode} for mode in expected], background="#4080c0")
            for picture, (mode, light) in zip(pictures, expected.items()):
                with self.subTest(mode=mode, source=source):
                    self.assert_close(picture, to_srgb(light), 2)

    def test_an_opacity_map_is_data_that_multiplies_alpha(self):
        s, d = to_linear((240, 120, 60)), to_linear((64, 128, 192))
        grey, clear = self.flat_image(102, 102, 102), self.flat_image(9, 9, 9, 102)
        cases = [({"opacity_map": grey}, s * 0.4 + d * 0.6), ({"opacity_map": clear}, s * 0.4 + d * 0.6),
                 ({"opacity_map": grey, "color": "#f0783c80"}, s * 0.2 + d * 0.8),
                 ({"opacity_map": grey, "blend": "premultiplied"}, s * 0.4 + d * 0.6),
                 ({"opacity_map": grey, "blend": "cutout"}, d), ({"opacity_map": grey, "blend": "opaque"}, s)]
        pictures = self.swatches([{"color": "#f0783c", **keys} for keys, _ in cases], background="#4080c0")
        for picture, (keys, light) in zip(pictures, cases):
            with self.subTest(keys=keys):
                self.assert_close(picture, to_srgb(light), 2)

    def test_a_torus_s_near_side_lies_over_its_far_side_from_both_ends(self):
        image = self.write_image("halves.png", [[(*BLUE, 128), (*RED, 128), (*RED, 128), (*BLUE, 128)]])
        for turn, expected in (0, (0.5, 0, 0.25)), (180, (0.25, 0, 0.5)):
            frame = self.draw({"m": {"texture": image, "filter": "nearest"}},
                              [{"shape": "torus", "material": "m", "rotation": [0, turn, 0]}], background="#000000")
            self.assert_close(frame[32, 32], to_srgb(expected), 2)

    def test_translucent_quads_blend_far_to_near_after_the_opaque_in_any_order(self):
        materials = {"near": {"color": "#ff000080"}, "far": {"color": "#00ff0080"}, "wall": {"color": "#0000ff"}}
        objects = [quad("near"), quad("far", z=-1, size=4), quad("wall", z=-2, size=6)]
        for order in itertools.permutations(objects):
            # A half, a quarter and a quarter.
            self.assert_close(self.draw(materials, order), (188, 137, 137), 1)

    def test_different_modes_share_one_order(self):
        materials = {"add": {"color": "#0000ff", "blend": "additive"},
                     "multiply": {"color": "#ff0000", "blend": "multiplicative"}}
        for near, far, expected in ("add", "multiply", (255, 0, 255)), ("multiply", "add", RED):
            frame = self.draw(materials, [quad(near), quad(far, z=-1, size=4)], background="#ffffff")
            self.assert_close(frame, expected)

    def test_translucent_quads_write_no_depth_but_are_hidden_by_the_opaque(self):
        materials = {"glass": {"color": "#ffffff80"}, "wall": {"color": "#0000ff"}}
        objects = [quad("glass", size=3, rotation=[0, 20, 0]), quad("glass", size=3, rotation=[0, -20, 0]),
                   quad("wall", y=0.5, z=0.6, size=1)]
        frame = self.draw(materials, objects, background="#000000")
        self.assert_close(frame[32:48, 16:48], 225, 1)  # three quarters, on both sides of the crossing
        self.assert_close(frame[:32], BLUE)

    def test_a_glass_cube_shows_its_back_faces_first(self):
        cells = [(*color, 128) for color in (BLUE, BLUE, BLUE, BLUE, RED, GREEN)]
        glass = {"m": {"texture": self.write_image("strip.png", [cells]), "cube_layout": "strip",
                       "filter": "nearest", "cull": "none"}}
        for turn, expected in (0, (188, 137, 0)), (180, (137, 188, 0)):
            cube = {"shape": "cube", "material": "m", "rotation": [0, turn, 0]}
            self.assert_close(self.draw(glass, [cube], background="#000000")[32, 32], expected, 1)

    def test_a_translucent_border_blends(self):
        picture, = self.swatches([{"texture": self.flat_image(*RED), "filter": "nearest", "wrap": "border",
                                   "border_color": "#00000000", "tiling": [2, 1]}], background="#0000ff")
        self.assert_close(picture, [RED] * 8 + [BLUE] * 8)


class AlphaTest(DrawingTest):
    def test_every_comparison(self):
        alphas = np.array([0, 101, 102, 103, 255])
        material = {"texture": self.write_image("alphas.png", [[(255, alpha) for alpha in alphas]]),
                    "filter": "nearest", "blend": "cutout", "alpha_cutoff": 0.4}
        pictures = self.swatches([{**material, "alpha_compare": name} for name in COMPARISONS],
                                 size=(5, 2), background="#000000")
        for picture, (name, compare) in zip(pictures, COMPARISONS.items()):
            with self.subTest(compare=name):
                self.assert_close(picture[..., 0], 255 * compare(alphas, 102))

    def test_holes_write_no_depth_and_the_rest_does(self):
        materials = {"fence": {"texture": self.write_image("half.png", [[(255, 200), (255, 50)]]),
                               "filter": "nearest", "blend": "cutout"},
                     "behind": {"color": "#0000ff", "blend": "alpha"}}
        frame = self.draw(materials, [quad("fence"), quad("behind", z=-1, size=4)])
        self.assert_close(frame, [WHITE] * 32 + [BLUE] * 32)

    def test_coverage_covers_a_share_of_the_samples_and_is_a_cutout_with_only_one(self):
        materials = [{"color": f"#ffffff{alpha:02x}", "blend": "coverage"} for alpha in (0, 63, 127, 191, 255)]
        shares = to_linear(self.swatches(materials, "--msaa", 4, background="#000000")).mean((1, 2, 3))
        self.assert_close(shares, [0, 0.25, 0.5, 0.75, 1], 0.03)
        single = np.array(self.swatches(materials, background="#000000"))
        self.assert_close(single[:, 8, 8], [BLACK] * 3 + [WHITE] * 2)

    def test_msaa_averages_an_edge_in_linear_light(self):
        # The quad's right edge halves column 32.
        frame = self.draw({"m": {}}, [quad("m", -1 + 1 / 64)], "--msaa", 4, background="#000000")
        self.assert_close(frame[32, 31:34, 0], [255, 188, 0], 1)


class Multitexturing(DrawingTest):
    def test_colour_multiplies_the_texture_and_stands_alone_with_texturing_off(self):
        material = {"texture": self.flat_image(200, 100, 50), "color": "#80ffc0"}
        layered = {**material, "layers": [{"texture": self.flat_image(*RED)}]}
        tinted, alone = self.swatches([material, {**layered, "texturing": False}])
        self.assert_close(tinted, to_srgb(to_linear((200, 100, 50)) * to_linear((128, 255, 192))), 1)
        self.assert_close(alone, (128, 255, 192))

    def test_vertex_colours_make_the_rgb_cube(self):
        picture, = self.swatches([{"vertex_colors": True}])
        x, y = np.meshgrid(*[(np.arange(16) + 0.5) / 16] * 2)
        self.assert_close(picture, to_srgb(np.dstack([x, 1 - y, 0 * x + 0.5])), 1)

    def test_each_op_is_weighted_by_the_layers_alpha(self):
        base, layer = to_linear((200, 160, 90)), to_linear((180, 90, 140))
        results = {"multiply": base * layer, "add": base + layer, "subtract": base - layer, "alpha": layer}
        cases = list(itertools.product(results, (255, 102, 0)))
        pictures = self.swatches([{"texture": self.flat_image(200, 160, 90),
                                   "layers": [{"texture": self.flat_image(180, 90, 140, alpha), "op": op}]}
                                  for op, alpha in cases])
        for picture, (op, alpha) in zip(pictures, cases):
            with self.subTest(op=op, alpha=alpha):
                self.assert_close(picture, to_srgb(base + (results[op] - base) * alpha / 255), 2)

    def test_eight_textures_combine_in_order_each_with_its_own_tiling(self):
        ops = ["add", "multiply", "subtract", "add", "add", "multiply", "subtract"]
        first = random_pixels(16, 16, 3)
        light, layers = to_linear(first), []
        for i, op in enumerate(ops):
            pixels = random_pixels(16, 16 >> i % 4, 3, seed=i + 1) // 2 + (128 if op == "multiply" else 0)
            layers.append({"texture": self.write_image(f"{i}.png", pixels), "op": op, "tiling": [1 << i % 4, 1]})
            combine = {"add": np.add, "multiply": np.multiply, "subtract": np.subtract}[op]
            light = combine(light, to_linear(np.tile(pixels, (1, 1 << i % 4, 1)))).clip(0, 1)
        picture, = self.swatches([{"texture": self.write_image("first.png", first), "filter": "nearest",
                                   "layers": layers}])
        self.assert_close(to_linear(picture), light, 0.01)

    def test_a_light_map_lies_once_over_tiled_textures(self):
        light = enlarge(CORNERS // 2 + 100, 8)
        texels = random_pixels(4, 4, 3)
        picture, = self.swatches([{"texture": self.write_image("tile.png", texels), "tiling": 4, "filter": "nearest",
                                   "light_map": self.write_image("light.png", light)}])
        self.assert_close(picture, to_srgb(to_linear(np.tile(texels, (4, 4, 1))) * to_linear(light)), 2)


class Stencil(DrawingTest):
    def stripes(self, values, **stencil):
        """Invisible masks side by side, across a frame that is 4 wide at z = 0."""
        materials = {f"mask {i}": {"color": "#00000000", "stencil": {"ref": value, "write": True, **stencil}}
                     for i, value in enumerate(values)}
        return materials, [quad(name, i - 1.5, size=[1, 2, 1]) for i, name in enumerate(materials)]

    def shown(self, materials, masks, **stencil):
        # Listed first and lying behind, it is still drawn after the masks.
        materials = {"tested": {"stencil": stencil}, **materials}
        frame = self.draw(materials, [quad("tested", z=-1, size=8), *masks], size=(32, 16), background="#000000")
        return frame[8, 4::8, 0] / 255

    def test_every_comparison_takes_the_reference_on_its_left(self):
        values = np.array([0, 4, 5, 200])
        for name, compare in COMPARISONS.items():
            with self.subTest(compare=name):
                self.assert_close(self.shown(*self.stripes(values.tolist()), ref=5, compare=name), compare(5, values))

    def test_the_mask_limits_what_is_compared_and_what_is_written(self):
        values = [0b001, 0b011, 0b110, 0b101]
        self.assert_close(self.shown(*self.stripes(values), ref=0b111, mask=0b010, compare="equal"), [0, 1, 1, 0])
        self.assert_close(self.shown(*self.stripes(values, mask=0b011), ref=1, compare="equal"), [1, 0, 0, 1])

    def test_a_mask_writes_only_where_it_is_seen(self):
        materials, masks = self.stripes([1, 1, 1, 1])
        materials["mask 3"].update(blend="cutout")  # all of it is cut out
        materials["wall"] = {"color": "#000000"}
        materials["tested"] = {"stencil": {"ref": 1, "compare": "equal"}}
        objects = [*masks, quad("wall", -0.75, z=0.5, size=[0.5, 1, 1]), quad("tested", z=0.75, size=8)]
        frame = self.draw(materials, objects, "--frames", 2, size=(32, 16), background="#000000")
        self.assert_close(frame[8, 4::8, 0], [0, 255, 255, 0])

    def test_the_stencil_starts_each_frame_at_0(self):
        # In the second frame the mask has gone round to behind the camera.
        materials, _ = self.stripes([1])
        mask = quad("mask 0", orbit={"center": [0, 0, 5], "speed": 180 * 60})
        materials["tested"] = {"stencil": {"ref": 1, "compare": "equal"}}
        for frames, expected in (1, WHITE), (2, BLACK):
            frame = self.draw(materials, [mask, quad("tested", z=-1, size=4)], "--frames", frames, background="#000000")
            self.assert_close(frame, expected)
