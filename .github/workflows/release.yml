# Builds and tests a binary and a wheel for each platform. A tag also puts them in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Zig links against glibc 2.17, so that the binary and the wheel run on old distributions too.
          - os: ubuntu-24.04
            target: x86_64-unknown-linux-gnu
            tags: --zig --compatibility manylinux2014
          - os: ubuntu-24.04-arm
            target: aarch64-unknown-linux-gnu
            tags: --zig --compatibility manylinux2014
          - os: macos-15
            target: aarch64-apple-darwin
          - os: macos-15-intel
            target: x86_64-apple-darwin
          - os: windows-2025
            target: x86_64-pc-windows-msvc
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install the tools
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          rustup default stable
          python -m pip install "maturin[zig]==1.17.1"
      - name: Test
        run: cargo test --locked --lib && cargo test --locked -- --include-ignored
      - name: Build
        env:
          # On Windows this spares users the Visual C++ runtime.
          RUSTFLAGS: ${{ runner.os == 'Windows' && '-C target-feature=+crt-static' || '' }}
        run: maturin build --profile lto --target "$TARGET" --out dist ${{ matrix.tags }}
      - name: Install the wheel without Rust, and run the suites
        run: python .ci/clean_install.py dist
      - name: Run the binary, and pack it
        run: |
          name=perftwise-$TARGET
          mkdir "$name"
          cp -r README.md CHANGELOG.md LICENSE-* THIRD-PARTY-NOTICES docs "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "target/$TARGET/lto/perftwise.exe" "$name"
            7z a "dist/$name.zip" "$name"
          else
            cp "target/$TARGET/lto/perftwise" "$name"
            tar -czf "dist/$name.tar.gz" "$name"
          fi
          "$name/perftwise" suite
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes ""
