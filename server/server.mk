# Bundles the playground and grove.js, and builds them and openapi.yaml into the binary.

WEB_SOURCES := $(shell find server/web -type f)
BUNDLES := $(addprefix $(BUILD)/bundles/,main.js page.css embed/grove.js)
ASSETS := openapi.yaml server/web/index.html server/web/icon.svg $(BUNDLES) \
	server/web/embed/types/grove.d.ts
ESBUILD = esbuild --bundle --minify --format=esm --charset=utf8 --log-level=warning

.PHONY: has-esbuild
has-esbuild:
	$(NEED) esbuild

# The elements carry their styles with them.
$(BUILD)/bundles/embed/grove.js: ESBUILD += --loader:.css=text
$(BUILD)/bundles/%: server/web/% $(WEB_SOURCES) server/server.mk | has-esbuild
	$(ESBUILD) --loader:.svg=dataurl --outfile=$@ $<

$(BUILD)/assets.c: server/embed.sh $(ASSETS)
	sh $^ >$@.new && mv $@.new $@

$(BUILD)/obj/assets.o: $(BUILD)/assets.c server/runtime/assets.h
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -c -o $@ $<

$(SERVER): $(BUILD)/obj/assets.o
