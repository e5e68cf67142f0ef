"""Reads the ground back from a bake."""

import numpy as np

from support.terrain import read_glb


def baked_heights(path):
    """The heights of a square GLB of one chunk, in rows from -Z."""
    document, view = read_glb(path)
    accessor = document["accessors"][document["meshes"][0]["primitives"][0]["attributes"]["POSITION"]]
    stride = document["bufferViews"][accessor["bufferView"]].get("byteStride", 12)
    x, y, z = np.ndarray((accessor["count"], 3), "<f4", view(accessor["bufferView"]), accessor.get("byteOffset", 0),
                         (stride, 4)).T
    return y[np.lexsort((x, z))].reshape(len(set(z)), -1)
