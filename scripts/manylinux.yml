# What builds a wheel, and Slicer's modules, for any x86-64 Linux with glibc 2.28 or later.
name: itk-lot-manylinux
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gcc_linux-64 16.*
  - gxx_linux-64 16.*
  - sysroot_linux-64 2.28.*
  - cmake >=4.4
  - ninja
  - python 3.11.*
  - pip
  - auditwheel
  - castxml
  - patchelf
  - scikit-build-core
  # Later versions make wrappers that crash or do not compile.
  - swig 4.3.1
  # This is copied into the wheel, so it too must be built for an old C++ library.
  - tbb-devel 2021.5.*
