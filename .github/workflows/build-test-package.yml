name: Build, test, package

on: [push, pull_request]

jobs:
  checks:
    strategy:
      fail-fast: false
      matrix:
        command: [.ci/run, ./run sanitize]
    runs-on: ubuntu-latest
    container: gcc:16
    steps:
      - run: apt-get update && apt-get install -y git python3
      - uses: lukka/get-cmake@v4.4.2
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/itk-lot
          key: itk-${{ hashFiles('cmake/BuildITK.cmake', 'cmake/PythonWheel.cmake') }}
      - run: git config --global --add safe.directory "$PWD" && ${{ matrix.command }}

  conda:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    env:
      LOT_PACKAGES: conda
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: ./run demo && ./run test

  # This builds a shared ITK and the module, and runs the tests. The action's GCC is too old, so Linux is left to the
  # jobs above.
  module:
    uses: InsightSoftwareConsortium/ITKRemoteModuleBuildTestPackageAction/.github/workflows/build-test-cxx.yml@v5.4.7
    with:
      os-list: '["macos-15", "windows-2022"]'

  wheels:
    uses: InsightSoftwareConsortium/ITKRemoteModuleBuildTestPackageAction/.github/workflows/build-test-package-python.yml@v5.4.7
    with:
      cmake-options: -DLinearOptimalTransport_OLDEST_GCC=14
      python3-minor-versions: '["11"]'
      manylinux-platforms: '["_2_28-x64"]'
      # Earlier systems cannot print real numbers with std::to_chars.
      macosx-deployment-target: '13.3'
    secrets:
      pypi_password: ${{ secrets.pypi_password }}
