# A tag such as v0.1.0 makes a draft release with binaries, wheels and the npm package, and publishes
# the static site. In the repository's settings, Pages must take its source from GitHub Actions, and
# the github-pages environment must allow these tags.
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
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, name: linux-x86_64 }
          - { os: ubuntu-24.04-arm, name: linux-aarch64 }
          - { os: macos-latest, name: macos-aarch64 }
          - { os: windows-latest, name: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.os }}
    env:
      BINARY: target/release/tabiya${{ matrix.suffix }}
      FOLDER: tabiya-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - if: runner.os != 'Linux'
        run: cargo build --locked --release
      - if: runner.os == 'Linux'
        name: Build against an older glibc than the runner's, so that older systems can run it
        run: docker run --rm --user "$(id -u)" -v "$PWD:/src" -w /src rust:bookworm cargo build --locked --release
      - run: $BINARY bench
      - name: Pack the binary with its manual and completions
        run: |
          mkdir -p dist "$FOLDER/completions"
          cp -r "$BINARY" README.md CHANGELOG.md LICENSE-* docs "$FOLDER"
          "$BINARY" man --out "$FOLDER/man"
          for shell in bash fish powershell zsh; do
            "$BINARY" completions "$shell" >"$FOLDER/completions/tabiya.$shell"
          done
          if [[ "$RUNNER_OS" == Windows ]]; then
            7z a "dist/$FOLDER.zip" "$FOLDER"
          else
            tar czf "dist/$FOLDER.tar.gz" "$FOLDER"
          fi
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist --target-dir target/wheel
          manylinux: 2_28
      - uses: actions/upload-artifact@v7
        # The binary is released even if the wheel failed.
        if: ${{ !cancelled() }}
        with:
          name: release-${{ matrix.name }}
          path: dist

  web:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: cargo xtask web
      - run: |
          mkdir dist
          npm pack ./target/web/npm --pack-destination dist
          tar czf dist/tabiya-site.tar.gz -C target/web site
      - uses: actions/upload-artifact@v7
        with:
          name: release-web
          path: dist
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/web/site

  publish-site:
    needs: web
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5

  draft:
    # The draft has whatever was built, so one platform's failure does not hold the others back.
    if: ${{ !cancelled() && github.ref_type == 'tag' }}
    needs: [native, web]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: dist
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
