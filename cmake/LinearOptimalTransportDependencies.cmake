# Each function gives a target one library: the system's if it is there, and otherwise a pinned release.
#
# A release is only unpacked, and its few sources are compiled into our library. So its own options and install rules
# stay out of this project, and nothing more has to be found by those who link it.

include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

# Sets <name>_SOURCE_DIR. FETCHCONTENT_SOURCE_DIR_<NAME> gives an unpacked copy, which saves the download. Any further
# arguments are mirrors.
function(lot_fetch name url sha256)
  string(TOUPPER FETCHCONTENT_SOURCE_DIR_${name} unpacked)
  if(ITK_FORBID_DOWNLOADS AND NOT ${unpacked})
    message(FATAL_ERROR "ITK_FORBID_DOWNLOADS is on, so install ${name}, or unpack ${url} and set ${unpacked} to it.")
  endif()
  FetchContent_GetProperties(${name})
  if(NOT ${name}_POPULATED AND NOT ${unpacked})
    message(STATUS "Fetching ${url}. With no network, install ${name}, or set ${unpacked} to an unpacked copy.")
  endif()
  FetchContent_Declare(${name} URL ${url} ${ARGN} URL_HASH SHA256=${sha256} SOURCE_SUBDIR not-configured)
  FetchContent_MakeAvailable(${name})
  set(${name}_SOURCE_DIR ${${name}_SOURCE_DIR} PARENT_SCOPE)
endfunction()

# For a library of headers alone, which its release holds under `folder`.
function(lot_use_headers target name header folder url sha256)
  string(TOUPPER ${name}_INCLUDE_DIR found)
  if(LinearOptimalTransport_USE_SYSTEM_LIBRARIES)
    find_path(${found} ${header})
  endif()
  if(LinearOptimalTransport_USE_SYSTEM_LIBRARIES AND ${found})
    target_include_directories(${target} SYSTEM PRIVATE ${${found}})
  else()
    lot_fetch(${name} ${url} ${sha256} ${ARGN})
    target_include_directories(${target} SYSTEM PRIVATE ${${name}_SOURCE_DIR}/${folder})
  endif()
endfunction()

function(lot_compile_in target name folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  add_library(${name} OBJECT ${ARGN})
  set_target_properties(${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
  target_compile_options(${name} PRIVATE -w)
  target_include_directories(${name} PRIVATE ${folder})
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${name}>)
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

function(lot_use_cli11 target)
  lot_use_headers(${target} cli11 CLI/CLI.hpp include
    https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.1.tar.gz
    73b7ec52261ce8fe980a29df6b4ceb66243bb0b779451dbd3d014cfec9fdbb58)
endfunction()

function(lot_use_json target)
  lot_use_headers(${target} json nlohmann/json.hpp include
    https://github.com/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz
    0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
endfunction()

function(lot_use_xxhash target)
  lot_use_headers(${target} xxhash xxhash.h .
    https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.3.tar.gz
    aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80)
endfunction()

function(lot_use_lemon target)
  # LEMON's own site is not always up.
  set(sha256 71b7c725f4c0b4a8ccb92eb87b208701586cf7a96156ebd821ca3ed855bad3c8)
  lot_use_headers(${target} lemon lemon/network_simplex.h .
    https://lemon.cs.elte.hu/pub/sources/lemon-1.3.1.tar.gz ${sha256}
    https://mirror.spack.io/_source-cache/archive/71/${sha256}.tar.gz)
  FetchContent_GetProperties(lemon)
  if(lemon_POPULATED)
    # LEMON's own build would write this. Its locks are left out, since no graph is shared between threads.
    file(CONFIGURE OUTPUT ${lemon_BINARY_DIR}/lemon/config.h CONTENT "#define LEMON_HAVE_LONG_LONG 1\n")
    target_include_directories(${target} SYSTEM PRIVATE ${lemon_BINARY_DIR})
  endif()
endfunction()

# This also defines lot_highway_headers, for tests that choose an instruction set.
function(lot_use_highway target)
  if(LinearOptimalTransport_USE_SYSTEM_LIBRARIES)
    find_package(hwy 1.0.3 QUIET)
  endif()
  if(hwy_FOUND)
    # By its file, so that a project that links this one need not find Highway itself.
    get_target_property(library hwy::hwy IMPORTED_IMPLIB_RELEASE)
    if(NOT library)
      get_target_property(library hwy::hwy LOCATION)
    endif()
    target_link_libraries(${target} PRIVATE ${library})
    get_property(folders TARGET hwy::hwy PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    get_property(definitions TARGET hwy::hwy PROPERTY INTERFACE_COMPILE_DEFINITIONS)
  else()
    lot_fetch(highway https://github.com/google/highway/archive/refs/tags/1.2.0.tar.gz
      7e0be78b8318e8bdbf6fa545d2ecb4c90f947df03f7aadc42c1967f019e63343)
    set(folders ${highway_SOURCE_DIR})
    set(definitions HWY_STATIC_DEFINE)
    lot_compile_in(${target} lot_highway ${folders} hwy/abort.cc hwy/aligned_allocator.cc hwy/per_target.cc hwy/targets.cc)
  endif()
  target_include_directories(${target} SYSTEM PRIVATE ${folders})
  target_compile_definitions(${target} PRIVATE ${definitions})
  add_library(lot_highway_headers INTERFACE)
  target_include_directories(lot_highway_headers SYSTEM INTERFACE ${folders})
  target_compile_definitions(lot_highway_headers INTERFACE ${definitions})
endfunction()

function(lot_use_utf8proc target)
  if(LinearOptimalTransport_USE_SYSTEM_LIBRARIES)
    find_path(UTF8PROC_INCLUDE_DIR utf8proc.h)
    find_library(UTF8PROC_LIBRARY utf8proc)
    if(UTF8PROC_INCLUDE_DIR AND UTF8PROC_LIBRARY)
      target_include_directories(${target} SYSTEM PRIVATE ${UTF8PROC_INCLUDE_DIR})
      target_link_libraries(${target} PRIVATE ${UTF8PROC_LIBRARY})
      return()
    endif()
  endif()
  lot_fetch(utf8proc https://github.com/JuliaStrings/utf8proc/archive/refs/tags/v2.9.0.tar.gz
    18c1626e9fc5a2e192311e36b3010bfc698078f692888940f1fa150547abb0c1)
  lot_compile_in(${target} lot_utf8proc ${utf8proc_SOURCE_DIR} utf8proc.c)
  target_compile_definitions(lot_utf8proc PRIVATE UTF8PROC_STATIC)
  target_compile_definitions(${target} PRIVATE UTF8PROC_STATIC)
endfunction()
