# What `./run demo` and `./run test` need, for a machine without apt or without root. `./run` installs it by itself.
name: itk-lot
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.20
  - ninja
  - libitk-devel 5.4.*
  - eigen
  - cli11
  - gtest
  - lemon
  - libhwy
  - libutf8proc
  - nlohmann_json
  - xxhash
