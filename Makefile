PYTHON ?= python3
BIN := .venv/bin
TORCH := $(shell grep '^torch==' requirements.txt)

.PHONY: run test lint viewer browser

run: .venv/.app
	$(BIN)/visbert serve

# Two files at a time, with one thread each: two of torch's pools would fight for the cores.
test: .venv/.dev browser node_modules/.package-lock.json
	npm test --silent
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist loadfile

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m viewer.generate --check
	$(BIN)/python -m viewer.rules --check
	npm run --silent lint

# After a change to viewer/, or to what its Python files take. Commit the result.
viewer: .venv/.dev node_modules/.package-lock.json
	$(BIN)/python -m viewer.generate
	$(BIN)/python -m viewer.rules
	npm run --silent format
	npm run --silent build

# PyPI's torch for Linux brings gigabytes of CUDA, so without a GPU the CPU build is tried first.
.venv/.app: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	command -v nvidia-smi >/dev/null && nvidia-smi >/dev/null 2>&1 \
		|| $(BIN)/pip install -q --no-deps --retries 0 --timeout 10 \
			--index-url https://download.pytorch.org/whl/cpu '$(TORCH)' 2>/dev/null \
		|| echo "PyTorch's own index gave no CPU build; using the default index."
	$(BIN)/pip install -q -c requirements.txt -e .
	touch $@

.venv/.dev: .venv/.app
	$(BIN)/pip install -q -c requirements.txt -e '.[dev]'
	touch $@

# The tests use a Chromium on the PATH, else Playwright's own, and Firefox and WebKit on the PATH.
browser: .venv/.dev
	@{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium fonts-noto-core; } \
		|| $(BIN)/playwright install chromium
	@{ command -v firefox-esr || command -v firefox; } >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq firefox-esr; } \
		|| { echo "The tests need Firefox on the PATH. Install it."; exit 1; }
	@{ command -v WebKitWebDriver && command -v xvfb-run; } >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq \
			&& apt-get install -y -qq --no-install-recommends webkit2gtk-driver xvfb xauth; } \
		|| { echo "The tests need WebKit's driver and xvfb. Install webkit2gtk-driver and xvfb."; exit 1; }

node_modules/.package-lock.json: package-lock.json
	npm ci --silent
