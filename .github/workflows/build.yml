name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    # Debian, because Ubuntu has Chromium only as a snap.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && apt-get install -y python3-venv
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup component add clippy rustfmt
      - run: bash .ci/run

  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: auto
      - name: Play both games with the wheel
        shell: bash
        run: |
          python -m pip install dist/*.whl
          python tests/install/smoke.py
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: dist

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist

  c-library:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - if: runner.os != 'Windows'
        run: make install PREFIX="$PWD/stalemaze"
      - if: runner.os == 'Windows'
        run: |
          cargo build --release --locked -p stalemaze-ffi --features c
          mkdir -p stalemaze/lib
          cp -r include stalemaze
          cp target/release/stalemaze.{dll,dll.lib,lib} stalemaze/lib
      - name: Pack, keeping the links between library names
        run: |
          cp LICENSE-APACHE LICENSE-MIT stalemaze
          tar czf stalemaze-c.tar.gz stalemaze
      - uses: actions/upload-artifact@v4
        with:
          name: c-library-${{ matrix.os }}
          path: stalemaze-c.tar.gz
