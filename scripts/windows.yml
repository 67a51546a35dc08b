# What builds for 64-bit Windows on Linux.
name: itk-lot-windows
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_impl_win-64 >=15
  - cmake >=4.4
  - ninja
