# Everything is installed into .venv; the system's Python is only used to create it.
PYTHON ?= python3
PROFILE ?= release
VENV := $(CURDIR)/.venv
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python

.PHONY: run test test-windows test-arm test-browser fuzz lint bench bench-browser notebook \
	wheel wheel-browser lite pages site build clean

run: build
	$(BIN)/fritillus lcr solve examples/samples/lcr.in
	$(BIN)/fritillus scripta solve examples/samples/scripta.in

test: .venv/has-test build
	cargo test --locked --quiet
	$(BIN)/pytest -n auto --dist loadfile

test-windows: .venv/has-tools
	.ci/test-windows $(ONLY)

test-arm:
	.ci/test-arm

test-browser: .venv/has-test build lite
	.ci/test-browser $(ONLY)

fuzz:
	.ci/fuzz $(ONLY)

lint: .venv/has-lint build
	cargo fmt --check
	rustfmt --check --edition 2024 fuzz/targets/*.rs
	cargo clippy --locked --quiet --all-targets --all-features -- -D warnings
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/python -m mypy.stubtest fritillus._native

bench: .venv/has-bench build
	$(BIN)/python benches/run.py $(ONLY)

bench-browser: build wheel-browser
	$(BIN)/python -m benches.browser

notebook: .venv/has-notebook build
	$(BIN)/jupyter lab examples/notebooks

# On Linux, Zig links against an old glibc, so that the wheel runs on any distribution since 2014.
PORTABLE := $(if $(filter Linux,$(shell uname)),--zig --compatibility manylinux2014)

wheel: .venv/has-wheel
	VIRTUAL_ENV="$(VENV)" PATH="$(VENV)/bin:$$PATH" \
		$(BIN)/maturin build --locked --release --out dist $(PORTABLE)

wheel-browser: .venv/has-tools
	.ci/wheel-browser

lite: wheel-browser
	.ci/lite

# The API pages take the native module's docstrings. The pages carry dist/lite, if it is there.
pages: .venv/has-pages build
	PATH="$(VENV)/bin:$$PATH" NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build

site: lite
	$(MAKE) pages

# CI names the wheel that it has built, and so tests what users install, with no second build.
build: .venv/has-tools
ifdef FRITILLUS_WHEEL
	$(INSTALL) --reinstall-package fritillus "$(FRITILLUS_WHEEL)"
else
	VIRTUAL_ENV="$(VENV)" PATH="$(VENV)/bin:$$PATH" \
		$(BIN)/maturin develop --uv --locked --quiet --extras grading --profile $(PROFILE)
endif

clean:
	rm -rf .venv target build dist python/fritillus/_native.*.so

.venv/has-tools:
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv "maturin>=1.16,<2"
	@touch $@

# One dependency group of pyproject.toml, with the package's own needs and extras.
.venv/has-%: pyproject.toml .venv/has-tools
	$(INSTALL) --requirements pyproject.toml --all-extras --group $*
	@touch $@
