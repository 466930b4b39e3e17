"""Pond sizes from scipy.ndimage.label, with each file read in the way that its library's manual shows."""

import json
import sys
from pathlib import Path

import numpy as np
from scipy import ndimage


def heights(path):
    if path.suffix == ".json":
        return np.array(json.loads(path.read_bytes()))
    if path.suffix == ".csv":
        return np.loadtxt(path, delimiter=",")
    if path.suffix == ".asc":
        return np.loadtxt(path, skiprows=6)
    if path.suffix == ".xyz":
        points = np.loadtxt(path)
        return points[:, 2].reshape(-1, np.argmax(points[:, 1] != points[0, 1]))
    if path.suffix == ".png":
        from PIL import Image

        return np.asarray(Image.open(path))
    if path.suffix == ".tif":
        import rasterio

        with rasterio.open(path) as dataset:
            return dataset.read(1)
    return np.loadtxt(path)


labels, _ = ndimage.label(heights(Path(sys.argv[1])) == 0, np.ones((3, 3)))
print(" ".join(map(str, np.sort(np.bincount(labels.ravel())[1:]).tolist())))
