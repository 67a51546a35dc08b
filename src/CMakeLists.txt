find_package(hwy 1.0.3 REQUIRED)
find_path(LEMON_INCLUDE_DIR lemon/network_simplex.h REQUIRED)

if(LinearOptimalTransport_FILTERS_ONLY)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.cxx grid/*.cxx transport/*.cxx)
  foreach(name OptimalTransportMapFilter PushforwardImageFilter TransportBridge TransportFieldFile TransportLabelImage)
    list(APPEND sources itk/itk${name}.cxx)
  endforeach()
else()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cxx)
  list(FILTER sources EXCLUDE REGEX "^cli/")
endif()
itk_module_add_library(LinearOptimalTransport ${sources})
lot_configure_target(LinearOptimalTransport)
lot_unite_folders(LinearOptimalTransport)
# Highway's kernels include their own file once for each instruction set.
set_source_files_properties(base/VectorKernels.cxx grid/CellKernel.cxx transport/smooth/GaussianKernel.cxx
  transport/smooth/WideKernels.cxx PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(LinearOptimalTransport PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(LinearOptimalTransport PUBLIC cxx_std_17)
target_include_directories(LinearOptimalTransport SYSTEM PRIVATE ${LEMON_INCLUDE_DIR})
# By its file, so that a project that links this one need not find Highway itself.
get_target_property(HWY_LIBRARY hwy::hwy LOCATION)
target_link_libraries(LinearOptimalTransport PRIVATE ${HWY_LIBRARY})
target_include_directories(LinearOptimalTransport SYSTEM PRIVATE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(LinearOptimalTransport PRIVATE $<TARGET_PROPERTY:hwy::hwy,INTERFACE_COMPILE_DEFINITIONS>)
# GCC warns of harmless code that it inlines from LEMON.
set_source_files_properties(transport/exact/SparseFlow.cxx PROPERTIES COMPILE_OPTIONS
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>")

if(LinearOptimalTransport_FILTERS_ONLY)
  return()
endif()
find_path(JSON_INCLUDE_DIR nlohmann/json.hpp REQUIRED)
find_path(PEGTL_INCLUDE_DIR tao/pegtl.hpp REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
find_path(UTF8PROC_INCLUDE_DIR utf8proc.h REQUIRED)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(LinearOptimalTransport SYSTEM PRIVATE
  ${JSON_INCLUDE_DIR} ${PEGTL_INCLUDE_DIR} ${MUSTACHE_INCLUDE_DIR} ${UTF8PROC_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_link_libraries(LinearOptimalTransport PRIVATE ${UTF8PROC_LIBRARY})
set_source_files_properties(report/Report.cxx PROPERTIES COMPILE_DEFINITIONS LOT_VERSION="${PROJECT_VERSION}")
