name: Tests
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - run: bash .ci/run
  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: macos-latest, python: "3.12" }
          - { os: windows-latest, python: "3.12" }
          - { os: ubuntu-latest, python: "3.x" }
    runs-on: ${{ matrix.os }}
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'macOS'
        run: brew install libomp
      - run: pip install -e ".[dev]"
      - run: cflit demo
      # The other notebooks' tests fork, send signals and read /proc.
      - run: nbdev_test --n_workers 0 --path nbs/models
      - run: nbdev_test --n_workers 0 --path nbs/files
