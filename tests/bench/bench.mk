# Each *_bench.c is a program of its own, run by `make bench-<name>`.

BENCH_SOURCES := $(wildcard tests/bench/*_bench.c)
BENCH_SHARED := $(BUILD)/libbench.a
BENCHES += $(patsubst tests/bench/%_bench.c,bench-%,$(BENCH_SOURCES))
PACKAGES_BENCH += golly grass-core python3-gdal python3-skimage wrk

$(BENCH_SHARED): $(call objects,$(filter-out $(BENCH_SOURCES),$(wildcard tests/bench/*.c)))

$(BUILD)/%-bench: $(BUILD)/obj/tests/bench/%_bench.o $(BENCH_SHARED) $(SUPPORT) $(SERVER) $(CORE)
	$(LINK) $(SERVER_LIBS) $(CHECK_LIBS) -lcurl

bench-%: $(BUILD)/%-bench $(BUILD)/grove
	@GROVE=$(BUILD)/grove $<
