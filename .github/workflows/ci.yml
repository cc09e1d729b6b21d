# Runs every check, and builds the program and its wheel for each system. A tag such as v1.2.3 makes a draft release of the builds.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      # Ubuntu's own chromium is a snap, which cannot read the tests' files.
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v7
        with:
          # The public API is held to that of an earlier commit.
          fetch-depth: 0
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      # A fixed version, so that new lints arrive with a commit and not by themselves.
      - run: |
          rustup toolchain install 1.95 --profile minimal --component clippy,rustfmt --target wasm32-unknown-unknown
          rustup default 1.95
      - uses: Swatinem/rust-cache@v2
        with:
          # It holds cargo-semver-checks, which takes minutes to build.
          cache-directories: target/tools
      # Ubuntu otherwise keeps bubblewrap from making the sandboxes that are tested.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  site:
    if: github.event_name == 'push' && github.ref == 'refs/heads/main'
    needs: check
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.publish.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - id: pages
        uses: actions/configure-pages@v6
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown && rustup default 1.95
      - run: npm ci && npm run site
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/site
      - id: publish
        uses: actions/deploy-pages@v5

  oldest-rust:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      - name: Check with the rust-version of Cargo.toml
        run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal
          cargo "+$version" check --locked --features python

  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs a glibc as new as the one that built it. These containers have 2.28.
          - { system: ubuntu-24.04, target: x86_64-unknown-linux-gnu, container: quay.io/pypa/manylinux_2_28_x86_64 }
          - { system: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, container: quay.io/pypa/manylinux_2_28_aarch64 }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    timeout-minutes: 40
    env:
      NAME: qubik-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - name: Install rustup, which the container lacks
        if: matrix.container
        run: |
          curl --proto '=https' --silent --show-error --fail https://sh.rustup.rs | sh -s -- -y --default-toolchain none
          echo "$HOME/.cargo/bin" >> "$GITHUB_PATH"
      - run: rustup toolchain install stable --profile minimal && rustup default stable
      - run: cargo install --locked --path . --root "$NAME" --no-track
      - name: Play a game, referee a league and solve a cube
        run: |
          export QUBIK_DATA_DIR=$RUNNER_TEMP/data PATH=$PWD/$NAME/bin:$PATH
          printf '1\n4\n2\n5\n3\n' | qubik play 3x3x3 --bot none | grep "X wins"
          qubik league check "function:qubik move --bot rules"
          # The second run resumes the first.
          for _ in 1 2; do qubik league "ugi:qubik engine --bot rules" bot:random --out "$RUNNER_TEMP/league"; done
          qubik league check "ugi:qubik engine --bot rules"
          qubik cube solve "$(qubik cube scramble)"
      - name: Pack it
        run: |
          cp -r README.md LICENSE docs "$NAME"
          mkdir packed
          if [[ $RUNNER_OS == Windows ]]; then 7z a "packed/$NAME.zip" "$NAME"; else tar -czf "packed/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.NAME }}
          path: packed/*
          if-no-files-found: error

  wheel:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      # The oldest that it supports. By the stable ABI, the same wheel serves every later one.
      - uses: actions/setup-python@v7
        with:
          python-version: "3.10"
      # On Linux it builds in a container whose glibc is old.
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: "2_28"
      - if: matrix.system == 'ubuntu-24.04'
        uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --out dist
      - name: Install it, test it and referee a league
        run: |
          pip install dist/*.whl pettingzoo gymnasium pytest
          pytest python/tests/test_{batch,cube,envs,position,processes,search}.py
          qubik league "ugi:qubik engine --bot rules" bot:random --out "$RUNNER_TEMP/league"
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [check, oldest-rust, build, wheel]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum qubik-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes qubik-* SHA256SUMS
