# Settings for a front end, which sees only the public headers and its own.
function(lot_configure_front_end target)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Neither maths flag changes a result; they let loops with sqrt and comparisons be vectorised.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -fno-math-errno -fno-trapping-math
      $<$<BOOL:${LinearOptimalTransport_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
endfunction()

# Settings for the library and its tests, which also see the private headers.
function(lot_configure_target target)
  lot_configure_front_end(${target})
  target_include_directories(${target} PRIVATE ${LinearOptimalTransport_SOURCE_DIR}/src)
  # The kernels keep vectors in arrays, which rules out the instruction sets whose vectors have no fixed size.
  target_compile_definitions(${target} PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
endfunction()

# Compiles each of the target's folders as one unit, since most of a file's time goes on the headers of ITK and Eigen.
function(lot_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LinearOptimalTransport_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP "${name}")
  endforeach()
endfunction()

# Registers all of ITK's image formats in the calling directory's programs, and sets ITK_LIBRARIES for them.
macro(lot_use_image_formats)
  if(NOT ITK_SOURCE_DIR)
    set(formats ${ITK_MODULES_ENABLED})
    list(FILTER formats INCLUDE REGEX "^ITKIO")
    list(FILTER formats EXCLUDE REGEX "Mesh|Transform|SpatialObjects|CSV|XML|RAW")
    find_package(ITK REQUIRED COMPONENTS ${formats} ${ARGN})
    include(${ITK_USE_FILE})
  endif()
endmacro()
