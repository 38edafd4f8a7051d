name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # Ubuntu's own Chromium is a snap and its AppArmor stops bubblewrap, hence the Debian container.
  linux:
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy, rustfmt
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/run

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: dtolnay/rust-toolchain@1.95.0
      - run: python manual/pypi.py
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: "2014"
          rust-toolchain: 1.95.0
      - name: Test the engines
        run: cargo test --locked --target-dir "$RUNNER_TEMP/target"
      - name: Test the wheel
        # Without CI, tests that need bubblewrap or Chromium skip; the linux job runs those.
        run: |
          python -m pip install --upgrade pip
          python -m pip install --group test "$(echo dist/*.whl)[grading,learning,notebook]"
          env -u CI python -m pytest -n auto --dist loadfile
      - name: Test macOS's sandbox
        if: runner.os == 'macOS' && !cancelled()
        # With CI, these fail where they would skip.
        run: |
          fritillus doctor
          python -m pytest tests/grading/test_sandbox.py -k "seatbelt and not root"
      - uses: actions/upload-artifact@v6
        with:
          name: dist-${{ matrix.os }}
          path: dist

  browser:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      # The version that Pyodide 314 itself is built with.
      - uses: mymindstorm/setup-emsdk@v14
        with:
          version: 5.0.3
      - run: python manual/pypi.py
      - run: make test-browser
      - uses: actions/upload-artifact@v6
        with:
          name: dist-browser
          path: dist/browser
      - name: Pack the site, with pandas and matplotlib from Pyodide's distribution
        run: |
          version=$(node -p 'require("./build/browser/node_modules/pyodide/package.json").version')
          curl --fail --location --silent --show-error \
            "https://github.com/pyodide/pyodide/releases/download/$version/pyodide-$version.tar.bz2" |
            tar --extract --bzip2 --directory build
          PYODIDE=build/pyodide .ci/lite
          python -m zipfile --create fritillus-lite.zip dist/lite
      - uses: actions/upload-artifact@v6
        with:
          name: lite
          path: fritillus-lite.zip
      - name: Build the manual, from the README as it was
        run: |
          git -c safe.directory="$PWD" checkout README.md
          REPOSITORY_URL="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" make pages
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist/site

  # The repository's Pages source must be set to GitHub Actions.
  pages:
    if: github.ref == 'refs/heads/main'
    needs: [linux, browser]
    runs-on: ubuntu-latest
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    permissions:
      pages: write
      id-token: write
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: dtolnay/rust-toolchain@1.95.0
      - run: python manual/pypi.py
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          rust-toolchain: 1.95.0
          args: --out dist
      - run: .ci/check-install dist/*.tar.gz
      - uses: actions/upload-artifact@v6
        with:
          name: dist-sdist
          path: dist

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [linux, wheels, browser, sdist]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - uses: actions/download-artifact@v7
        with:
          name: lite
          path: dist
      - name: Check that the tag is the package's version
        run: test -f "dist/fritillus-${GITHUB_REF_NAME#v}.tar.gz"
      - run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  # PyPI must list this workflow and the environment "pypi" as the project's trusted publisher.
  publish:
    if: startsWith(github.ref, 'refs/tags/')
    needs: release
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1
