# What `./run demo` and `./run test` need, for a machine without apt or without root. `./run` installs it by itself.
name: itk-lot
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx >=16
  - cmake >=4.4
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
