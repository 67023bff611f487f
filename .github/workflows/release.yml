# Pushing a tag such as v0.1.0 builds a standalone binary for each platform, and drafts a release with them.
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
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, rustflags: -C target-feature=+crt-static }
    runs-on: ${{ matrix.runner }}
    env:
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.rustflags }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Build
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET"
          cargo +stable build --release --locked --target "$TARGET"
      - name: Try the binary
        run: |
          binary=target/$TARGET/release/gridproof
          test "$("$binary" --version)" = "gridproof ${GITHUB_REF_NAME#v}"
          test "$(printf '1 5\na0A.1\n' | "$binary" solve keys)" = 5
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
      - uses: actions/upload-artifact@v4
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
      - uses: actions/download-artifact@v5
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
