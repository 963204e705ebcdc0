# The service under load, on loopback. Each test is bounded, and ends by itself.

TEST_ALL += load-test race-test client-test
PACKAGES_ALL += python3

.PHONY: load-test race-test client-test
$(BUILD)/load-tests: $(call objects,$(wildcard tests/load/*.c)) $(SUPPORT) $(SERVER) $(CORE)
	$(LINK) $(SERVER_LIBS) $(CHECK_LIBS) -lcurl

load-test: $(BUILD)/load-tests $(BUILD)/grove $(BUILD)/engines-on-workers ## Test memory, descriptors and deadlines under load
	$(BUILD)/engines-on-workers
	GROVE=$(BUILD)/grove $<

$(BUILD)/team-tests: $(call objects,tests/unit/life/team_test.c) $(SUPPORT) $(SERVER) $(CORE)
	$(LINK) $(SERVER_LIBS) $(CHECK_LIBS)

# Older sanitizers cannot start under the wide address randomisation of newer kernels.
race-test: $(BUILD)/load-tests ## Run HashLife's threads and a mixed load under ThreadSanitizer
	+@$(SUBMAKE) $(PARALLEL) VARIANT=tsan BUILD=build/tsan all build/tsan/team-tests
	CK_TIMEOUT_MULTIPLIER=10 setarch -R build/tsan/team-tests
	GROVE=build/tsan/grove CK_RUN_SUITE=tests/load/mixed_test.c setarch -R $<

client-test: $(BUILD)/grove build/debs/prometheus ## Test with curl, Python, fetch and promtool
	PROMTOOL=build/debs/prometheus/usr/bin/promtool $(NODE_TEST) tests/load/clients.test.js
