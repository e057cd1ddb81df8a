# `make run` starts the simulator and `make test` runs the tests. Each sets up .venv first when it has to.
VENV ?= .venv
ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := $(VENV)/Scripts
else
PYTHON ?= python3
BIN := $(VENV)/bin
endif
VENDOR := device/stakelight/web/static/vendor

.PHONY: check-systems check-browsers lint-scripts vendor
.PHONY: pins check-install check-arm64 check-boot wiring enclosure
.PHONY: run test quick test-installs lint format bench gallery train

run: $(VENV)/.runtime
	$(BIN)/stakelight sim $(ARGS)

# A file's tests stay in one process, so that its browser or its nets start once. ARGS=-n0 keeps to one process.
# The processes fill the cores, so the libraries' own threads would only spin.
test: export OPENBLAS_NUM_THREADS = 1
test: export OPENCV_FOR_THREADS_NUM = 1
test: $(VENV)/.dev
	$(BIN)/pytest --numprocesses logical --maxprocesses 4 --dist loadfile --no-loadscope-reorder $(ARGS)

# Between edits: the rules, the table and the keys, without the long runs of random play.
quick: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	$(BIN)/pytest tests/rules tests/table tests/open tests/panel --ignore-glob '*/test_any_*' --ignore tests/panel/test_screens.py \
		--ignore tests/panel/test_no_throw_is_lost.py --deselect tests/open/test_game.py::test_any_play $(ARGS)

# From a wheel and from the last commit, each into a new virtual environment.
test-installs: $(VENV)/.dev
	$(BIN)/pytest -m installs tests/daemon/test_installed.py $(ARGS)

lint: $(VENV)/.dev lint-scripts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

# The pages' scripts, against types made from the Python structs. Needs Node and npm.
lint-scripts: $(VENV)/.dev node_modules/.installed
	$(BIN)/python -m tools.script_types build/box.d.ts
	node_modules/.bin/tsc
	cmp node_modules/preact/dist/preact.mjs $(VENDOR)/preact.mjs
	cmp node_modules/preact/LICENSE $(VENDOR)/preact.LICENSE

# The box serves Preact itself, at the version that package.json pins. After changing that: make vendor
vendor: node_modules/.installed
	cp node_modules/preact/dist/preact.mjs $(VENDOR)/preact.mjs
	cp node_modules/preact/LICENSE $(VENDOR)/preact.LICENSE

# Windows and macOS, as far as they can be checked from here: the types, and that installing compiles nothing.
check-systems: $(VENV)/.dev
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32 device/stakelight firmware_bridge
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin device/stakelight firmware_bridge
	$(BIN)/python -m tools.wheels

format: $(VENV)/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

# All the benchmarks, or some: make bench ARGS="latency journal"
bench: $(VENV)/.dev
	$(BIN)/python -m bench $(ARGS)

gallery: $(VENV)/.dev
	$(BIN)/python -m tools.gallery

# Needs the packages in training/packages.txt. See docs/recogniser.md and docs/dice-reader.md.
# On Linux, PyPI's PyTorch brings gigabytes of CUDA, so the build for CPUs is taken unless ARGS asks for a GPU.
TORCH := $(if $(findstring cuda,$(ARGS)),,--extra-index-url https://download.pytorch.org/whl/cpu)
train: | $(VENV)/pyvenv.cfg
	$(BIN)/pip install --quiet --disable-pip-version-check $(TORCH) --editable '.[training]'
	$(BIN)/python -m training $(ARGS)

wiring: $(VENV)/.dev
	$(BIN)/python -m tools.wiring

# The STL files and pictures. Needs Debian's openscad, fonts-dejavu-core and povray.
enclosure: $(VENV)/.dev
	$(BIN)/python -m tools.enclosure

# The versions that the Pi installs. To move them all: make pins ARGS=--upgrade
pins: | $(VENV)/pyvenv.cfg
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	UV=$(abspath $(BIN)/uv) systemd/pin.sh $(ARGS)

# Outside CI: these build Debian roots under /tmp. ARGS=bookworm or ARGS=trixie picks one. See docs/install.md.
check-install:
	tests/install/check_install.sh $(ARGS)

check-arm64: $(VENV)/.runtime
	PYTHON=$(abspath $(BIN)/python) tests/install/check_arm64.sh $(ARGS)

check-boot:
	tests/install/check_boot.sh

# CI runs only WebKit, with ARGS="-k webkit". Needs: sudo apt install firefox-esr webkit2gtk-driver xvfb xauth
check-browsers: $(VENV)/.browsers
	xvfb-run --auto-servernum $(BIN)/pytest tests/web/check_browsers.py $(ARGS)

# Debian's cloud-init, for the tests of prepare-card. It is only unpacked: installed, it would set this machine up at boot.
build/cloud-init:
	mkdir -p build && cd build && apt-get download cloud-init && dpkg --extract cloud-init_*.deb cloud-init && rm cloud-init_*.deb

node_modules/.installed: package.json
	npm install --prefer-offline --loglevel=error
	@touch $@

$(VENV)/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "Stakelight needs Python 3.11 or later. Name one: make $(MAKECMDGOALS) PYTHON=python3.11" >&2; exit 1; }
	$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

$(VENV)/.runtime: pyproject.toml | $(VENV)/pyvenv.cfg
	@echo "Installing into $(VENV). The first time takes a minute or two."
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(VENV)/pyvenv.cfg
	@echo "Installing the test tools into $(VENV). The first time takes a minute or two."
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ $(VENV)/.runtime

$(VENV)/.browsers: $(VENV)/.dev
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[browsers]'
	@touch $@
