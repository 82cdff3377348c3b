# Flags go in ARGS: make run ARGS="--port 9000", make test ARGS="-k luck".
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --no-compile --disable-pip-version-check --constraint constraints.txt
# The test settings keep their data in a scratch folder, so that no data/ appears.
MANAGE := DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py
DJHTML := $(BIN)/djhtml --tabwidth 2 --extra-block partialdef,endpartialdef

.PHONY: run test test-quick test-packaging lint format messages screenshots bench dev

run: .venv/.translated
	$(BIN)/turnkeeper serve $(ARGS)

test: dev
	$(BIN)/pytest -n auto --dist worksteal -m "not packaging" $(ARGS)

test-quick: dev
	$(BIN)/pytest -n auto --dist worksteal -m "not slow and not bad_input" tests/rules tests/campaign tests/sheets $(ARGS)

test-packaging: dev
	$(BIN)/pytest -m packaging tests/hosting $(ARGS)

lint: dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(DJHTML) --check templates
	@! LC_ALL=C.UTF-8 grep -rnE '^.{161}' templates --include='*.html' || { echo 'These lines are over 160 characters.'; exit 1; }
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(MANAGE) makemigrations --check --dry-run

format: dev
	$(BIN)/ruff format
	$(DJHTML) templates

messages: dev
	$(MANAGE) makemessages -l ru --no-location --no-wrap --no-obsolete -i .venv -i tests -i docs -i benchmarks

screenshots: dev
	$(BIN)/python -m tests.support.screenshots $(ARGS)

bench: dev
	$(BIN)/python -m benchmarks $(ARGS)

dev: .venv/.installed-dev .venv/.translated

# pip comes last into a new environment, so a half-made one is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
		echo "Turnkeeper needs Python 3.11 or newer, but '$(PYTHON) -V' says: $$($(PYTHON) -V 2>&1)"; \
		echo "Name a newer one, as in: make $(or $(MAKECMDGOALS),run) PYTHON=python3.12"; exit 1; } >&2
	$(PYTHON) -m venv .venv

# Serving needs none of the test tools, only what hatch_build.py imports.
.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable . babel hatchling
	@touch $@

.venv/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch .venv/.installed $@

.venv/.translated: .venv/.installed $(wildcard campaign/locale/*/LC_MESSAGES/*.po)
	$(BIN)/python hatch_build.py
	@touch $@
