# Pushing a tag such as v0.1.0 runs .ci/release, builds the program for each platform, and drafts a
# release of them.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # .ci/install has cargo fetch from this clone, which it cannot do from a shallow one.
          fetch-depth: 0
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: .ci/release

  build:
    needs: check
    strategy:
      fail-fast: false
      matrix:
        include:
          # This is the oldest image that is not being retired. The program runs with its C
          # library, which is glibc 2.39, or with any later one.
          - { runner: ubuntu-24.04, platform: linux-x86_64, program: shiver }
          - { runner: macos-latest, platform: macos-arm64, program: shiver }
          - { runner: windows-latest, platform: windows-x86_64, program: shiver.exe }
    runs-on: ${{ matrix.runner }}
    env:
      PROGRAM: target/release/${{ matrix.program }}
      ARCHIVE: shiver-${{ github.ref_name }}-${{ matrix.platform }}
      # Otherwise the program would start only where the Visual C++ runtime is installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    steps:
      - uses: actions/checkout@v7
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo build --release --locked --package shiver
      - run: cargo xtask page
      - name: Check the version, and that a run is the same here as where it was recorded
        run: |
          test "$("$PROGRAM" --version)" = "shiver ${GITHUB_REF_NAME#v}"
          "$PROGRAM" replay tests/frozen/lamp-won.journal --verify \
            --mod tests/frozen/core.shiver --mod tests/frozen/lamp.shiver
      - name: Check that it needs no C runtime to be installed
        if: runner.os == 'Windows'
        run: test "$(grep --count --ignore-case --text 'vcruntime140\.dll' "$PROGRAM")" = 0
      - name: Pack it
        run: |
          mkdir "$ARCHIVE"
          cp -R "$PROGRAM" target/shiver-page.wasm README.md LICENSE-* docs "$ARCHIVE"
          "$ARCHIVE/${{ matrix.program }}" export --out check.html
          tar czf "$ARCHIVE.tar.gz" "$ARCHIVE"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.platform }}
          path: "*.tar.gz"

  draft:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./*.tar.gz --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
