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
          key: itk-${{ hashFiles('scripts/itk-source.sh') }}
      - run: git config --global --add safe.directory "$PWD" && .ci/run

  wheels:
    uses: InsightSoftwareConsortium/ITKRemoteModuleBuildTestPackageAction/.github/workflows/build-test-package-python.yml@v5.4.2
    with:
      python3-minor-versions: '["11"]'
    secrets:
      pypi_password: ${{ secrets.pypi_password }}
