# The jobs that build for another system on Debian, and test under emulation.

# cross_build SYSTEM CMAKE_ARGUMENT...
cross_build() {
  local folder=$PWD/build/$1
  need_itk_source
  need_pinned_sources
  find_conda > /dev/null || fail "The cross-compiler comes from conda-forge. Put micromamba, mamba or conda on the PATH."
  use_conda "scripts/$1.yml" "$1"
  CMAKE_BUILD_PARALLEL_LEVEL=$jobs cmake -DSYSTEM="$1" -P cmake/BuildITK.cmake
  # Unless told otherwise, ITK's macros put what is built into ITK's own tree. The cross-compilers are a release behind.
  [[ -f $folder/build.ninja ]] ||
    cmake -S . -B "$folder" -G Ninja --log-level=WARNING --toolchain "$PWD/cmake/toolchains/$1.cmake" \
      -DITK_DIR="$cache/itk-$1" -DCMAKE_{ARCHIVE,LIBRARY}_OUTPUT_DIRECTORY="$folder/lib" \
      -DCMAKE_RUNTIME_OUTPUT_DIRECTORY="$folder/bin" -DLinearOptimalTransport_OLDEST_GCC=15 "${pinned[@]}" "${@:2}"
  cmake --build "$folder" --parallel "$jobs" --target LinearOptimalTransportGTestDriver
}

# Wine must read the names of files as UTF-8.
run_windows() {
  need_packages wine wine64
  export WINEPREFIX=$cache/wine WINEDEBUG=-all LC_ALL=C.UTF-8
  mkdir -p "$WINEPREFIX"
  cross_build windows
  wine build/windows/bin/LinearOptimalTransportGTestDriver.exe --gtest_brief=1 "$@"
}

run_arm() {
  need_packages qemu-user
  cross_build arm -DLinearOptimalTransport_FILTERS_ONLY=ON -DLinearOptimalTransport_SOLVER_TESTS=ON
  ctest --test-dir build/arm --parallel "$jobs" --output-on-failure --no-tests=error --exclude-regex FiltersAlone "$@"
}
