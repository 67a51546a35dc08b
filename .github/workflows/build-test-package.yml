name: Build, test, package

on: [push, pull_request]

jobs:
  checks:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git python3
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/itk-lot
          key: itk-${{ hashFiles('cmake/BuildITK.cmake', 'cmake/PythonWheel.cmake') }}
      - run: git config --global --add safe.directory "$PWD" && .ci/run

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

  # This builds a shared ITK and the module, and runs the tests, on Linux, macOS and Windows.
  module:
    uses: InsightSoftwareConsortium/ITKRemoteModuleBuildTestPackageAction/.github/workflows/build-test-cxx.yml@v5.4.5

  wheels:
    uses: InsightSoftwareConsortium/ITKRemoteModuleBuildTestPackageAction/.github/workflows/build-test-package-python.yml@v5.4.5
    with:
      python3-minor-versions: '["11"]'
      manylinux-platforms: '["_2_28-x64"]'
      # Earlier systems cannot print real numbers with std::to_chars.
      macosx-deployment-target: '13.3'
    secrets:
      pypi_password: ${{ secrets.pypi_password }}
