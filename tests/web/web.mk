# What needs Node. Other folders' Node tests depend on $(NODE_MODULES) and run with $(NODE_TEST).
NODE_MODULES := tests/node_modules/.package-lock.json
NODE_BIN := tests/node_modules/.bin
NODE_TEST = GROVE=$(abspath $(BUILD)/grove) node --test --test-reporter=spec
PRETTIER = $(NODE_BIN)/prettier --print-width 100 --log-level warn '{server,tests}/**/*.{js,ts,html,css}'

TEST_ALL += lint-openapi lint-js
PACKAGES_ALL += nodejs npm chromium

.PHONY: lint-openapi lint-js format-js
$(NODE_MODULES): tests/package.json tests/package-lock.json
	cd tests && npm ci

lint-openapi: $(NODE_MODULES)
	node tests/web/lint-openapi.js

lint-js: $(NODE_MODULES)
	$(NODE_BIN)/eslint --config tests/eslint.config.js --max-warnings 0 .
	$(PRETTIER) --check

format-js: $(NODE_MODULES) ## Format the JavaScript, HTML and CSS
	$(PRETTIER) --write
