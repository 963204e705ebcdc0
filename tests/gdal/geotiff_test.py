"""GeoTIFFs that GDAL writes give scikit-image's times, and GDAL reads the replies as it should."""
import itertools
import json
import os
import re
import subprocess
import tempfile
import unittest

import numpy as np
from osgeo import gdal, gdal_array, ogr, osr
from skimage.graph import MCP_Geometric

gdal.UseExceptions()
gdal.SetConfigOption("GDAL_PAM_ENABLED", "NO")  # Grove sees no side file, so GDAL must not.

GROVE = os.path.abspath(os.environ["GROVE"])
SHAPE = (37, 67)  # Several blocks each way, and the last of them partly filled.
SOURCE = (20, 30)
UTM = (500100.5, 30, 0, 4100200.25, 0, -20)
TIMES = ("--costs", "--moves", "raster", "--unit", "map", "--sources", "%d:%d" % SOURCE)

STRIPS = ("BLOCKYSIZE=5",)
TILES = ("TILED=YES", "BLOCKXSIZE=32", "BLOCKYSIZE=16")
KEY_STYLES = "GEOTIFF_VERSION=1.0", "GEOTIFF_VERSION=1.1", "GEOTIFF_KEYS_FLAVOR=ESRI_PE"
NO_DATA = {
    np.uint8: 255,
    np.int16: -32768,
    np.uint16: 65535,
    np.int32: -(2**31),
    np.uint32: 2**32 - 1,
    np.int64: -9999,
    np.uint64: 2**40,
    np.float32: float(np.finfo("f").min),
    np.float64: np.nan,
}


def system(name):
    srs = osr.SpatialReference()
    srs.SetFromUserInput(name)
    srs.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return srs


class Maps(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = folder.name
        self.random = np.random.default_rng(1)

    def path(self, name):
        return os.path.join(self.folder, name)

    def costs(self, dtype=np.float32, no_data=None, most=100):
        numbers = self.random.uniform(1, most, SHAPE).astype(dtype)
        if no_data is not None:
            gaps = self.random.random(SHAPE) < 0.2
            gaps[SOURCE] = False
            gaps[2, :4] = gaps[:3, 3] = True  # Walls a corner off.
            numbers[gaps] = no_data
        return numbers

    def write(self, numbers, options=(), no_data=None, at=UTM, crs="EPSG:32611", **more):
        source = gdal.GetDriverByName("MEM").CreateCopy("", gdal_array.OpenArray(numbers))
        if no_data is not None:
            source.GetRasterBand(1).SetNoDataValue(no_data)
        if at:
            source.SetGeoTransform(at)
        if crs:
            source.SetSpatialRef(system(crs))
        more.get("change", lambda _: None)(source)
        driver = gdal.GetDriverByName(more.get("driver", "GTiff"))
        driver.CreateCopy(self.path("in.tif"), source, options=list(options))
        return self.path("in.tif")

    def run_grove(self, *words):
        return subprocess.run(
            [GROVE, *words], capture_output=True, text=True, timeout=60, check=False
        )

    def grove(self, *words):
        run = self.run_grove(*words)
        self.assertEqual((run.returncode, run.stderr), (0, ""))
        return json.loads(run.stdout) if run.stdout else None

    def raster(self, path, *flags, name="out.tif"):
        self.grove("oranges", path, *flags, "-o", self.path(name))
        return gdal.Open(self.path(name))

    def assert_refused(self, words, path, *flags):
        run = self.run_grove("oranges", path, *(flags or TIMES))
        self.assertEqual(run.returncode, 1, run.stdout[:200])
        self.assertIn(words, run.stderr)
        self.assertEqual(run.stderr.count("\n"), 1, run.stderr)

    def assert_lies_on(self, reply, source):
        self.assertEqual(reply.GetGeoTransform(), source.GetGeoTransform())
        self.assertEqual(reply.GetProjection(), source.GetProjection())
        self.assertEqual(*(d.GetMetadataItem("AREA_OR_POINT") for d in (reply, source)))

    def check(self, path):
        """The reply is scikit-image's on the numbers that GDAL reads, and lies on the input."""
        source = gdal.Open(path)
        band = source.GetRasterBand(1)
        costs = np.where(band.GetMaskBand().ReadAsArray(), band.ReadAsArray(), np.inf)
        _, width, _, _, _, height = source.GetGeoTransform()
        search = MCP_Geometric(costs.astype(float), sampling=(-height, width))
        expected, _ = search.find_costs([SOURCE])

        reply = self.raster(path, *TIMES)
        times = reply.GetRasterBand(1)
        self.assertEqual(times.DataType, gdal.GDT_Float64)
        actual = np.where(times.GetMaskBand().ReadAsArray(), times.ReadAsArray(), np.inf)
        np.testing.assert_allclose(actual, expected, rtol=1e-12)
        self.assert_lies_on(reply, source)
        mark = band.GetNoDataValue()
        may_clash = mark is None or 0 <= mark <= expected[expected < np.inf].max()
        np.testing.assert_equal(times.GetNoDataValue(), -9999 if may_clash else mark)

    # Files

    def test_each_type_layout_and_compression(self):
        layouts = STRIPS, TILES, (*STRIPS, "BIGTIFF=YES"), (*TILES, "BIGTIFF=YES")
        schemes = "NONE", "LZW", "DEFLATE", "ZSTD", "PACKBITS"
        for dtype, layout, scheme in itertools.product(NO_DATA, layouts, schemes):
            with self.subTest(dtype=dtype, layout=layout, scheme=scheme):
                mark = NO_DATA[dtype]
                options = *layout, f"COMPRESS={scheme}"
                self.check(self.write(self.costs(dtype, mark), options, mark))

    def test_predictors_in_both_byte_orders(self):
        for dtype, order, predictor in itertools.product(NO_DATA, ("BIG", "LITTLE"), (1, 2, 3)):
            # libtiff 4.5.0 itself garbles the floats that it writes so.
            if predictor == 3 and (order == "BIG" or np.issubdtype(dtype, np.integer)):
                continue
            with self.subTest(dtype=dtype, order=order, predictor=predictor):
                options = ("COMPRESS=DEFLATE", f"PREDICTOR={predictor}", f"ENDIANNESS={order}")
                self.check(self.write(self.costs(dtype), (*options, *TILES)))

    def test_odd_numbers_of_bits(self):
        types = [(np.uint8, n) for n in (1, 2, 4, 7)] + [(np.uint16, 12), (np.uint32, 21)]
        for (dtype, bits), layout in itertools.product([*types, (np.float32, 16)], (STRIPS, TILES)):
            with self.subTest(bits=bits, layout=layout):
                numbers = self.random.uniform(0, 2 ** min(bits, 15), SHAPE).astype(dtype)
                self.check(self.write(numbers, (*layout, f"NBITS={bits}", "ENDIANNESS=BIG")))

    def test_half_floats_with_no_data(self):
        for mark in -9999, 9999:  # Neither is a half float.
            path = self.write(np.array([[2, 0.5, mark, 1]], np.float32), ["NBITS=16"], mark)
            reply = self.grove("oranges", path, "--costs", "--sources=0:0", "--include=times")
            self.assertEqual(reply["times"], [[0, 0.5, None, -1]])

    def test_signed_bytes(self):
        path = self.write(np.array([[1, 255, 1]], np.uint8), ["PIXELTYPE=SIGNEDBYTE"])
        self.assert_refused("'-1' is no cost", path, "--costs")

    def test_no_data(self):
        for dtype, mark in (np.float32, 9999.9), (np.float32, -np.inf), (np.uint8, 0):
            with self.subTest(mark=mark):
                self.check(self.write(self.costs(dtype, mark), no_data=mark))
        numbers = self.costs(np.int32, 2**31 - 1)
        numbers[SOURCE] = 2**31 - 2  # The same as a 32-bit float
        self.check(self.write(numbers, no_data=2**31 - 1))

    def test_sparse_files(self):
        for layout, mark in itertools.product((STRIPS, TILES), (None, -1)):
            with self.subTest(layout=layout, mark=mark):
                numbers = self.costs()
                numbers[:16] = mark or 0
                path = self.write(numbers, (*layout, "SPARSE_OK=YES"), mark)
                dataset = gdal.Open(path)
                self.assertIsNone(
                    dataset.GetRasterBand(1).GetMetadataItem("BLOCK_OFFSET_0_0", "TIFF")
                )
                self.check(path)

    def test_one_large_strip(self):
        numbers = self.random.integers(1, 9, (1100, 1000)).astype(float)
        replies = [
            self.grove("oranges", self.write(numbers, options), *TIMES)
            for options in ((), ("BLOCKYSIZE=1100",), ("BLOCKYSIZE=1100", "COMPRESS=ZSTD"))
        ]
        self.assertEqual(replies, replies[:1] * 3)

    def test_overviews(self):
        path = self.write(self.costs(), TILES)
        gdal.Open(path, gdal.GA_Update).BuildOverviews("AVERAGE", [2, 4])
        self.check(path)
        self.check(self.write(self.costs(), ["OVERVIEW_COUNT=2"], driver="COG"))

    def test_a_palette_gives_its_indices(self):
        colours = gdal.ColorTable()
        colours.CreateColorRamp(0, (255, 0, 0), 255, (0, 0, 255))

        def paint(dataset):
            dataset.GetRasterBand(1).SetColorTable(colours)

        self.check(self.write(self.costs(np.uint8), change=paint))
        self.assert_refused("palette", self.write(self.costs(np.uint8), at=None, change=paint))

    def test_what_is_not_honoured_is_refused_by_name(self):
        def mask(dataset):
            dataset.CreateMaskBand(gdal.GMF_PER_DATASET)

        def control_points(dataset):
            points = [gdal.GCP(x, y, 0, x, 9 - y) for x, y in ((0, 0), (9, 0), (0, 9))]
            dataset.SetGCPs(points, system("EPSG:32611"))

        gdal.SetConfigOption("GDAL_TIFF_INTERNAL_MASK", "YES")
        files = [
            ("rotation", {"at": (0, 30, 1, 0, 1, -30)}),
            ("south up", {"at": (0, 30, 0, 0, 0, 30)}),
            ("mirrored", {"at": (0, -30, 0, 0, 0, -30)}),
            ("control points", {"at": None, "crs": None, "change": control_points}),
            ("mask", {"change": mask}),
            ("mask", {"change": lambda d: d.SetMetadataItem("NODATA_VALUES", "7")}),
            ("scale", {"change": lambda d: d.GetRasterBand(1).SetScale(0.1)}),
            ("offset", {"change": lambda d: d.GetRasterBand(1).SetOffset(5)}),
            ("2 bands", {"change": lambda d: d.AddBand(gdal.GDT_Byte)}),
            ("JPEG", {"options": ["COMPRESS=JPEG"]}),
            ("LERC", {"options": ["COMPRESS=LERC"]}),
            ("not in degrees", {"crs": "EPSG:4807"}),
            ("not in degrees", {"crs": "EPSG:4807", "options": ["GEOTIFF_VERSION=1.1"]}),
            ("not the earth", {"crs": "+proj=longlat +R=3396190"}),
            ("not the earth", {"crs": "IAU_2015:30100", "options": ["GEOTIFF_VERSION=1.1"]}),
        ]
        for words, how in files:
            with self.subTest(words):
                self.assert_refused(words, self.write(self.costs(np.uint8), **how))
        self.assert_refused("complex", self.write(self.costs(np.complex64)))
        self.write(self.costs())
        self.assert_refused("several images", self.write(self.costs(), ["APPEND_SUBDATASET=YES"]))

    def test_a_file_that_is_cut_short_is_refused(self):
        for tags_last in False, True:
            path = self.write(self.costs(), ["COMPRESS=LZW"])
            if tags_last:
                gdal.Open(path, gdal.GA_Update).SetGeoTransform((0, 1, 0, 0, 0, -1))
            size = os.path.getsize(path)
            for length in size - 1, size - 70, size // 2, 300, 20, 6:
                with self.subTest(tags_last=tags_last, length=length):
                    os.truncate(path, length)
                    self.assert_refused("cut short", path)
            os.remove(path)

    def test_a_huge_file_is_refused_before_it_is_expanded(self):
        for side, words in (100000, "too large"), (16000, "memory"):
            options = ["SPARSE_OK=YES", "TILED=YES"]
            gdal.GetDriverByName("GTiff").Create(self.path("in.tif"), side, side, options=options)
            self.assert_refused(words, self.path("in.tif"), "--costs", "--max-memory", "3G")

    # Places

    def test_each_coordinate_system_comes_back(self):
        laea = "+proj=laea +lat_0=5 +lon_0=20 +datum=WGS84"
        systems = "EPSG:2227", "EPSG:3857", "ESRI:54009", "EPSG:32611+5703", laea, None
        for crs, option in itertools.product(systems, KEY_STYLES):
            with self.subTest(crs=crs, option=option):
                self.check(self.write(self.costs(), [option], crs=crs))

    def test_degrees_are_known_however_the_keys_are_written(self):
        systems = "EPSG:4326", "EPSG:4979", "EPSG:4269+5703", "+proj=longlat +R=6371007"
        for crs, option in itertools.product(systems, KEY_STYLES):
            with self.subTest(crs=crs, option=option):
                path = self.write(self.costs(), [option], at=(9, 0.1, 0, 50, 0, -0.1), crs=crs)
                self.assert_refused("in degrees", path, "--costs")
                self.assert_lies_on(self.raster(path, *TIMES), gdal.Open(path))

    def test_a_point_is_in_the_cell_where_gdal_finds_it(self):
        for kind in "Area", "Point":
            items = {"AREA_OR_POINT": kind}
            path = self.write(self.costs(), change=lambda dataset: dataset.SetMetadata(items))
            self.check(path)
            cells = self.random.uniform(0, SHAPE[::-1], (20, 2))
            points = [gdal.ApplyGeoTransform(UTM, *cell) for cell in cells]
            flags = "--costs", "--coordinates", "map", "--include", "input", "--targets"
            reply = self.grove("oranges", path, *flags, json.dumps(points))
            self.assertEqual(
                [[place["x"], place["y"]] for place in reply["input"]["targets"]],
                [gdal.ApplyGeoTransform(UTM, *(cell // 1 + 0.5)) for cell in cells],
            )

    def test_a_place_that_may_be_a_point_on_the_map_is_ambiguous(self):
        path = self.write(self.costs(), at=(35, 0.1, 0, 1, 0, -0.1), crs="EPSG:4326")
        flags = "--costs", "--unit", "map", "--sources"
        self.assert_refused("or be x and y", path, *flags, "36:-1")
        self.assertEqual(self.grove("oranges", path, *flags, "0:-1")["fresh"], 0)

    def test_one_format_lies_on_another(self):
        path = self.write(self.costs())
        self.assertEqual(self.raster(path, *TIMES, name="a.asc").GetGeoTransform(), UTM)
        self.assertEqual(self.raster(self.path("a.asc"), *TIMES).GetGeoTransform(), UTM)
        path = self.write(self.costs(), at=None, crs=None)
        self.assert_lies_on(self.raster(path, "--costs"), gdal.Open(path))
        placed = self.raster(path, *TIMES, "--cell-size=0.5", "--lower-left=-3,4", "--degrees")
        self.assertEqual(placed.GetGeoTransform(), (-3, 0.5, 0, 22.5, 0, -0.5))
        self.assertEqual(placed.GetSpatialRef().GetAuthorityCode(None), "4326")

    def test_a_step_in_degrees_is_the_geodesic(self):
        ends = [(0, 1), (1, 2), (0, 2), (2, 1), (2, 0)]
        maps = itertools.product((0, 20, 45, 60, 80, -80), (1 / 3600, 1 / 120, 1), (4326, 4267))
        for latitude, size, code in maps:
            with self.subTest(latitude=latitude, size=size, code=code):
                at = (180 - 1.5 * size, size, 0, latitude + 1.5 * size, 0, -size)
                crs = f"EPSG:{code}"
                datum = "WGS84" if code == 4326 else "clrk66"
                # Distances from the centre of this projection are geodesics.
                flat = system(f"+proj=aeqd +lat_0={latitude} +lon_0=180 +ellps={datum}")
                project = osr.CoordinateTransformation(flat.CloneGeogCS(), flat)
                for row, col in ends:
                    numbers = np.zeros((3, 3), np.uint8)  # No other way is open.
                    numbers[1, 1] = numbers[row, col] = 1
                    path = self.write(numbers, no_data=0, at=at, crs=crs)
                    reply = self.grove("oranges", path, *TIMES[:-1], "1:1")
                    x, y = gdal.ApplyGeoTransform(at, col + 0.5, row + 0.5)
                    metres = np.hypot(*project.TransformPoint(x, y)[:2])
                    self.assertAlmostEqual(reply["minutes"] / metres, 1, delta=1e-3)

    def test_layers(self):
        path = self.write(self.costs(np.int16, -32768), no_data=-32768)
        flags = *TIMES, "--sources", "0:0", "--snap", "500"
        reply = self.grove("oranges", path, *flags, "--include", "nearest,flow")
        for layer, name in itertools.product(("nearest", "flow"), ("a.tif", "a.asc")):
            with self.subTest(layer=layer, name=name):
                raster = self.raster(path, *flags, "--layer", layer, name=name)
                band = raster.GetRasterBand(1)
                self.assertEqual((band.DataType, band.GetNoDataValue()), (gdal.GDT_Int32, -32768))
                values = np.nan_to_num(np.array(reply[layer], float), nan=-1)
                expected = np.where(values >= 0, values, -32768)
                np.testing.assert_array_equal(band.ReadAsArray(), expected)

    def test_geojson_in_and_out(self):
        path = self.write(np.ones(SHAPE, np.uint8))
        ends = [gdal.ApplyGeoTransform(UTM, col + 0.5, 0.5) for col in (0, 10)]
        with open(self.path("points.csv"), "w", encoding="ascii") as file:
            file.write("WKT,name\nPOINT (%f %f),a clinic\n" % tuple(ends[0]))

        def points(crs):
            name = self.path(crs[5:] + ".geojson")
            gdal.VectorTranslate(name, file.name, srcSRS="EPSG:32611", dstSRS=crs)
            with open(name, encoding="utf-8") as saved:
                return *flags, "--sources", saved.read()

        flags = "--coordinates", "map", "--unit", "map", "--targets", "%f:%f" % tuple(ends[1])
        self.grove("oranges", path, *points("EPSG:32611"), "-o", self.path("way.geojson"))
        dataset = ogr.Open(self.path("way.geojson"))
        layer = dataset.GetLayer()
        self.assertEqual(layer.GetSpatialRef().GetAuthorityCode(None), "32611")
        (way,) = layer
        self.assertEqual((way["minutes"], way.geometry().Length()), (300, 300))
        self.assertEqual([list(way.geometry().GetPoint_2D(i)) for i in (0, 10)], ends)
        self.assert_refused("EPSG:4326", path, *points("EPSG:4326"))
        self.assert_refused("EPSG:26911", path, *points("EPSG:26911"))

    def test_geojson_is_in_degrees_only_if_the_map_is(self):
        with open(self.path("map.asc"), "w", encoding="ascii") as file:
            file.write("ncols 2\nnrows 1\nxllcorner 10\nyllcorner 20\ncellsize 1\n2 1\n")
        requests = ("oranges", "--targets", "0:1"), ("routes", "--pairs", "0:0:0:1")
        for (command, *places), degrees in itertools.product(requests, (False, True)):
            with self.subTest(command=command, degrees=degrees):
                flags = ["--degrees"] * degrees
                self.grove(command, file.name, *places, *flags, "-o", self.path("way.geojson"))
                dataset = ogr.Open(self.path("way.geojson"))
                system = dataset.GetLayer().GetSpatialRef()
                self.assertEqual((system.IsGeographic(), system.IsLocal()), (degrees, not degrees))

    def test_geojson_is_refused_for_a_projection_that_it_cannot_name(self):
        systems = "ESRI:54009", "+proj=laea +lat_0=5 +lon_0=20 +datum=WGS84"
        spread = *TIMES, "--targets", "0:0"
        routes = "--costs", "--pairs", "0:0:1:1"
        for crs, option in itertools.product(systems, KEY_STYLES):
            with self.subTest(crs=crs, option=option):
                path = self.write(self.costs(), [option], crs=crs)
                self.assert_refused("no EPSG code", path, *spread, "--output", "geojson")
                run = self.run_grove("routes", path, *routes, "--output", "geojson")
                self.assertIn("no EPSG code", run.stderr)

    # The docs

    def test_the_examples_that_need_gdal_print_what_they_show(self):
        """As tests/http/docs_test.c runs the `console` blocks."""
        with open("docs/terrain.md", encoding="utf-8") as page:
            blocks = "".join(re.findall(r"```shell-session\n(.*?)```", page.read(), re.S))
        examples = re.findall(r"^\$ ((?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", blocks, re.M)
        self.assertTrue(any(command.startswith("gdal_contour") for command, _ in examples))
        for command, shown in examples:
            script = f'grove() {{ "{GROVE}" "$@"; }}\n{command}'
            printed = subprocess.check_output(["sh", "-c", script], cwd=self.folder, text=True)
            pattern = ".*".join(map(re.escape, "".join(shown.split()).split("...")))
            self.assertRegex("".join(printed.split()), f"^{pattern}$", command)


if __name__ == "__main__":
    unittest.main()
