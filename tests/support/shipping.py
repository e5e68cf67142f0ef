"""Inputs and readers for the tests of convert's formats, folders, pack and diff."""

import json
import struct
import subprocess

import numpy as np
from PIL import Image

from support import formats
from support.program import ProgramTest


def waves(width=64, height=48, channels=3):
    """Smooth, but with every channel going its own way."""
    y, x = np.mgrid[:height, :width]
    planes = [127.5 + 110 * np.sin(x / (9 + 3 * c) + c) * np.cos(y / (14 - 2 * c)) for c in range(channels)]
    return np.rint(np.dstack(planes)).astype(int)


def bumps(side=64, period=32, steepness=0.6):
    """The unit normals of an egg crate, from -1 to 1."""
    y, x = np.mgrid[:side, :side] * 2 * np.pi / period + 0.4
    normals = np.dstack([-steepness * np.cos(x) * np.sin(y), steepness * np.sin(x) * np.cos(y), np.ones_like(x)])
    return normals / np.linalg.norm(normals, axis=2, keepdims=True)


def as_bytes(normals):
    return np.rint(normals * 127.5 + 127.5).astype(int)


def psnr(first, second, peak=255):
    return 10 * np.log10(peak**2 / np.mean((np.asarray(first, float) - second) ** 2))


class ShippingTest(ProgramTest):
    def write_image(self, name, pixels):
        (self.dir / name).parent.mkdir(parents=True, exist_ok=True)
        return super().write_image(name, pixels)

    def write(self, name, data):
        (self.dir / name).parent.mkdir(parents=True, exist_ok=True)
        (self.dir / name).write_bytes(data)
        return name

    def write_floats(self, name, texels):
        """A DDS of RGBA32F, from three or four channels."""
        height, width, channels = texels.shape
        whole = np.dstack([texels, np.ones((height, width, 4 - channels))])
        return self.write(name, formats.dds(width, height, whole.astype("<f4").tobytes(), dxgi=2))

    def write_deep_grey(self, name, values):
        Image.fromarray(np.asarray(values).astype(np.uint16)).save(self.dir / name)
        return name

    def convert(self, *args):
        """Returns the warnings."""
        return self.mipwalk("convert", *args).stderr

    def pixels(self, file, *options):
        self.convert(file, "seen.png", *options)
        return self.read_image("seen.png")

    def floats(self, file, *options):
        """Level 0 in linear light, by way of halves."""
        self.convert(file, "seen.dds", "--format", "rgba16f", "--max-levels", 1, *options)
        return self.dds_texels("seen.dds", "<f2", 4).astype(float)

    def facts(self, file, *keys):
        [facts] = json.loads(self.mipwalk("info", file, "--json").stdout)
        return [facts[key] for key in keys]

    def dxgi(self, name):
        data = (self.dir / name).read_bytes()
        self.assertEqual(data[84:88], b"DX10")
        return struct.unpack_from("<I", data, 128)[0]

    def dds_texels(self, name, kind, channels):
        """Level 0 of an uncompressed DDS with the DX10 header."""
        data = (self.dir / name).read_bytes()
        height, width = struct.unpack_from("<2I", data, 12)
        return np.frombuffer(data, kind, height * width * channels, 148).reshape(height, width, channels)

    def tool(self, *command):
        return subprocess.run(command, cwd=self.dir, check=True, capture_output=True, text=True).stdout
