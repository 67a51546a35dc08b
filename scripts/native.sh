# The jobs that use an installed ITK: the one at ITK_DIR, or else Debian's or conda-forge's.

# configure FOLDER CMAKE_ARGUMENT...
configure() {
  need_libraries
  [[ -f $1/build.ninja ]] ||
    cmake -S . -B "$@" -G Ninja --log-level=WARNING ${ITK_DIR:+-DITK_DIR="$ITK_DIR"} > /dev/null
}

configure_main() {
  configure build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DLinearOptimalTransport_BUILD_SLICER=ON \
    -DLinearOptimalTransport_WARNINGS_AS_ERRORS="${CI:-OFF}"
}

build() {
  configure_main
  cmake --build build --parallel "$jobs" --target "$@"
}

run_test() {
  build all
  ctest --test-dir build --parallel "$jobs" --output-on-failure --no-tests=error "$@"
}

# Debian's ITK 5.2 has a header that refuses any compiler but the one that built it. These stand in for that header.
for_clang=(-DITK_COMPILER_DETECTION_H -DITK_NOEXCEPT=noexcept -DITK_CONSTEXPR=constexpr)

need_linters() {
  need_packages clang-format-22 clang-tidy-22 git
  need_environment build/linters --requirement scripts/linters.txt
}

run_lint() {
  configure_main
  need_linters
  build/linters/bin/ruff check .
  build/linters/bin/ruff format --check .
  build/linters/bin/mypy
  git ls-files -z '*.h' '*.hxx' '*.cxx' | xargs -0 clang-format-22 --dry-run --Werror
  # This reads the units that the build compiles, less the generated descriptions of Slicer's modules.
  run-clang-tidy-22 -p build -j "$jobs" -quiet -extra-arg=-Wno-error "${for_clang[@]/#/-extra-arg=}" \
    '^(?!.*/modules/\w+Description\.cxx)' 2>&1 | sed '/warnings\? generated/d; /^clang-tidy/d'
}

# One build by clang serves both the sanitizers and the fuzzers.
build_instrumented() {
  need_packages clang-22 libclang-rt-22-dev llvm-22
  configure build/sanitize -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 -DLinearOptimalTransport_FUZZ=ON \
    -DCMAKE_CXX_FLAGS_RELEASE="-O1 -gline-tables-only ${for_clang[*]}" \
    -DCMAKE_CXX_FLAGS="-fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all \
-fsanitize-ignorelist=$PWD/test/sanitizer-ignores.txt"
  cmake --build build/sanitize --parallel "$jobs" --target "$@"
}

# The longest registrations take minutes here, and shorter tests run the same code.
run_sanitize() {
  local slow='Tutorial|StandardSpaceFile|RefusesAMaskWhoseSpace|RegistersACohortAndThen'
  build_instrumented LinearOptimalTransportGTestDriver
  LSAN_OPTIONS=suppressions=$PWD/test/sanitizer-leaks.txt \
    ctest --test-dir build/sanitize --parallel "$jobs" --output-on-failure --no-tests=error \
    --exclude-regex "Example|FiltersAlone|$slow" "$@"
}

run_fuzz() {
  local name
  build_instrumented FuzzTable FuzzModel
  for name in Table Model; do
    mkdir -p "build/sanitize/corpus-$name"
    "build/sanitize/test/fuzz/Fuzz$name" -max_total_time="${1:-600}" -verbosity=0 -print_final_stats=1 \
      -artifact_prefix=build/sanitize/ "build/sanitize/corpus-$name" test/data
  done
}

run_accept() {
  build itk-lot
  need_environment build/acceptance --requirement test/acceptance/requirements.txt
  build/acceptance/bin/pytest test/acceptance ${1:+--data "$@"}
}

run_paper() {
  build itk-lot
  need_environment build/paper-tools --requirement examples/paper/requirements.txt
  build/paper-tools/bin/python examples/paper/reproduce.py "$@"
}
