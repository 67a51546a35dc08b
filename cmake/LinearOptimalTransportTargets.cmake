# On Windows, a manifest makes a program's arguments and paths UTF-8, within ITK's readers and writers too.
function(lot_add_manifest program)
  set(manifest ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/windows.manifest)
  if(MSVC)
    target_sources(${program} PRIVATE ${manifest})
    return()
  endif()
  if(NOT TARGET lot_manifest)
    set(resources ${LinearOptimalTransport_BINARY_DIR}/manifest.rc)
    file(CONFIGURE OUTPUT ${resources} CONTENT
      "#include <winuser.h>\nCREATEPROCESS_MANIFEST_RESOURCE_ID RT_MANIFEST \"${manifest}\"\n")
    add_library(lot_manifest OBJECT ${resources})
  endif()
  target_sources(${program} PRIVATE $<TARGET_OBJECTS:lot_manifest>)
endfunction()

# Settings for a front end, which sees only the public headers and its own.
function(lot_configure_front_end target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 23)
  if(MSVC)
    target_compile_options(${target} PRIVATE /bigobj /utf-8 /permissive-)
    target_compile_definitions(${target} PRIVATE NOMINMAX)
  else()
    # Neither maths flag changes a result; they let loops with sqrt and comparisons be vectorised.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -fno-math-errno -fno-trapping-math
      $<$<BOOL:${LinearOptimalTransport_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # On Windows, GCC does not align the stack for the AVX vectors that it stores there.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move -Wa,-mbig-obj)
  endif()
  get_target_property(type ${target} TYPE)
  if(WIN32 AND type STREQUAL EXECUTABLE)
    lot_add_manifest(${target})
  endif()
endfunction()

# Settings for the library and its tests, which also see the private headers.
function(lot_configure_target target)
  lot_configure_front_end(${target})
  target_include_directories(${target} PRIVATE ${LinearOptimalTransport_SOURCE_DIR}/src)
  # The kernels keep vectors in arrays, which rules out the instruction sets whose vectors have no fixed size.
  target_compile_definitions(${target} PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
  # Every 64-bit Arm has NEON, and the kernels need none of its extensions.
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
    target_compile_definitions(${target} PRIVATE HWY_COMPILE_ONLY_STATIC)
  endif()
endfunction()

# Compiles each of the target's folders as one unit, since most of a file's time goes on the headers of ITK and Eigen.
function(lot_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LinearOptimalTransport_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cxx$")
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
    if(ITK_VERSION_MAJOR LESS 6)
      include(${ITK_USE_FILE})
    else()
      itk_generate_factory_registration(ImageIO)
      set(ITK_LIBRARIES ${ITK_INTERFACE_LIBRARIES} ITK::ITKImageIO)
    endif()
  endif()
endmacro()
