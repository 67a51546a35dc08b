# The jobs that use ITK 5.4 from source. What they make runs on machines with no ITK.

# conda-forge's compilers target glibc 2.28. Their C++ library is newer than such a system's, so it is linked in, and
# hidden from the one that ITK's own wheel loads.
use_manylinux_tools() {
  use_conda scripts/manylinux.yml manylinux
  unset CFLAGS CXXFLAGS CPPFLAGS CMAKE_ARGS
  export LDFLAGS="$LDFLAGS -static-libstdc++ -Wl,--exclude-libs,libstdc++.a" AUDITWHEEL_PLAT=manylinux_2_28_x86_64
  wheel_build=build/manylinux
}

# Later versions of SWIG make wrappers that crash or do not compile.
use_system_tools() {
  echo "Without conda-forge's compilers, the wheel will need a glibc as new as this machine's." >&2
  need_packages ninja-build libtbb-dev python3-dev
  need_environment "$cache/wrapping-tools" swig==4.3.1 castxml auditwheel patchelf scikit-build-core
  export PATH=$cache/wrapping-tools/bin:$PATH
  wheel_build=build/wheel
}

use_wheel_tools() {
  if [[ $(uname -sm) == 'Linux x86_64' ]] && find_conda > /dev/null; then
    use_manylinux_tools
  else
    use_system_tools
  fi
  wheel_build+=${LOT_QUICK_BUILD:+-quick}
}

# This and the next run in a subshell, since their tools must not reach the tests or other builds.
build_wheel() (
  use_wheel_tools
  need_itk_source
  need_pinned_sources
  rm -rf build/dist build/unrepaired
  echo "Building the wheel. The first time, ITK is built too, which takes 20 to 45 minutes on two cores." >&2
  CMAKE_BUILD_PARALLEL_LEVEL=$jobs pip wheel . --quiet --no-deps --no-build-isolation --wheel-dir build/unrepaired \
    --config-settings build-dir="$wheel_build" "${pinned[@]/#-D/--config-settings=cmake.define.}" \
    --config-settings cmake.define.LinearOptimalTransport_BUILD_SLICER=ON \
    ${LOT_QUICK_BUILD:+--config-settings=cmake.define.LinearOptimalTransport_QUICK_BUILD=ON}
  auditwheel repair --wheel-dir build/dist build/unrepaired/*.whl
)

# Each module has everything linked in but oneTBB, which goes beside them.
gather_slicer_modules() (
  use_wheel_tools
  rm -rf build/slicer
  cmake --install "$wheel_build" --component Slicer --prefix "$PWD/build/slicer" --strip > /dev/null
  mkdir build/slicer/libraries
  for module in build/slicer/*.xml; do
    ldd "${module%.xml}" | awk '/libtbb/ { print $3 }' | xargs cp --target-directory build/slicer/libraries
    patchelf --force-rpath --set-rpath '$ORIGIN/libraries' "${module%.xml}"
  done
)

# install_wheel FOLDER REQUIREMENTS
install_wheel() {
  need_environment "$1" build/dist/*.whl --requirement "$2"
  need_environment "$1" --force-reinstall --no-deps build/dist/*.whl
}

run_wheel() {
  build_wheel
  need_packages chromium
  install_wheel "$cache/wheel-tests" test/python/requirements.txt
  "$cache/wheel-tests/bin/pytest" test/python "$@"
}

run_slicer() {
  build_wheel
  gather_slicer_modules
  need_environment "$cache/slicer-tests" --requirement test/slicer/requirements.txt
  # Only its schema is read, so the server that it plugs into is left out.
  need_environment "$cache/slicer-tests" --no-deps girder-slicer-cli-web==5.0.21
  "$cache/slicer-tests/bin/pytest" test/slicer "$@"
  echo "Add $PWD/build/slicer to the additional module paths in 3D Slicer's settings."
}

run_consumers() {
  local outside
  outside=$(mktemp -d)
  build all
  cmake --install build --prefix "$outside/prefix" > /dev/null
  cp -r examples "$outside/project"
  cmake -S "$outside/project" -B "$outside/build" -G Ninja -DCMAKE_PREFIX_PATH="$outside/prefix" > /dev/null
  cmake --build "$outside/build"
  ctest --test-dir "$outside/build" --output-on-failure --no-tests=error

  # This stands in for Slicer, and is given what the extension index gives.
  configure "$outside/extension" -DLinearOptimalTransport_BUILD_SLICER_EXTENSION=ON \
    -DSlicer_DIR="$PWD/test/slicer/stand-in" -DLinearOptimalTransport_USE_SYSTEM_LIBRARIES=ON

  rm -rf "$outside"
}

run_in-tree() {
  local outside
  outside=$(mktemp -d)
  configure "$outside/filters" -DLinearOptimalTransport_FILTERS_ONLY=ON
  cmake --build "$outside/filters" --parallel "$jobs" | tail
  ctest --test-dir "$outside/filters" --output-on-failure --no-tests=error

  # ITK finds a remote module by a folder under Modules/Remote. A tree of links leaves its source untouched. The build
  # is shared, so it fails to link if anything that itk-lot uses is not exported.
  need_itk_source
  [[ -d $itk_source ]] || fail "Set ITK_SOURCE to a source tree of ITK 5.4."
  cp -rs "$itk_source" "$outside/itk"
  ln -s "$PWD" "$outside/itk/Modules/Remote/LinearOptimalTransport"
  cmake -S "$outside/itk" -B "$outside/itk-build" -G Ninja --log-level=WARNING -Wno-author -DBUILD_TESTING=OFF \
    -DITK_FORBID_DOWNLOADS=ON -DITK_BUILD_DEFAULT_MODULES=OFF -DITKGroup_Core=OFF -DModule_LinearOptimalTransport=ON \
    -DBUILD_SHARED_LIBS=ON -DCMAKE_C_FLAGS_RELEASE=-w -DCMAKE_CXX_FLAGS_RELEASE=-w > /dev/null
  cmake --build "$outside/itk-build" --parallel "$jobs" --target itk-lot | tail
  "$outside/itk-build/bin/itk-lot" map test/data/probe-{0,1}.nrrd -o "$outside/map.nrrd"
  rm -rf "$outside"
}

run_benchmark() {
  build_wheel
  need_packages time
  build Benchmark itk-lot
  install_wheel "$cache/benchmark" test/benchmark/requirements.txt
  "$cache/benchmark/bin/python" test/benchmark/benchmark.py "$@"
}
