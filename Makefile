# Everything is installed into .venv, on first use and again when the requirements change.
PYTHON ?= python3
VENV := .venv
DATA := plugins/charlie_plugins/data
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
# Python compiles a module when it is first imported, unless it is told to write no bytecode.
UV_INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python -c constraints.txt \
	$(if $(PYTHONDONTWRITEBYTECODE),--compile-bytecode)

.PHONY: briscola holdem charts indices evolved help run tools quick test bench pictures lint format browser firefox postgres constraints

help:
	@echo 'make run          start the house (ARGS="--port 9000" passes options)'
	@echo 'make quick        run the fast tests'
	@echo 'make test         run the tests (ARGS=tests/blackjack/game picks some)'
	@echo 'make bench        measure speed and memory against the targets (ARGS=solver picks one)'
	@echo 'make lint         check style, types and imports, in Python and the browser client'
	@echo 'make format       apply the Python style'
	@echo 'make charts       solve the charts that ship with the presets'
	@echo 'make indices      derive the index plays of the bundled counts'
	@echo 'make evolved      breed the charts of the bot `evolved`'
	@echo 'make briscola     train the networks that ship with Briscola'
	@echo "make holdem       train the player that ships with hold'em"
	@echo 'make pictures     make the pictures of the manual'
	@echo 'make constraints  pin the newest versions of the dependencies'

run: $(VENV)/.run-installed
	@$(BIN)/charlie serve $(ARGS)

# Tests start hundreds of processes, and under PYTHONDONTWRITEBYTECODE each would compile Charlie.
tools: $(VENV)/.dev-installed node_modules/.installed browser firefox postgres
	@$(BIN)/python -m compileall -q server client plugins

quick: $(VENV)/.dev-installed
	$(BIN)/python -m pytest --numprocesses 2 --dist loadfile --quiet --quick

pictures: browser
	$(BIN)/python -m tools.pictures

# On two cores, a third process uses the time in which tests wait for clocks and sockets.
test: tools
	$(BIN)/python -m pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder $(ARGS)

bench: $(VENV)/.dev-installed postgres
	@$(BIN)/python -m tests.benchmarks.harness $(ARGS)

lint: $(VENV)/.dev-installed node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npm run --silent check

format: $(VENV)/.dev-installed
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

charts: $(VENV)/.run-installed
	$(BIN)/python -m charlie.blackjack.solver.cache

indices: $(VENV)/.run-installed
	$(BIN)/python -m charlie.blackjack.solver.indices.shipped

evolved: $(VENV)/.run-installed
	mkdir -p build
	for preset in classic charlie; do \
		$(BIN)/charlie evolve --preset $$preset --seed 1 --json --out $(DATA)/evolved-$$preset.csv \
			--csv build/generations.csv --plot build/fitness.png > $(DATA)/evolved-$$preset.json || exit; \
	done

briscola: TRAIN = $(BIN)/charlie train $(1) --game briscola --seed 1 --curve build/$(2).png \
	--out plugins/charlie_briscola/data/$(2).safetensors
briscola: $(VENV)/.dev-installed
	mkdir -p build
	$(call TRAIN,mlp,mlp)
	cp build/mlp.png docs/pictures/briscola-curve.png
	$(call TRAIN,gru,gru)
	$(call TRAIN,mlp,expert) --games 10M --layers 128,128,128

holdem: $(VENV)/.dev-installed
	$(BIN)/charlie train regressor --game holdem --seed 1 \
		--out plugins/charlie_holdem/data/regressor.safetensors

browser: $(VENV)/.dev-installed
	@$(BIN)/python -m tests.support.chromium

firefox: $(VENV)/.dev-installed
	@$(BIN)/python -m tests.support.firefox

postgres: $(VENV)/.dev-installed
	@$(BIN)/python -m tests.support.postgres

# Run this on the oldest supported Python, so that every pin exists for it.
constraints:
	$(PYTHON) -m venv --clear build/pins
	build/pins/bin/python -m pip install --quiet --disable-pip-version-check -e '.[dev]'
	echo '# The versions that the Makefile installs. Regenerate with `make constraints`.' > build/pins.txt
	build/pins/bin/python -m pip list --format freeze --disable-pip-version-check \
		--exclude-editable --exclude pip --exclude setuptools >> build/pins.txt
	mv build/pins.txt constraints.txt
	rm -rf build/pins

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo 'Charlie needs Python 3.11 or later: name one with PYTHON=...' >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run-installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo 'Installing Charlie into $(VENV) ...'
	@$(INSTALL) -e .
	@touch $@

# uv takes seconds where pip takes minutes, but only pip reads pip's settings, such as a mirror.
$(VENV)/.dev-installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo 'Installing Charlie and its development tools into $(VENV) ...'
	@$(INSTALL) uv && $(UV_INSTALL) -e '.[dev]' || $(INSTALL) -e '.[dev]'
	@touch $(VENV)/.run-installed $@

node_modules/.installed: package.json
	@command -v npm > /dev/null || sh .ci/debian-install nodejs npm || \
		{ echo 'Testing and checking the browser client need Node.js and npm on PATH.' >&2; exit 1; }
	npm install --no-package-lock --no-audit --no-fund
	@touch $@
