# What builds for 64-bit Arm Linux on x86-64 Linux.
name: itk-lot-arm
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_impl_linux-aarch64 >=15
  - cmake >=4.4
  - ninja
