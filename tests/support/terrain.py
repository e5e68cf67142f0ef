"""Terrains for tests, and the formula that a bake must match."""

import ctypes
import json
import re
import struct
import subprocess
import zlib

import numpy as np
from PIL import Image

from support.program import ROOT, ProgramTest, to_linear, to_srgb

VALIDATE = """
require("gltf-validator").validateBytes(new Uint8Array(require("fs").readFileSync(process.argv[1])))
    .then(report => console.log(JSON.stringify(report.issues)))
"""


def box_weights(count, texels_per_tile, extent, first=0):
    """[count, extent]: each source texel's share of each baked texel's box, tile by tile."""
    step = extent / texels_per_tile
    width = max(step, 1)
    weights = np.zeros((count, extent))
    for i in range(count):
        low = (first + i + 0.5) * step - width / 2
        texels = np.arange(np.floor(low), np.ceil(low + width))
        covered = np.minimum(texels + 1, low + width) - np.maximum(texels, low)
        np.add.at(weights[i], texels.astype(int) % extent, covered / width)
    return weights


def bilinear_weights(count, total, extent, first=0):
    places = (first + np.arange(count) + 0.5) / total * extent - 0.5
    return np.stack([np.interp(places, np.arange(extent), row) for row in np.eye(extent)], axis=1)


def resample(pixels, down, across):
    return np.einsum("yj,jic,xi->yxc", down, pixels, across, optimize=True)


def expected_bake(layers, splats, metres, total, window=None):
    """`layers` are (pixels, tile size). `window` is (x, y, width, height) of a bake of `total`."""
    x, y, width, height = window or (0, 0, *total)
    weights = np.zeros((height, width, 8))
    for i, splat in enumerate(splats):
        weights[..., 4 * i:4 * i + splat.shape[2]] = resample(
            splat.astype(float), bilinear_weights(height, total[1], splat.shape[0], y),
            bilinear_weights(width, total[0], splat.shape[1], x))
    weights = weights[..., :len(layers)]
    weights[weights.sum(axis=2) == 0, 0] = 1
    weights /= weights.sum(axis=2, keepdims=True)
    color = 0
    for i, (pixels, tile) in enumerate(layers):
        color = color + weights[..., i:i + 1] * resample(
            to_linear(pixels[..., :3]),
            box_weights(height, total[1] * tile / metres[1], pixels.shape[0], y),
            box_weights(width, total[0] * tile / metres[0], pixels.shape[1], x))
    return to_srgb(color)


def flat(*color):
    return np.full((2, 2, len(color)), color)


def noise(seed, *shape):
    return np.random.default_rng(seed).integers(0, 256, shape)


def waves(seed, side):
    """A smooth tile with strong contrast, so that a wrong scale or offset shows."""
    rng = np.random.default_rng(seed)
    y, x = (np.mgrid[:side, :side] + 0.5) * 2 * np.pi / side
    channels = [np.sin(x + rng.uniform(0, 6)) + np.sin(y + rng.uniform(0, 6)) for _ in range(3)]
    return np.round(140 + 45 * np.stack(channels, axis=2))


def clouds(seed, side, cycles=6):
    """Noise that tiles, with a deviation of 1 and features about `cycles` to a side."""
    frequency = np.hypot(*np.meshgrid(*[np.fft.fftfreq(side, 1 / side)] * 2))
    spectrum = np.fft.fft2(np.random.default_rng(seed).normal(size=(side, side)))
    field = np.fft.ifft2(spectrum * np.exp(-(frequency / cycles) ** 2) * (frequency > 0)).real
    return field / field.std()


def stone(seed, side=64):
    return (130 + 32 * np.dstack([clouds(seed + c, side) for c in range(3)])).clip(0, 255).round()


def normals_of(heights):
    """Green up, for heights in texels."""
    right, down = ((np.roll(heights, -1, axis) - np.roll(heights, 1, axis)) / 2 for axis in (1, 0))
    normals = np.dstack([-right, down, np.ones_like(right)])
    return np.round(127.5 + 127.5 * normals / np.linalg.norm(normals, axis=2, keepdims=True))


def as_heightmap(formula, side=65, metres=16):
    """32-bit floats of formula(x, z), for a `height` of 1."""
    z, x = (np.mgrid[:side, :side] / (side - 1) - 0.5) * metres
    return (formula(x, z) + 0 * x).astype(np.float32)


def obey_permissions():
    """A `preexec_fn` that holds root, too, to a file's mode. It does nothing for other users."""
    drop_capability, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


def read_glb(path):
    """The JSON, and a function from a buffer view's index to its bytes."""
    data = path.read_bytes()
    length, = struct.unpack_from("<I", data, 12)
    document = json.loads(data[20:20 + length])

    def view(index):
        start = 28 + length + document["bufferViews"][index]["byteOffset"]
        return data[start:start + document["bufferViews"][index]["byteLength"]]

    return document, view


class TerrainTest(ProgramTest):
    def write_terrain(self, layers, splats, metres=(16, 16), heights=None, scene=None, **keys):
        """A layer is its pixels, its tile size and optionally more keys, among which arrays are images."""
        terrain = {
            "size": list(metres),
            "layers": [self.write_layer(i, *layer) for i, layer in enumerate(layers)],
            "splat": [self.write_image(f"splat{i}.png", splat) for i, splat in enumerate(splats)],
            **keys}
        if heights is not None:
            terrain["heightmap"] = "height.tif" if heights.dtype == np.float32 else "height.png"
            Image.fromarray(heights).save(self.dir / terrain["heightmap"])
        return self.write_scene({"terrain": terrain, **(scene or {})}, "map.json")

    def write_layer(self, index, pixels, tile, keys=None):
        more = {key: self.write_image(f"{key}{index}.png", value) if isinstance(value, np.ndarray) else value
                for key, value in (keys or {}).items()}
        return {"texture": self.write_image(f"layer{index}.png", pixels), "tile_size": tile, **more}

    def verify(self, name, size, *options, scene="map.json"):
        """The mean errors of the three views."""
        report = self.mipwalk("bake", scene, name, "--size", size, "--verify", *options).stdout
        errors = [float(mean) for mean in re.findall(r"mean error ([\d.]+)", report)]
        self.assertEqual(len(errors), 3, report)
        return errors

    def validate_glb(self, name):
        """With Khronos's validator."""
        result = subprocess.run(["node", "-e", VALIDATE, self.dir / name], cwd=ROOT / "tests",
                                capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        issues = json.loads(result.stdout)
        self.assertEqual((issues["numErrors"], issues["numWarnings"]), (0, 0), issues)

    def write_rgb16(self, name, pixels):
        """A kind of PNG that Pillow cannot write."""
        def chunk(content):
            return (struct.pack(">I", len(content) - 4) + content +
                    struct.pack(">I", zlib.crc32(content)))

        header = struct.pack(">IIBBBBB", pixels.shape[1], pixels.shape[0], 16, 2, 0, 0, 0)
        rows = b"".join(b"\0" + row.astype(">u2").tobytes() for row in pixels)
        (self.dir / name).write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) +
                                      chunk(b"IDAT" + zlib.compress(rows)) + chunk(b"IEND"))

    def files(self):
        return {path.name: path.read_bytes() for path in self.dir.iterdir() if path.is_file()}
