"""Rasters and grey images that GDAL and Pillow write give the numbers that GDAL reads.

Grove spreads over each file as costs. Every cell's cost is part of its own time, so the times
equal those of a plain Dijkstra over GDAL's numbers only if the numbers are the same.
"""
import heapq
import json
import os
import subprocess
import tempfile
import unittest

import numpy as np
from osgeo import gdal, gdal_array
from PIL import Image

gdal.PushErrorHandler("CPLQuietErrorHandler")  # It warns of cells that are not square.
gdal.UseExceptions()
gdal.SetConfigOption("GDAL_PAM_ENABLED", "NO")  # Grove sees no side file, so GDAL must not.

SHAPE = (9, 67)
SOURCE = (4, 30)


def dijkstra(costs, step_south):
    """The times over four neighbours: NaN where the cost is, and -1 where nothing arrives."""
    times = np.where(np.isnan(costs), np.nan, -1.0)
    queue = [(0.0, SOURCE)]
    while queue:
        time, (row, col) = heapq.heappop(queue)
        if times[row, col] != -1:
            continue
        times[row, col] = time
        for down, right in (-1, 0), (1, 0), (0, -1), (0, 1):
            to = (row + down, col + right)
            if 0 <= to[0] < SHAPE[0] and 0 <= to[1] < SHAPE[1] and times[to] == -1:
                step = (step_south if down else 1) * (costs[row, col] + costs[to]) / 2
                heapq.heappush(queue, (time + step, to))
    return times


class Files(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = folder.name
        self.random = np.random.default_rng(1)

    def numbers(self, dtype, most):
        numbers = self.random.uniform(0, most, SHAPE)
        if np.issubdtype(dtype, np.integer):
            numbers = numbers.round()
        numbers[SOURCE] = most
        return numbers.astype(dtype)

    def with_gaps(self, numbers, mark):
        gaps = self.random.random(SHAPE) < 0.1
        gaps[0, :] = gaps[:, -1] = True
        gaps[SOURCE] = False
        numbers[gaps] = mark
        return numbers

    def write(self, name, driver, numbers, no_data=None, cell=(30, 30), options=()):
        source = gdal_array.OpenArray(numbers)
        if no_data is not None:
            source.GetRasterBand(1).SetNoDataValue(no_data)
        source.SetGeoTransform((500100, cell[0], 0, 4100200, 0, -cell[1]))
        path = os.path.join(self.folder, name)
        gdal.GetDriverByName(driver).CreateCopy(path, source, options=list(options))
        return path

    def save(self, name, image, **options):
        path = os.path.join(self.folder, name)
        image.save(path, **options)
        return path

    def grove(self, path, *flags):
        source = "%d:%d" % SOURCE
        command = [os.environ["GROVE"], "oranges", path, "--sources", source, *flags]
        return subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)

    def check(self, path, factor=1):
        dataset = gdal.Open(path)
        band = dataset.GetRasterBand(1)
        mask = band.GetMaskBand().ReadAsArray()
        costs = np.where(mask, band.ReadAsArray().astype(float) * factor, np.nan)
        _, width, _, _, _, height = dataset.GetGeoTransform()
        run = self.grove(path, "--costs", "--step", "mean", "--include", "times")
        self.assertEqual(run.returncode, 0, run.stderr)
        times = np.array(json.loads(run.stdout)["times"], dtype=float)
        # GDAL reads a fraction as a 32-bit float, and Grove writes six decimals.
        is_whole = np.issubdtype(band.ReadAsArray().dtype, np.integer)
        np.testing.assert_allclose(
            times, dijkstra(costs, abs(height / width)), rtol=0 if is_whole else 2e-7, atol=1e-6
        )

    def check_refused(self, path, words, *flags):
        run = self.grove(path, *flags)
        self.assertNotEqual(run.returncode, 0)
        self.assertIn(words, run.stderr)

    def test_gdal_png(self):
        for bits in 1, 2, 4, 8, 16:
            for no_data in None, 0:
                with self.subTest(bits=bits, no_data=no_data):
                    numbers = self.numbers(np.uint16 if bits == 16 else np.uint8, 2**bits - 1)
                    options = [f"NBITS={bits}"] if bits < 8 else []
                    path = self.write("a.png", "PNG", numbers, no_data, options=options)
                    self.check(path, factor=255 if bits == 1 else 1)

    def test_gdal_pgm(self):
        for most in 1, 2, 100, 255, 256, 1000, 65535:
            with self.subTest(most=most):
                numbers = self.numbers(np.uint16 if most > 255 else np.uint8, most)
                self.check(self.write("a.pgm", "PNM", numbers, options=[f"MAXVAL={most}"]))

    def test_gdal_rasters(self):
        marks = {
            np.uint8: [255],
            np.int16: [-9999, -32768],
            np.uint16: [65535],
            np.int32: [-(2**31), 2**31 - 1],
            np.float32: [-9999, 1e20, 9999.9, -3.4e38, float(np.finfo("f").min), np.nan],
            np.float64: [-9999, 1e20, 9999.9, np.nan],
        }
        for dtype, no_datas in marks.items():
            for no_data in no_datas:
                with self.subTest(dtype=dtype, no_data=no_data):
                    numbers = self.with_gaps(self.numbers(dtype, 250), no_data)
                    self.check(self.write("a.asc", "AAIGrid", numbers, no_data))

    def test_cells_that_are_not_square(self):
        numbers = self.numbers(np.float32, 50)
        self.check(self.write("a.asc", "AAIGrid", numbers, cell=(30, 20)))
        path = os.path.join(self.folder, "grass.txt")
        header = "north: 190\nsouth: 10\neast: 2010\nwest: 0\nrows: 9\ncols: 67\nnull: -1"
        np.savetxt(path, self.with_gaps(numbers, -1), "%.6f", header=header, comments="")
        self.check(path)

    def test_a_key_names_a_float_as_a_gis_shows_it(self):
        numbers = np.ones(SHAPE, np.float32)
        numbers[:, 40] = 9999.9
        path = self.write("a.asc", "AAIGrid", numbers)
        run = self.grove(path, "--costs", "--legend", "9999.9:empty")
        self.assertEqual(json.loads(run.stdout)["fresh"], 9 * 26)

    def test_pillow(self):
        grey = Image.fromarray(self.numbers(np.uint8, 255))
        deep = Image.fromarray(self.numbers(np.int32, 65535))
        alpha = Image.fromarray(self.with_gaps(np.full(SHAPE, 255, np.uint8), 0))
        images = {
            "8.png": grey,
            "8.pgm": grey,
            "16.png": deep,
            "16.pgm": deep,
            "palette.png": grey.convert("P"),
            "rgb.png": grey.convert("RGB"),
            "rgb.ppm": grey.convert("RGB"),
            "alpha.png": Image.merge("LA", (grey, alpha)),
            "rgba.png": Image.merge("RGBA", (grey, grey, grey, alpha)),
        }
        for name, image in images.items():
            with self.subTest(name):
                self.check(self.save(name, image))
        self.check(self.save("1.png", grey.convert("1")), factor=255)

    def test_what_is_not_one_grey_image_is_refused(self):
        first, second = (Image.fromarray(self.numbers(np.uint8, 3)) for _ in range(2))
        path = self.save("frames.png", first, save_all=True, append_images=[second])
        self.check_refused(path, "several images", "--costs")
        first.putpalette([0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255])
        path = self.save("classes.png", first)
        self.check_refused(path, "not grey", "--costs")
        self.check_refused(path, "palette", "--legend", "1:empty,other:fresh")


if __name__ == "__main__":
    unittest.main()
