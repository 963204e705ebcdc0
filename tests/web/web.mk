# What needs Node. Other folders' Node tests depend on $(NODE_MODULES) and run with $(NODE_TEST).
NODE_MODULES := tests/node_modules/.package-lock.json
NODE_BIN := tests/node_modules/.bin
NODE_TEST = GROVE=$(abspath $(BUILD)/grove) node --test --test-reporter=spec
PRETTIER = $(NODE_BIN)/prettier --print-width 100 --log-level warn '{server,tests}/**/*.{js,ts,html,css}'

TEST_ALL += lint-openapi lint-js types-js contract-test browser-test front-end-test
PACKAGES_ALL += nodejs npm chromium curl
RELEASE_CHECKS += firefox-test
PACKAGES_RELEASE += nodejs npm firefox-esr

.PHONY: lint-openapi lint-js format-js types-js contract-test browser-test firefox-test front-end-test
$(NODE_MODULES): tests/package.json tests/package-lock.json
	cd tests && npm ci

lint-openapi: $(NODE_MODULES)
	node tests/web/lint-openapi.js

lint-js: $(NODE_MODULES)
	$(NODE_BIN)/eslint --config tests/eslint.config.js --max-warnings 0 .
	$(PRETTIER) --check

format-js: $(NODE_MODULES) ## Format the JavaScript, HTML and CSS
	$(PRETTIER) --write

# The page's JSDoc names the types of openapi.yaml, so the two cannot drift apart.
types-js: $(NODE_MODULES)
	$(NODE_BIN)/openapi-typescript openapi.yaml --output build/web/grove.d.ts
	$(NODE_BIN)/tsc --project tests/web/tsconfig.page.json

contract-test: $(NODE_MODULES) $(EXCHANGES) ## Check real replies against openapi.yaml
	GROVE_EXCHANGES=$(EXCHANGES) $(NODE_TEST) tests/web/contract.test.js

# One file at a time, since each starts a browser.
browser-test: $(NODE_MODULES) $(BUILD)/grove ## Drive the playground in Chromium
	for file in tests/web/page-*.test.js; do $(NODE_TEST) $$file || exit; done

firefox-test: $(NODE_MODULES) $(BUILD)/grove
	$(NODE_TEST) tests/web/firefox.test.js

front-end-test: $(NODE_MODULES) $(BUILD)/grove ## Run the code of docs/web.md, and the copied requests
	$(NODE_TEST) tests/web/docs.test.js tests/web/front-ends.test.js tests/web/snippets.test.js tests/web/gzip.test.js \
		tests/web/camera.test.js
