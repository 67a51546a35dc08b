# The extension, as 3D Slicer's build system takes it. For a folder that needs no Slicer build, use `./run slicer`.
cmake_minimum_required(VERSION 3.20)
project(LinearOptimalTransportExtension)

set(EXTENSION_NAME LinearOptimalTransport)
set(repository "" CACHE STRING "The web address of the repository, which the catalogue links to")
set(EXTENSION_HOMEPAGE ${repository}/blob/main/docs/slicer.md)
set(EXTENSION_CONTRIBUTORS "The LinearOptimalTransport developers")
set(EXTENSION_DESCRIPTION "Compares, models, classifies and synthesizes PET scans by optimal transport.")
set(EXTENSION_ICONURL ${repository}/raw/main/wrapping/slicer/LinearOptimalTransport.png)
set(EXTENSION_SCREENSHOTURLS ${repository}/raw/main/docs/report.png)
set(EXTENSION_DEPENDS NA)

find_package(Slicer REQUIRED)
include(${Slicer_USE_FILE})

set(BUILD_TESTING OFF)
set(LinearOptimalTransport_BUILD_CLI OFF CACHE BOOL "" FORCE)
set(LinearOptimalTransport_BUILD_SLICER ON CACHE BOOL "" FORCE)
add_subdirectory(../.. module)

include(${Slicer_EXTENSION_GENERATE_CONFIG})
include(${Slicer_EXTENSION_CPACK})
