cmake_minimum_required(VERSION 4.4)
# ITK's configuration looks for HDF5, which needs a C compiler.
project(LinearOptimalTransport VERSION 0.1.0 LANGUAGES C CXX)

list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_SOURCE_DIR}/cmake)
# Slicer's extension index sets this.
option(LinearOptimalTransport_BUILD_SLICER_EXTENSION "Build as an extension, against the Slicer at Slicer_DIR" OFF)
if(LinearOptimalTransport_BUILD_SLICER_EXTENSION)
  include(SlicerExtension)
endif()

include(CMakeDependentOption)
option(LinearOptimalTransport_FILTERS_ONLY
  "Build only the map and pushforward filters, which need ITKCommon, Eigen, Highway and LEMON" OFF)
cmake_dependent_option(LinearOptimalTransport_BUILD_CLI "Build itk-lot, which needs CLI11" ON
  "NOT LinearOptimalTransport_FILTERS_ONLY" OFF)
cmake_dependent_option(LinearOptimalTransport_BUILD_SLICER "Build the modules for 3D Slicer, which need CLI11" OFF
  "NOT LinearOptimalTransport_FILTERS_ONLY" OFF)
option(LinearOptimalTransport_USE_SYSTEM_LIBRARIES "Look for each library before fetching it" ON)
option(LinearOptimalTransport_UNITY_BUILD "Compile each folder as one unit" ON)
option(LinearOptimalTransport_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)

set(LinearOptimalTransport_OLDEST_GCC 16 CACHE STRING "Lower this where another project's builder chooses the compiler")
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS LinearOptimalTransport_OLDEST_GCC)
  message(FATAL_ERROR
    "GCC ${LinearOptimalTransport_OLDEST_GCC} is needed, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}.")
endif()
# The sources are C++23, but the public headers are compiled by ITK's wrapping and by its users, who may have C++17.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(LinearOptimalTransport_LIBRARIES LinearOptimalTransport)
include(LinearOptimalTransportDependencies)
include(LinearOptimalTransportTargets)

if(ITK_SOURCE_DIR)
  itk_module_impl()
else()
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  if(SKBUILD)
    include(PythonWheel)
  endif()
  find_package(ITK 5.2 REQUIRED COMPONENTS ITKCommon)
  # ITK's macros write into its build tree, which under Slicer belongs to all extensions.
  if(EXISTS ${ITK_CMAKE_DIR}/ITKModuleExternal.cmake AND NOT LinearOptimalTransport_BUILD_SLICER_EXTENSION)
    list(APPEND CMAKE_MODULE_PATH ${ITK_CMAKE_DIR})
    include(ITKModuleExternal)
  else()
    include(InstalledITKModule)
  endif()
endif()

if(LinearOptimalTransport_BUILD_CLI)
  add_subdirectory(src/cli)
endif()
if(LinearOptimalTransport_BUILD_SLICER)
  add_subdirectory(wrapping/slicer/modules)
endif()
# ITK's own macros leave the examples out unless ITK's are built too.
if(BUILD_TESTING AND NOT TARGET MapAndPush AND NOT LinearOptimalTransport_FILTERS_ONLY)
  add_subdirectory(examples)
endif()

if(LinearOptimalTransport_BUILD_SLICER_EXTENSION)
  include(${Slicer_EXTENSION_GENERATE_CONFIG})
  include(${Slicer_EXTENSION_CPACK})
endif()
