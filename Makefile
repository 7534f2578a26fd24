PYTHON ?= python3
BIN := .venv/bin
TORCH := $(shell grep '^torch==' requirements.txt)
HAS_CHROMIUM := { command -v chromium-headless-shell || command -v chromium || command -v chromium-browser \
	|| command -v google-chrome; } >/dev/null
HAS_OTHERS := { { command -v firefox-esr || command -v firefox; } && command -v WebKitWebDriver && command -v xvfb-run; } >/dev/null

.PHONY: run quick test test-js test-python lint lint-js lint-python space pictures viewer browsers

run: .venv/.app
	$(BIN)/visbert serve

test: test-js test-python
lint: lint-js lint-python

# Leaves out what needs a real model, a server or a browser.
quick: test-js .venv/.dev
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist loadfile -m "not slow and not space"

test-js: node_modules/.package-lock.json
	npm test --silent

# Two files at a time, with one thread each: two of torch's pools would fight for the cores.
test-python: .venv/.dev browsers node_modules/.package-lock.json
	@$(HAS_CHROMIUM) || $(BIN)/playwright install chromium
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist loadfile

# Installs the folder that `publish` writes, as a Space would, and starts it under `spaces`. It downloads 3 GB.
space: .venv/.dev
	$(BIN)/pip install -q uv
	$(BIN)/python -m pytest -m space

lint-js: node_modules/.package-lock.json
	npm run --silent lint

lint-python: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m viewer.generate --check
	$(BIN)/python -m viewer.rules --check

# After a change to viewer/, or to what its Python files take. Commit the result.
viewer: .venv/.dev node_modules/.package-lock.json
	$(BIN)/python -m viewer.generate
	$(BIN)/python -m viewer.rules
	npm run --silent format
	npm run --silent build

# Takes the manual's pictures from the app. Commit the result.
pictures: .venv/.dev browsers
	$(BIN)/python -m docs.make_pictures

# PyPI's torch for Linux brings gigabytes of CUDA, so without a GPU the CPU build is tried first.
.venv/.torch: requirements.txt
	$(PYTHON) -m venv .venv
	command -v nvidia-smi >/dev/null && nvidia-smi >/dev/null 2>&1 \
		|| $(BIN)/pip install -q --no-deps --retries 0 --timeout 10 \
			--index-url https://download.pytorch.org/whl/cpu '$(TORCH)' 2>/dev/null \
		|| echo "PyTorch's own index gave no CPU build; using the default index."
	touch $@

.venv/.app: .venv/.torch pyproject.toml
	$(BIN)/pip install -q -c requirements.txt -e .
	touch $@

.venv/.dev: .venv/.torch pyproject.toml
	$(BIN)/pip install -q -c requirements.txt -e '.[dev]'
	touch $@ .venv/.app

# The tests use a Chromium on the PATH, else Playwright's own, and Firefox and WebKit on the PATH.
browsers:
	@{ $(HAS_CHROMIUM) && $(HAS_OTHERS); } \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq --no-install-recommends \
			chromium-headless-shell fonts-noto-core firefox-esr webkit2gtk-driver xvfb xauth; } \
		|| { $(HAS_OTHERS); } \
		|| { echo "The tests need Firefox, WebKit's driver and xvfb. Install firefox-esr, webkit2gtk-driver and xvfb."; exit 1; }

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
