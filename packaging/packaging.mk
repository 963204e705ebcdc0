# Installing, and the Debian package.

PACKAGES_DEB := debhelper

$(BUILD)/grove.1: $(BUILD)/grove
	$< --man-page >$@.new && mv $@.new $@

$(BUILD)/grove.bash: $(BUILD)/grove
	$< --bash-completion >$@.new && mv $@.new $@

.PHONY: install deb
install: $(BUILD)/grove $(BUILD)/grove.1 $(BUILD)/grove.bash ## Install the binary, its man page and completion; honours PREFIX and DESTDIR
	install -D -m 755 $(BUILD)/grove "$(DESTDIR)$(PREFIX)/bin/grove"
	install -D -m 644 $(BUILD)/grove.1 "$(DESTDIR)$(PREFIX)/share/man/man1/grove.1"
	install -D -m 644 $(BUILD)/grove.bash "$(DESTDIR)$(PREFIX)/share/bash-completion/completions/grove"

deb: ## Install what is missing, and make a Debian package in build/
	$(NEED) $(PACKAGES_RUN) $(PACKAGES_DEB)
	rm -rf $(BUILD)/deb $(BUILD)/grove_*.deb
	+@$(SUBMAKE) -s $(PARALLEL) install DESTDIR=$(BUILD)/deb/root PREFIX=/usr
	packaging/deb.sh $(BUILD)/deb $(VERSION)
