add_executable(FiltersAlone FiltersAlone.cxx)
target_link_libraries(FiltersAlone PRIVATE LinearOptimalTransport)
add_test(NAME FiltersAlone COMMAND FiltersAlone)
if(LinearOptimalTransport_FILTERS_ONLY)
  return()
endif()

itk_module_test()
lot_use_image_formats()
add_compile_definitions(LOT_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} Support.cxx *GTest.cxx)
if(NOT LinearOptimalTransport_BUILD_CLI)
  list(FILTER tests EXCLUDE REGEX "^cli/")
endif()
CreateGoogleTestDriver(LinearOptimalTransport "${LinearOptimalTransport-Test_LIBRARIES};${ITK_LIBRARIES}" "${tests}")

set(driver LinearOptimalTransportGTestDriver)
lot_configure_target(${driver})
lot_unite_folders(${driver})
find_package(hwy REQUIRED)
target_link_libraries(${driver} hwy::hwy)
target_include_directories(${driver} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

if(LinearOptimalTransport_BUILD_CLI)
  target_compile_definitions(${driver} PRIVATE LOT_COMMAND="$<TARGET_FILE:itk-lot>")
  add_dependencies(${driver} itk-lot)
endif()

add_executable(Benchmark benchmark/Benchmark.cxx)
lot_configure_target(Benchmark)
target_link_libraries(Benchmark PRIVATE LinearOptimalTransport ${ITK_LIBRARIES} hwy::hwy)

add_subdirectory(fuzz)
