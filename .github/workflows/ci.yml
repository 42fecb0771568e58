name: CI
on: [push, pull_request]

permissions:
  contents: read

jobs:
  checks:
    name: Every check, on Linux
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95 --profile default && rustup default 1.95
      - run: rustup target add x86_64-unknown-none x86_64-pc-windows-msvc wasm32-unknown-unknown
      - run: .ci/run
      - run: .ci/front-door
      - run: .ci/capi --release
      - run: .ci/targets wasm

  tests:
    name: Tests, on ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - run: cargo test --locked
      - name: The bench counts the same nodes everywhere
        run: .ci/bench target/debug/gambol
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install ./crates/python --requirement .ci/requirements.txt
      - run: pytest crates/python/tests
