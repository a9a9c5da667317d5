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
      - uses: actions/checkout@v6
      - run: apt-get update && apt-get install -y python3-venv
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup component add clippy rustfmt
      - run: bash .ci/run

  wheel:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-26, macos-26-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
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
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.os }}
          path: dist

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: dist

  c-library:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-26, macos-26-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    # A library needs the glibc that it was built on, and Debian 12's is older than the runner's.
    container: ${{ startsWith(matrix.os, 'ubuntu') && 'rust:1.95-bookworm' || '' }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - run: rustup default 1.95
      - if: runner.os != 'Windows'
        run: make dist
      - if: runner.os == 'Windows'
        run: |
          cargo build --release --locked -p stalemaze-ffi --features c
          cargo build --release --locked -p stalemaze-engine --bin stalemaze-ugi
          mkdir -p dist stalemaze/{bin,lib,share/doc/stalemaze}
          cp -r include stalemaze
          cp target/release/stalemaze.{dll,dll.lib,lib} stalemaze/lib
          cp target/release/stalemaze-ugi.exe stalemaze/bin
          cp LICENSE-APACHE LICENSE-MIT THIRD-PARTY-NOTICES stalemaze/share/doc/stalemaze
          tar czf dist/stalemaze-c.tar.gz stalemaze
      - uses: actions/upload-artifact@v7
        with:
          name: c-library-${{ matrix.os }}
          path: dist/stalemaze-c.tar.gz
