"""Skies and shading formulas for the tests of physically based materials, from their definitions."""

import numpy as np

from support import formats
from support.drawing import DrawingTest, rays, unit

# It sees a ball of radius 1 at the origin almost as from infinity.
FAR_CAMERA = {"position": [0, 0, 50], "target": [0, 0, 0], "fov": 2.4}
BALL = {"shape": "sphere", "material": "m", "scale": 2}


def neutral(light):
    """Khronos PBR Neutral, as its specification writes it."""
    f90, start, desaturation = 0.04, 0.8 - 0.04, 0.15
    least = min(light)
    color = np.subtract(light, least - least ** 2 / (4 * f90) if least <= 2 * f90 else f90)
    peak = color.max()
    if peak <= start:
        return color
    new_peak = 1 - (1 - start) ** 2 / (peak + 1 - 2 * start)
    kept = 1 / (desaturation * (peak - new_peak) + 1)
    return color * new_peak / peak * kept + new_peak * (1 - kept)


def aces(light):
    x = np.asarray(light)
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14)


def specular_brdf(to_eye, to_light, roughness, head_on):
    """Appendix B of the glTF specification, times N.L, for the normal +Z."""
    a2 = roughness ** 4
    half = unit(to_eye + to_light)
    n_v, n_l = to_eye[..., 2], np.maximum(to_light[..., 2], 0)
    density = a2 / (np.pi * (half[..., 2] ** 2 * (a2 - 1) + 1) ** 2)
    visibility = 0.5 / (n_l * np.sqrt(a2 + (1 - a2) * n_v ** 2) + n_v * np.sqrt(a2 + (1 - a2) * n_l ** 2))
    return density * visibility * (head_on + (1 - head_on) * (1 - (to_eye * half).sum(-1)) ** 5) * n_l


def panorama(height):
    """The direction of each texel, and its solid angle."""
    longitude, latitude = np.meshgrid(((np.arange(2 * height) + 0.5) / height - 1) * np.pi,
                                      (0.5 - (np.arange(height) + 0.5) / height) * np.pi)
    ring = np.cos(latitude)
    return (np.dstack([ring * np.sin(longitude), np.sin(latitude), -ring * np.cos(longitude)]),
            ring * (np.pi / height) ** 2)


def ball_normals(side):
    """Under each pixel of FAR_CAMERA, and which pixels are well inside the outline."""
    ray, eye = rays(FAR_CAMERA, side), np.array(FAR_CAMERA["position"])
    nearest = -(ray @ eye)
    depth = 1 - (eye @ eye - nearest ** 2)
    return eye + ray * (nearest - np.sqrt(np.maximum(depth, 0)))[..., None], depth > 0.1


class LightTest(DrawingTest):
    def float_sky(self, light, name="sky.ktx2", kind="<f4"):
        """A panorama of floats, from an array of greys or one grey."""
        grey = np.asarray(light) if np.ndim(light) else np.full((4, 8), light)
        texels = np.dstack([grey] * 3 + [np.ones_like(grey)]).astype(kind).tobytes()
        vulkan = {"<f4": 109, "<f2": 97}[kind]
        return self.write_bytes(name, formats.ktx2(*grey.shape[::-1], [texels], vulkan=vulkan))

    def lit(self, materials, objects, sky, *options, **more):
        """With no tone curve and no backdrop, unless the scene says otherwise."""
        scene = {"shading": "pbr", "tone_map": "none", "show_sky": False, "environment": sky, **more}
        return self.draw(materials, objects, *options, **scene)

    def ball(self, material, sky, *options, side=64, **scene):
        return self.lit({"m": material}, [BALL], sky, *options, size=(side, side), camera=FAR_CAMERA, **scene)
