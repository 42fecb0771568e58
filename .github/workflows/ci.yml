name: CI
on: [push, pull_request]

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add x86_64-unknown-none x86_64-pc-windows-msvc
      - run: .ci/run
