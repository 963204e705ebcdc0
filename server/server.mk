# Builds openapi.yaml and the playground into the binary.

# The folders are prerequisites too, so that removing a file from one counts as a change.
$(BUILD)/assets.c: server/embed.sh $(wildcard $(ASSETS) server/web server/web/*/)
	@mkdir -p $(@D)
	sh $< $(wildcard $(ASSETS)) >$@.new && mv $@.new $@

$(BUILD)/obj/assets.o: $(BUILD)/assets.c server/runtime/assets.h
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -c -o $@ $<

$(SERVER): $(BUILD)/obj/assets.o
