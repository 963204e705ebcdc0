# Compares the real binary with GDAL and scikit-image, on the files that GDAL and Pillow write.

TEST_ALL += gdal-test
PACKAGES_ALL += gdal-bin python3-gdal python3-pil python3-skimage

# Debian's packages are seen only by Debian's own Python.
.PHONY: gdal-test
gdal-test: $(BUILD)/grove ## Compare rasters, images and GeoTIFFs with GDAL's reading of them
	GROVE=$< /usr/bin/python3 -B -m unittest discover -s tests/gdal -p '*_test.py'
