# Compares the real binary with GDAL, on the rasters and images that GDAL and Pillow write.

TEST_ALL += gdal-test
PACKAGES_ALL += python3-gdal python3-pil

# Debian's packages are seen only by Debian's own Python.
.PHONY: gdal-test
gdal-test: $(BUILD)/grove ## Compare the numbers of rasters and images with GDAL's
	GROVE=$< /usr/bin/python3 -B tests/gdal/gdal_test.py
