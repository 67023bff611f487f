# Pushing a tag such as v0.2.0 builds a standalone program and a wheel for each platform, and drafts a release with them.
name: release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # A static program runs on any Linux, so its wheel has both kinds of tag.
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, tags: manylinux_2_17 musllinux_1_2 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, tags: manylinux_2_17 musllinux_1_2 }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.rustflags }}
      RUSTUP_TOOLCHAIN: stable
      TAGS: ${{ matrix.tags }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          # shellcheck disable=SC2086 # each tag is an argument
          pipx run maturin build --release --target "$TARGET" ${TAGS:+--compatibility $TAGS} --out archives
      - name: Try the wheel
        run: |
          test "$("target/$TARGET/release/gridproof" --version)" = "gridproof ${GITHUB_REF_NAME#v}"
          .ci/try-wheel archives/*.whl target/installed
      - name: Judge on Windows
        if: runner.os == 'Windows'
        run: GRIDPROOF="target/$TARGET/release/gridproof.exe" python -m unittest discover -v -s tests/windows
      - name: Pack
        run: |
          binary=target/$TARGET/release/gridproof
          folder=gridproof-$GITHUB_REF_NAME-$TARGET
          mkdir -p "$folder/completions" archives
          cp -r README.md README.ko.md ARCHITECTURE.md CHANGELOG.md LICENSE-APACHE LICENSE-MIT docs demo "$folder"
          "$binary" man > "$folder/gridproof.1"
          "$binary" completions bash > "$folder/completions/gridproof.bash"
          "$binary" completions fish > "$folder/completions/gridproof.fish"
          "$binary" completions zsh > "$folder/completions/_gridproof"
          "$binary" completions powershell > "$folder/completions/gridproof.ps1"
          if [ "$RUNNER_OS" = Windows ]; then
            cp "$binary.exe" "$folder"
            7z a "archives/$folder.zip" "$folder"
          else
            cp "$binary" "$folder"
            tar -czf "archives/$folder.tar.gz" "$folder"
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: archives/*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum gridproof-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "gridproof ${GITHUB_REF_NAME#v}" \
            --notes "See CHANGELOG.md in any of the archives." gridproof-* SHA256SUMS
