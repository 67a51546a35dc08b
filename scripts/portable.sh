# The jobs that use ITK 5.4 from source. What they make runs on machines with no ITK.

build_wheel() {
  need_wrapping_tools
  need_environment "$tools" auditwheel patchelf scikit-build-core
  scripts/itk-source.sh > /dev/null
  rm -rf build/dist build/unrepaired
  CMAKE_BUILD_PARALLEL_LEVEL=$jobs pip wheel . --quiet --no-deps --no-build-isolation --wheel-dir build/unrepaired \
    --config-settings cmake.define.LinearOptimalTransport_BUILD_SLICER=ON
  auditwheel repair --wheel-dir build/dist build/unrepaired/*.whl
}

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

# ITK is linked statically. The few other libraries go beside the modules, which look there first.
run_slicer() {
  local module
  build_wheel
  rm -rf build/slicer
  cmake --install build/wheel --component Slicer --prefix "$PWD/build/slicer" --strip > /dev/null
  mkdir build/slicer/libraries
  for module in build/slicer/*.xml; do
    ldd "${module%.xml}" | awk '/lib(hwy|tbb|utf8proc)/ { print $3 }' | xargs cp --target-directory build/slicer/libraries
    patchelf --force-rpath --set-rpath '$ORIGIN/libraries' "${module%.xml}"
  done
  need_environment "$cache/slicer-tests" --requirement test/slicer/requirements.txt
  # Only its schema is read, so the server that it plugs into is left out.
  need_environment "$cache/slicer-tests" --no-deps girder-slicer-cli-web==5.0.21
  "$cache/slicer-tests/bin/pytest" test/slicer "$@"
  echo "Add $PWD/build/slicer to the additional module paths in 3D Slicer's settings."
}

run_consumers() {
  local outside tree source
  outside=$(mktemp -d)
  build all
  cmake --install build --prefix "$outside/prefix" > /dev/null
  cp -r examples "$outside/project"
  cmake -S "$outside/project" -B "$outside/build" -G Ninja -DCMAKE_PREFIX_PATH="$outside/prefix" > /dev/null
  cmake --build "$outside/build"
  ctest --test-dir "$outside/build" --output-on-failure --no-tests=error

  configure "$outside/filters" -DLinearOptimalTransport_FILTERS_ONLY=ON
  cmake --build "$outside/filters" --parallel "$jobs" | tail
  ctest --test-dir "$outside/filters" --output-on-failure --no-tests=error

  # ITK finds a remote module by a folder under Modules/Remote. A tree of links leaves its source untouched.
  need_wrapping_tools
  tree=$(scripts/itk-source.sh)
  source=$(sed -n 's/^ITK_SOURCE_DIR:STATIC=//p' "$tree/CMakeCache.txt")
  cp -rs "$source" "$outside/itk"
  ln -s "$PWD" "$outside/itk/Modules/Remote/LinearOptimalTransport"
  cmake -S "$outside/itk" -B "$outside/itk-build" -G Ninja --log-level=WARNING -Wno-dev -DBUILD_TESTING=OFF \
    -DITK_FORBID_DOWNLOADS=ON -DITK_BUILD_DEFAULT_MODULES=OFF -DITKGroup_Core=OFF -DModule_LinearOptimalTransport=ON \
    -DCMAKE_C_FLAGS_RELEASE=-w -DCMAKE_CXX_FLAGS_RELEASE=-w > /dev/null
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
