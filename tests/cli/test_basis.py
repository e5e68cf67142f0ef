"""ETC1S and UASTC, against Basis Universal's own transcoder, in the build that three.js ships."""

import json
import random
import struct
import subprocess

import numpy as np

from fuzz import basis_files as b
from support import formats as f
from support.program import IMAGES, MODELS, ROOT, ProgramTest, needs_images, needs_models

# Writes FILE.rgba for each file: every level, within it each layer, within that each face.
TRANSCODE = """
const fs = require("fs"), folder = "node_modules/three/examples/jsm/libs/basis/", RGBA32 = 13;
const source = fs.readFileSync(folder + "basis_transcoder.js", "utf8");
const start = new Function("require", "__dirname", source + "; return BASIS;")(require, folder);
start({wasmBinary: fs.readFileSync(folder + "basis_transcoder.wasm")}).then(basis => {
    basis.initializeBasis();
    for (const path of process.argv.slice(1)) {
        const file = new basis.KTX2File(new Uint8Array(fs.readFileSync(path))), surfaces = [];
        if (!file.isValid() || !file.startTranscoding()) throw new Error(path);
        for (let level = 0; level < file.getLevels(); level++)
            for (let layer = 0; layer < Math.max(file.getLayers(), 1); layer++)
                for (let face = 0; face < file.getFaces(); face++) {
                    const texels = new Uint8Array(file.getImageTranscodedSizeInBytes(level, layer, face, RGBA32));
                    if (!file.transcodeImage(texels, level, layer, face, RGBA32, 0, -1, -1)) throw new Error(path);
                    surfaces.push(texels);
                }
        fs.writeFileSync(path + ".rgba", Buffer.concat(surfaces));
    }
});
"""

WITH_ALPHA = b.ETC1S_RGB, b.ETC1S_AAA
# One block, with the endpoint and the selector 0.
ONE_BLOCK = [("prediction", b.STEP), ("step", 0), ("selector", 0)]


def swizzled(texels, swizzle):
    sources = np.concatenate([texels, np.broadcast_to([0, 255], (*texels.shape[:-1], 2))], axis=-1)
    return sources[..., ["rgba01".index(letter) for letter in swizzle]]


def patched(file, offset, layout, *values):
    file = bytearray(file)
    struct.pack_into(layout, file, offset, *values)
    return bytes(file)


class BasisTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.random = random.Random(1)

    def save(self, file, name="in.ktx2"):
        (self.dir / name).write_bytes(file)
        return name

    def reference(self, *files):
        paths = [self.dir / self.save(file, f"{number}.ktx2") for number, file in enumerate(files)]
        result = subprocess.run(["node", "-e", TRANSCODE, *paths], cwd=ROOT / "tests", capture_output=True, text=True,
                                check=False)
        self.assertEqual(result.returncode, 0, result.stderr[-500:])
        return [np.fromfile(f"{path}.rgba", np.uint8).reshape(-1, 4) for path in paths]

    def decoded(self, file, *options):
        """The texels of the file's own levels, in the reference's order."""
        self.mipwalk("convert", self.save(file), "out.ktx2", "--format", "rgba8", *options)
        plain = (self.dir / "out.ktx2").read_bytes()
        places = [struct.unpack_from("<2Q", plain, 80 + 24 * level) for level in range(file[40])]
        return np.frombuffer(b"".join(plain[start:start + size] for start, size in places), np.uint8).reshape(-1, 4)

    def assert_as_reference(self, files):
        self.assertTrue(files)
        for (name, file), expected in zip(files.items(), self.reference(*files.values()), strict=True):
            with self.subTest(name):
                np.testing.assert_array_equal(self.decoded(file), expected)

    def info(self, file):
        return json.loads(self.mipwalk("info", "--json", self.save(file)).stdout)[0]


class Texels(BasisTest):
    def test_every_uastc_mode_and_pattern(self):
        files = {}
        for mode in range(19):
            patterns = b.PATTERNS[mode][2] if mode in b.PATTERNS else 30
            blocks = b"".join(b.uastc_block(self.random, mode, i % patterns) for i in range(32 * 32))
            files[f"mode {mode}"] = b.container(b.UASTC, [b.UASTC_RGBA], 128, 128, [blocks], scheme=b.PLAIN,
                                                srgb=mode % 2 == 0)
        self.assert_as_reference(files)

    def test_every_way_to_code_etc1s(self):
        self.assert_as_reference({str(options): b.etc1s(self.random, 250, 190, **options) for options in [
            {}, {"grey": True}, {"raw": True}, {"channels": WITH_ALPHA}, {"endpoints": 1, "selectors": 1},
            {"history": 1}, {"history": 7}, {"history": 64, "endpoints": 300, "selectors": 200},
            {"endpoints": 16000, "selectors": 16000, "history": 300}]})

    def test_sizes_levels_faces_and_layers(self):
        files = {}
        for width, height, options in [
                (1, 1, {}), (3, 9, {"levels": 4}), (37, 22, {"levels": 6}), (16, 16, {"levels": 2}),
                (1030, 70, {}), (10, 10, {"levels": 4, "faces": 6}), (9, 14, {"levels": 3, "layers": 5}),
                (6, 6, {"levels": 3, "layers": 2, "faces": 6})]:
            name = f"{width} x {height} {options}"
            files[f"ETC1S {name}"] = b.etc1s(self.random, width, height, **options)
            files[f"ETC1S with alpha {name}"] = b.etc1s(self.random, width, height, channels=WITH_ALPHA, **options)
            files[f"UASTC {name}"] = b.uastc(self.random, width, height, **options)
            files[f"UASTC with zstd {name}"] = b.uastc(self.random, width, height, scheme=b.ZSTD, **options)
        self.assert_as_reference(files)

    def test_the_frames_of_a_video_are_layers(self):
        self.assert_as_reference({
            str(channels): b.etc1s(self.random, 50, 30, levels=3, layers=6, p_frames=(1, 2, 4, 5), channels=channels)
            for channels in [(b.ETC1S_RGB,), WITH_ALPHA]})

    def test_what_the_reference_does_not_read_equals_a_twin_that_it_does(self):
        def twins(write, first, second):
            return [write(random.Random(2), 9, 9, **options) for options in (first, second)]

        plain, with_zlib = twins(b.uastc, {}, {"scheme": b.ZLIB})
        np.testing.assert_array_equal(self.decoded(with_zlib), *self.reference(plain))
        for write in b.etc1s, b.uastc:
            array, volume = twins(write, {"layers": 3}, {"depth": 3})
            np.testing.assert_array_equal(self.decoded(volume, "--layer", 2), self.reference(array)[0][2 * 81:])
            self.assertEqual(self.info(write(self.random, 9, 9, depth=5, levels=4))["levels"], 4)

    @needs_models
    def test_the_textures_of_public_models(self):
        files = {str(path): path.read_bytes() for path in MODELS.glob("Avocado*/*.ktx2")}
        glb = (MODELS / "AlphaBlendETC1S/AlphaBlendETC1S.glb").read_bytes()
        [size] = struct.unpack_from("<I", glb, 12)
        model = json.loads(glb[20:20 + size])
        for view in (model["bufferViews"][image["bufferView"]] for image in model["images"]):
            files[str(view)] = glb[28 + size + view.get("byteOffset", 0):][:view["byteLength"]]
        self.assertGreater(len(files), 6)
        self.assert_as_reference(files)

    @needs_images
    def test_a_file_of_an_early_encoder(self):
        self.assert_as_reference({"toktx": (IMAGES / "ktx2/alpha_simple_basis.ktx2").read_bytes()})


class Meaning(BasisTest):
    def test_the_descriptor_says_which_channels_there_are(self):
        def etc1s(*channels):
            return b.etc1s(self.random, 20, 20, channels=channels)

        def uastc(channel):
            return b.uastc(self.random, 20, 20, channel=channel)

        cases = [
            ("ETC1S RGB", etc1s(b.ETC1S_RGB), "rgb1"), ("ETC1S RGBA", etc1s(*WITH_ALPHA), "rgba"),
            ("ETC1S RGBA", etc1s(b.ETC1S_RGB, b.ETC1S_AAA | 0x10), "rgba"),  # marked as linear
            ("ETC1S RRR", etc1s(b.ETC1S_RRR), "rrr1"), ("ETC1S RRRA", etc1s(b.ETC1S_RRR, b.ETC1S_AAA), "rrra"),
            ("ETC1S RRRG", etc1s(b.ETC1S_RRR, b.ETC1S_GGG), "ra01"),
            ("UASTC RGB", uastc(b.UASTC_RGB), "rgb1"), ("UASTC RGBA", uastc(b.UASTC_RGBA), "rgba"),
            ("UASTC RRR", uastc(b.UASTC_RRR), "rrr1"), ("UASTC RRRG", uastc(b.UASTC_RRRG), "ra01"),
            ("UASTC RG", uastc(b.UASTC_RG), "rg01")]
        for (name, file, swizzle), texels in zip(cases, self.reference(*(case[1] for case in cases)), strict=True):
            with self.subTest(name):
                np.testing.assert_array_equal(self.decoded(file), swizzled(texels, swizzle))
                fact = self.info(file)
                self.assertEqual(fact["format"], name)
                self.assertEqual(fact["alpha"], "translucent" if swizzle[3] == "a" else "none")

    def test_orientation_and_swizzle_apply(self):
        keys = {"KTXorientation": "lu", "KTXswizzle": "g0r1"}
        files = [b.etc1s(self.random, 7, 10, channels=(b.ETC1S_RRR, b.ETC1S_GGG), keys=keys),
                 b.uastc(self.random, 7, 10, keys=keys)]
        for file, texels, swizzle in zip(files, self.reference(*files), ["a0r1", "g0r1"], strict=True):
            np.testing.assert_array_equal(self.decoded(file), swizzled(texels[::-1], swizzle))

    def test_info_tells_what_the_file_states_and_what_the_gpu_holds(self):
        for write in b.etc1s, b.uastc:
            fact = self.info(write(self.random, 6, 6, levels=2, layers=3, faces=6))
            self.assertEqual(
                [fact[key] for key in ("levels", "layers", "faces", "color_space", "color_space_stated", "profile",
                                       "premultiplied", "gpu_bytes")],
                [2, 3, 6, "srgb", True, None, False, 4 * 18 * (36 + 9)])
            self.assertEqual(self.info(write(self.random, 4, 4, srgb=False))["color_space"], "linear")
            self.assertTrue(self.info(write(self.random, 4, 4, premultiplied=True))["premultiplied"])
            self.assertIn("P3", self.info(write(self.random, 4, 4, primaries=10))["profile"])
        self.assertIn("KTX 2 UASTC RGBA", self.mipwalk("info", "in.ktx2").stdout)

    def test_the_texels_reach_the_frame(self):
        files = b.etc1s(self.random, 16, 16, levels=5), b.uastc(self.random, 16, 16, levels=5)
        for file, texels in zip(files, self.reference(*files), strict=True):
            frame = self.frame({
                "camera": {"position": [0, 0, 0.5], "target": [0, 0, 0], "fov": 90},
                "materials": {"m": {"texture": self.save(file), "filter": "nearest", "blend": "opaque"}},
                "objects": [{"shape": "quad", "material": "m"}]}, size=(16, 16))
            self.assert_close(frame, texels[:256, :3].reshape(16, 16, 3), 1)

    def test_a_normal_map_of_two_channels_gets_its_z(self):
        file = b.etc1s(self.random, 16, 16, channels=(b.ETC1S_RRR, b.ETC1S_GGG), srgb=False)
        slopes = self.reference(file)[0][:, [0, 3]] / 127.5 - 1
        frame = self.frame({
            "camera": {"position": [0, 0, 0.5], "target": [0, 0, 0], "fov": 90},
            "materials": {"m": {"normal_map": self.save(file), "filter": "nearest"}},
            "objects": [{"shape": "quad", "material": "m"}]}, "--view", "normals", size=(16, 16))
        z = np.sqrt(np.maximum(1 - (slopes ** 2).sum(axis=1), 0))
        self.assertGreater(z.max(), 0.5)
        self.assert_close(frame[..., 2].ravel(), 127.5 + 127.5 * z, 2)

    def test_check_knows_that_it_is_in_blocks(self):
        found = self.mipwalk("check", self.save(b.uastc(self.random, 6, 6)), status=1).stdout
        self.assertIn("Direct3D 11 refuses it", found)


class Refusals(BasisTest):
    def assert_refused(self, cases):
        for number, (file, words) in enumerate(cases):
            with self.subTest(f"{number}: {words}"):
                self.refused("info", self.save(file), saying=["in.ktx2", words])

    def test_other_kinds_are_refused_by_name(self):
        def kind(model, scheme, **options):
            return b.container(model, [0], 4, 4, [bytes(16)], scheme=scheme, **options)

        self.assert_refused([
            (kind(167, 2, vulkan=1000066000), "UASTC HDR 4x4"), (kind(168, 4), "UASTC HDR 6x6"),
            (kind(168, 1), "UASTC HDR 6x6"), (kind(169, 5), "XUASTC"), (kind(170, 6), "XUBC7"),
            (kind(b.ETC1S, b.PLAIN), "without BasisLZ"), (kind(b.UASTC, 7), "scheme 7"),
            (kind(b.UASTC, b.BASIS_LZ), "does not hold ETC1S"), (kind(b.UASTC, b.PLAIN, vulkan=145), "format 145"),
            (f.ktx2(4, 4, [bytes(16)], vulkan=0, model=b.UASTC), "channels"),
            (b.uastc(self.random, 4, 4, channel=1), "channels"),
            (b.etc1s(self.random, 4, 4, channels=(b.ETC1S_RGB, b.ETC1S_GGG)), "channels")])

    def test_a_uastc_block_that_is_not_valid_is_not_painted_over(self):
        blocks = [b"\x45" + bytes(15)] + [b.uastc_block(self.random, mode, count)
                                          for mode, (_, _, count) in b.PATTERNS.items()]
        self.assert_refused([(b.container(b.UASTC, [0], 8, 4, [bytes(16) + block], scheme=b.PLAIN), "not valid UASTC")
                             for block in blocks])

    def test_a_slice_must_stay_within_its_image_and_its_codebooks(self):
        def with_slice(*tokens, history=8):
            return b.etc1s(self.random, 4, 4, endpoints=5, selectors=5, history=history, tokens=list(tokens))

        prediction, step, selector = ONE_BLOCK
        for history in 0, 8:
            self.assertEqual(self.info(with_slice(*ONE_BLOCK, history=history))["width"], 4)
        self.assert_refused([(file, "slice does not decode") for file in [
            *(with_slice(("prediction", outside), selector) for outside in (b.LEFT, b.ABOVE, b.ABOVE_LEFT)),
            with_slice(("prediction", 256 + b.STEP), step, selector),
            with_slice(prediction, ("step", 10), selector),
            with_slice(prediction, step, ("selector", 5 + 9)),
            with_slice(prediction, step, ("selector", 5 + 8), ("run", 0)),  # a run of three blocks
            with_slice(*ONE_BLOCK, (8, 0)),
            # Zeros past the end would do for the other blocks of a wider image.
            patched(b.etc1s(self.random, 4, 4, tokens=[("prediction", 0xFF), step, selector]), 20, "<I", 64)]])

    def test_a_huffman_code_must_be_whole(self):
        def with_code(count, *tokens):
            """As the first code of the endpoints. Its lengths are sent in two bits each: a run of 3 to 10 zeros is 1,
            3 to 6 repeats are 3, the length 1 is 0 and the length 2 is 2."""
            small = [(3, 2 * (place in (0, 2, 16, 18))) for place in range(19)]
            others = b.describe(self.random, {0: "0"}) * 3
            book = b.pack([(14, count), (5, 19), *small, *tokens, *others, (32, 0)])
            return b.etc1s(self.random, 4, 4, endpoints=1, tokens=ONE_BLOCK, own_endpoints=book)

        one, two, zeros, repeats = (2, 0), (2, 2), (2, 1), (2, 3)
        for file in with_code(3, one, two, two), with_code(4, two, repeats, (2, 0)):
            self.assertEqual(self.info(file)["width"], 4)
        self.assert_refused([(file, "endpoints do not decode") for file in [
            with_code(0), with_code(2, one, two), with_code(3, one, one, one), with_code(4, one, one, zeros, (3, 0)),
            with_code(5, repeats, (2, 0), one, one)]])

    def test_the_global_data_must_agree_with_the_header(self):
        file = b.etc1s(self.random, 8, 8)
        [start] = struct.unpack_from("<Q", file, 64)
        sizes = struct.unpack_from("<3I", file, start + 4)
        selectors = start + 40 + sizes[0]
        self.assert_refused([
            (patched(file, 32, "<I", 2), "wrong size"), (patched(file, start, "<H", 0), "endpoints"),
            (patched(file, start, "<H", 900), "endpoints"), (patched(file, start + 2, "<H", 900), "selectors"),
            (patched(file, start + 12, "<2I", sizes[2] - 1, 1), "Huffman tables"),
            (patched(file, selectors, "B", file[selectors] | 1), "global selector codebook"),
            (patched(file, start + 24, "<I", 1), "outside"), (patched(file, start + 20, "<I", b.P_FRAME), "P-frame"),
            (b.etc1s(self.random, 8, 8, slice_count=2), "alpha slice"),
            (b.etc1s(self.random, 8, 8, channels=WITH_ALPHA, slice_count=1), "empty")])

    def test_a_file_that_is_cut_off(self):
        for file in b.etc1s(self.random, 9, 9, levels=2), b.uastc(self.random, 9, 9, levels=2, scheme=b.ZSTD):
            self.assert_refused([(file[:size], "cut off") for size in [*range(20, len(file), 29), len(file) - 1]])

    def test_the_limits_count_the_decoded_image(self):
        for file in b.etc1s(self.random, 4, 4), b.uastc(self.random, 4, 4, scheme=b.ZSTD):
            self.assert_refused([(patched(file, 20, "<2I", 32768, 32768), "--max-memory"),
                                 (patched(file, 20, "<I", 32769), "limit"), (patched(file, 32, "<I", 2049), "limit")])
