"""The faults that artists make, planted in real textures that had none.

Each planter writes its files into an empty folder and returns the arguments of `check`; or None if the
texture does not suit it, as when the fault would not show there.
"""

import shutil
import struct
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import normal_truth
import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.colors import DISPLAY_P3, icc_profile, in_srgb
from support.formats import dds, ktx2

VK_LINEAR, VK_SRGB, DXGI_FLOATS, DDS_CUBE = 37, 43, 2, 0xFE00
DDS_HEADER = 128


@dataclass
class Plot:
    source: Path
    pixels: np.ndarray  # RGBA
    others: Callable[[], np.ndarray]  # another picture each time
    folder: Path
    turn: int  # picks among the forms of a fault
    convert: Callable[..., object]

    def save(self, pixels: np.ndarray, name: str = "", **options: object) -> str:
        """Under the source's own name, unless the fault lies in the name."""
        path = self.folder / (name or f"{self.source.stem}.png")
        is_opaque = pixels.shape[2] == 3 or (pixels[..., 3] == 255).all()
        rounded = np.clip(np.round(pixels[..., :3] if is_opaque else pixels), 0, 255).astype(np.uint8)
        Image.fromarray(rounded).save(path, compress_level=1, **options)
        return str(path)

    def write(self, name: str, data: bytes) -> str:
        (self.folder / name).write_bytes(data)
        return str(self.folder / name)


Arguments = list[str] | None


def resized(pixels: np.ndarray, width: int, height: int) -> np.ndarray:
    return np.array(Image.fromarray(pixels).resize((width, height), Image.BOX))


def halved(values: np.ndarray) -> np.ndarray:
    even = values[:len(values) // 2 * 2, :values.shape[1] // 2 * 2]
    return (even[::2, ::2] + even[1::2, ::2] + even[::2, 1::2] + even[1::2, 1::2]) / 4


def halo(plot: Plot) -> Arguments:
    """Saved with black or white under alpha 0. It must change the edge by 24 once a GPU halves it."""
    before = plot.pixels.astype(np.float32)
    hidden = before[..., 3:] == 0
    after = np.where(hidden, [*[255 * (plot.turn % 2)] * 3, 0], before)
    alpha = halved(before[..., 3:]) / 255
    edge = ((halved(hidden * 1.0) > 0) & (alpha > 0))[..., 0]
    right = halved(before[..., :3] * before[..., 3:] / 255)
    error = abs(halved(after[..., :3]) * alpha - right).max(axis=2)[edge]
    return [plot.save(after)] if error.size > len(before) and error.mean() >= 24 else None


def matte(plot: Plot) -> Arguments:
    """Flattened on black or white, with its alpha put back. That must change the soft texels by 32."""
    before = plot.pixels.astype(np.float32)
    alpha = before[..., 3:] / 255
    after = np.dstack([before[..., :3] * alpha + 255 * (plot.turn % 2) * (1 - alpha), before[..., 3:]])
    change = abs(after - before).max(axis=2)[(abs(alpha - 0.5) < 0.35)[..., 0]]
    return [plot.save(after)] if change.size > len(before) and change.mean() >= 32 else None


def fence(plot: Plot) -> Arguments:
    y, x = np.indices(plot.pixels.shape[:2])
    pitch = 11 + plot.turn % 5
    wires = ((x + y) % pitch < 2) | ((x - y) % pitch < 2)
    return [plot.save(np.dstack([plot.pixels[..., :3], 255 * wires]))] if min(wires.shape) >= 128 else None


def opaque_alpha(plot: Plot) -> Arguments:
    Image.fromarray(plot.pixels).save(plot.folder / f"{plot.source.stem}.png", compress_level=1)
    return [str(plot.folder)]


def seam(plot: Plot) -> Arguments:
    """A tile is cropped, or was lit from one side. The new step must be 8 over the usual one, and thrice it."""
    def steps(pixels: np.ndarray) -> np.ndarray:
        runs = pixels[:len(pixels) // 8 * 8].reshape(-1, 8, *pixels.shape[1:]).mean(axis=1)
        return abs(runs - np.roll(runs, 1, axis=1)).max(axis=2).mean(axis=0)

    before = plot.pixels[..., :3].astype(np.float32)
    width = before.shape[1]
    after = before[:, :width * 13 // 16] if plot.turn % 2 else before * np.linspace(0.75, 1.25, width)[:, None]
    old, new = steps(before), steps(np.clip(after, 0, 255))
    tiled = old[0] < 2 * old[1:].mean()
    shows = new[0] > max(3 * new[1:].mean(), new[1:].mean() + 8)
    return [plot.save(after), "--tiling-texture"] if tiled and shows else None


def bumpy(plot: Plot) -> bool:
    return bool(plot.pixels[..., :2].reshape(-1, 2).std(axis=0).min() > 4)


def gamma(plot: Plot) -> Arguments:
    curved = 255 * (plot.pixels[..., :3] / 255) ** (2.2 if plot.turn % 2 else 1 / 2.2)
    return [plot.save(curved)] if bumpy(plot) else None


def faded(plot: Plot) -> Arguments:
    """Its layer was left at 70% over grey."""
    return [plot.save(127.5 + 0.7 * (plot.pixels[..., :3] - 127.5))]


def flipped(plot: Plot, channel: int = 1) -> Arguments:
    green = normal_truth.green_of(plot.source, plot.pixels)
    pixels = plot.pixels.copy()
    if green < 0:
        pixels[..., 1] ^= 255
    pixels[..., channel] ^= 255
    for guide in normal_truth.guides_of(plot.source):
        shutil.copy(guide, plot.folder)
    return [plot.save(pixels)] if green else None


def flipped_red(plot: Plot) -> Arguments:
    return flipped(plot, 0)


def bgr_normals(plot: Plot) -> Arguments:
    return [plot.save(plot.pixels[..., 2::-1], "rock_normal.png")]


def color_named_normal(plot: Plot) -> Arguments:
    return [plot.save(plot.pixels, "rock_normal.png")]


def normals_named_data(plot: Plot) -> Arguments:
    word = ("metallic", "roughness", "albedo", "ao")[plot.turn % 4]
    return [plot.save(plot.pixels, f"rock_{word}.png")] if bumpy(plot) else None


def as_ktx2(plot: Plot, name: str, vulkan: int) -> str:
    height, width = plot.pixels.shape[:2]
    return plot.write(name, ktx2(width, height, [plot.pixels.tobytes()], vulkan=vulkan))


def srgb_normals(plot: Plot) -> Arguments:
    return [as_ktx2(plot, f"{plot.source.stem}.ktx2", VK_SRGB)]


def linear_color(plot: Plot) -> Arguments:
    return [as_ktx2(plot, "rock_albedo.ktx2", VK_LINEAR)]


def wide_profile(plot: Plot) -> Arguments:
    """Painted on a Display P3 screen. Its colours must shift by a mean of 3."""
    colors = plot.pixels[::4, ::4, :3]
    shows = abs(in_srgb(colors, DISPLAY_P3) - colors).max(axis=2).mean() >= 3
    return [plot.save(plot.pixels, icc_profile=icc_profile("Display P3", DISPLAY_P3))] if shows else None


def stale_mips(plot: Plot) -> Arguments:
    """Level 0 was repainted, and the old picture's mips stayed. The two must differ by a mean of 16."""
    new, old = resized(plot.pixels, 256, 256), resized(plot.others(), 256, 256)
    files = []
    for pixels in new, old:
        plot.convert(plot.save(pixels, "in.png"), plot.folder / "in.dds", "--format", ("rgba8", "bc1")[plot.turn % 2])
        files.append((plot.folder / "in.dds").read_bytes())
    cut = DDS_HEADER + (256 * 256 // 2 if plot.turn % 2 else 256 * 256 * 4)
    differs = abs(resized(new, 32, 32).astype(int) - resized(old, 32, 32)).max(axis=2).mean() >= 16
    return [plot.write(f"{plot.source.stem}.dds", files[0][:cut] + files[1][cut:])] if differs else None


def no_mips(plot: Plot) -> Arguments:
    plot.save(np.full((8, 8, 3), (128, 128, 255)), "rock_normal.png")
    return [as_ktx2(plot, "rock_albedo.ktx2", VK_SRGB)]


def ragged_blocks(plot: Plot) -> Arguments:
    plot.convert(plot.save(resized(plot.pixels, 126, 128)), plot.folder / "out.dds", "--format", "bc1")
    return [str(plot.folder / "out.dds")]


def not_finite(plot: Plot) -> Arguments:
    floats = (resized(plot.pixels, 128, 128) / 255).astype(np.float32)
    floats[plot.turn * 37 % 128, plot.turn * 53 % 128, plot.turn % 3] = (np.nan, np.inf)[plot.turn % 2]
    return [plot.write("light.dds", dds(128, 128, floats.tobytes(), dxgi=DXGI_FLOATS))]


def turned_face(plot: Plot) -> Arguments:
    """A face of a cube that was made from the picture is turned, mirrored or swapped. Its border must change by 12."""
    half = resized(plot.pixels, 256, 256)
    plot.convert(plot.save(np.hstack([half, half[:, ::-1]]), "in.png"), plot.folder / "in.dds", "--cube", "--max-levels", 1)
    data = (plot.folder / "in.dds").read_bytes()
    (side,) = struct.unpack_from("<I", data, 12)
    before = np.frombuffer(data[DDS_HEADER:], np.uint8).reshape(6, side, side, 4)
    after, face, form = before.copy(), plot.turn % 6, plot.turn % 5
    if form < 4:
        after[face] = np.rot90(before[face], form) if form else before[face, :, ::-1]
    else:
        after[[face, face ^ 1]] = before[[face ^ 1, face]]
    change = abs(after[face].astype(int) - before[face]).max(axis=2)
    shows = np.mean([change[0], change[-1], change[:, 0], change[:, -1]]) >= 12
    return [plot.write("sky.dds", dds(side, side, after.tobytes(), caps2=DDS_CUBE))] if shows else None


def atlas(plot: Plot) -> Arguments:
    cell = (16, 24, 32, 64)[plot.turn % 4]
    rows = [np.hstack([resized(plot.others(), cell, cell) for _ in range(3)]) for _ in range(2)]
    return [plot.save(np.vstack(rows)), "--atlas", f"{cell}x{cell}"]


def lost_texture(plot: Plot) -> Arguments:
    plot.write("a.mtl", f"newmtl a\nmap_Kd {plot.source.name}\n".encode())
    return [plot.write("a.obj", b"mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n")]


def over_budget(plot: Plot) -> Arguments:
    plot.write(".mipwalk.json", b'{"budget": {"max_size": %d}}' % (max(plot.pixels.shape) // 2))
    return [plot.save(plot.pixels)]


class Fault(NamedTuple):
    name: str
    rule: str
    soil: str  # "picture", "cutout" or "normals"
    plant: Callable[[Plot], Arguments]


FAULTS = [
    Fault("halo", "alpha-fringe", "cutout", halo),
    Fault("matte", "alpha-matte", "cutout", matte),
    Fault("thin cut-out", "coverage-loss", "picture", fence),
    Fault("opaque alpha", "unused-alpha", "picture", opaque_alpha),
    Fault("seam", "seam", "picture", seam),
    Fault("normals through gamma", "normal-length", "normals", gamma),
    Fault("faded normals", "normal-length", "normals", faded),
    Fault("green flipped", "normal-green", "normals", flipped),
    Fault("red flipped", "normal-green", "normals", flipped_red),
    Fault("normals as BGR", "role-mismatch", "normals", bgr_normals),
    Fault("colour named normal", "role-mismatch", "picture", color_named_normal),
    Fault("normals misnamed", "role-mismatch", "normals", normals_named_data),
    Fault("normals as sRGB", "color-space", "normals", srgb_normals),
    Fault("colour as linear", "color-space", "picture", linear_color),
    Fault("Display P3", "color-space", "picture", wide_profile),
    Fault("stale mips", "mip-mismatch", "picture", stale_mips),
    Fault("no mips", "no-mips", "picture", no_mips),
    Fault("ragged blocks", "block-size", "picture", ragged_blocks),
    Fault("NaN or infinity", "not-finite", "picture", not_finite),
    Fault("turned face", "cube-seam", "picture", turned_face),
    Fault("atlas", "atlas-bleed", "picture", atlas),
    Fault("lost texture", "missing-texture", "picture", lost_texture),
    Fault("over budget", "budget", "picture", over_budget),
]
