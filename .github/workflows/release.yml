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
  build:
    strategy:
      matrix:
        include:
          # The oldest Linux runners, so that the program needs no new C library.
          - { os: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: windows-latest, target: x86_64-pc-windows-msvc }
          - { os: macos-latest, target: aarch64-apple-darwin }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: cargo build --release --locked --bin gambol --target "$TARGET"
      - run: .ci/bench "target/$TARGET/release/gambol"
      - name: Pack it with its manual and licences
        run: |
          folder="gambol-$GITHUB_REF_NAME-$TARGET"
          suffix=
          [[ $RUNNER_OS != Windows ]] || suffix=.exe
          mkdir "$folder" packed
          cp -r "target/$TARGET/release/gambol$suffix" README.md CHANGELOG.md LICENSE-* docs "$folder"
          if [[ $RUNNER_OS == Windows ]]; then
            7z a "packed/$folder.zip" "$folder"
          else
            tar czf "packed/$folder.tar.gz" "$folder"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: packed/*

  wheels:
    strategy:
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --manifest-path crates/python/Cargo.toml --out packed
          manylinux: auto
      - if: matrix.os == 'ubuntu-latest'
        run: pipx run maturin sdist --manifest-path crates/python/Cargo.toml --out source && sudo mv source/* packed
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: packed/*

  draft:
    needs: [build, wheels]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum gambol-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes "See CHANGELOG.md." gambol-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
