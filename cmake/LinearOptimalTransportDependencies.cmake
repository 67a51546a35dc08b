# Each function gives a target one library: the system's if it is there, and otherwise a pinned release.
#
# A release is only unpacked, and its few sources are compiled into our library. So its own options and install rules
# stay out of this project, and nothing more has to be found by those who link it.

include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

# Sets <name>_SOURCE_DIR. FETCHCONTENT_SOURCE_DIR_<NAME> gives an unpacked copy, which saves the download.
function(lot_fetch name url sha256)
  string(TOUPPER FETCHCONTENT_SOURCE_DIR_${name} unpacked)
  if(ITK_FORBID_DOWNLOADS AND NOT ${unpacked})
    message(FATAL_ERROR "ITK_FORBID_DOWNLOADS is on, so install ${name}, or unpack ${url} and set ${unpacked} to it.")
  endif()
  FetchContent_GetProperties(${name})
  if(NOT ${name}_POPULATED AND NOT ${unpacked})
    message(STATUS "Fetching ${url}. With no network, install ${name}, or set ${unpacked} to an unpacked copy.")
  endif()
  FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sha256} SOURCE_SUBDIR not-configured)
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
    lot_fetch(${name} ${url} ${sha256})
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
    https://github.com/CLIUtils/CLI11/archive/v2.7.2.tar.gz
    46eef3101da70852ec7af026e09d485ccee81813331c8c6052d39344443b83da)
endfunction()

function(lot_use_json target)
  lot_use_headers(${target} json nlohmann/json.hpp include
    https://github.com/nlohmann/json/archive/v3.12.0.tar.gz
    4b92eb0c06d10683f7447ce9406cb97cd4b453be18d7279320f7b2f025c10187)
endfunction()

function(lot_use_xxhash target)
  lot_use_headers(${target} xxhash xxhash.h .
    https://github.com/Cyan4973/xxHash/archive/v0.8.3.tar.gz
    aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80)
endfunction()

function(lot_use_lemon target)
  lot_use_headers(${target} lemon lemon/network_simplex.h .
    https://lemon.cs.elte.hu/pub/sources/lemon-1.3.1.tar.gz
    71b7c725f4c0b4a8ccb92eb87b208701586cf7a96156ebd821ca3ed855bad3c8)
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
    lot_fetch(highway https://github.com/google/highway/archive/refs/tags/1.4.0.tar.gz
      e72241ac9524bb653ae52ced768b508045d4438726a303f10181a38f764a453c)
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
  lot_fetch(utf8proc https://github.com/JuliaStrings/utf8proc/archive/v2.11.3.tar.gz
    abfed50b6d4da51345713661370290f4f4747263ee73dc90356299dfc7990c78)
  lot_compile_in(${target} lot_utf8proc ${utf8proc_SOURCE_DIR} utf8proc.c)
  target_compile_definitions(lot_utf8proc PRIVATE UTF8PROC_STATIC)
  target_compile_definitions(${target} PRIVATE UTF8PROC_STATIC)
endfunction()
