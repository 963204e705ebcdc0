"""Makes the files of geotiff_bench.c, and compares its results.

friction.py make SIDE FILE   writes a square Float32 GeoTIFF of minutes a metre
friction.py compare A B      fails unless both rasters have the same times
"""

import sys

import numpy
from osgeo import gdal

gdal.UseExceptions()


def make(side, path):
    side = int(side)
    raster = gdal.GetDriverByName("GTiff").Create(path, side, side, 1, gdal.GDT_Float32)
    raster.SetGeoTransform((500000, 30, 0, 4100000, 0, -30))
    raster.SetProjection("EPSG:32611")
    raster.GetRasterBand(1).SetNoDataValue(-9999)
    random = numpy.random.default_rng(1)
    raster.WriteArray(0.01 + 0.09 * random.random((side, side), numpy.float32))


def compare(ours, theirs):
    """r.cost pays for a cell and not for a metre, and may hold its costs as floats."""
    times = [gdal.Open(path).ReadAsArray() for path in (ours, theirs)]
    numpy.testing.assert_allclose(times[0], 30 * times[1], rtol=1e-5)


{"make": make, "compare": compare}[sys.argv[1]](*sys.argv[2:])
