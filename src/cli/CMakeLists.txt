find_package(CLI11 2.1 REQUIRED)
find_package(nlohmann_json 3.9 REQUIRED)

lot_use_image_formats()

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_executable(itk-lot ${sources})
lot_configure_target(itk-lot)
target_compile_definitions(itk-lot PRIVATE LOT_VERSION="${PROJECT_VERSION}")
target_link_libraries(itk-lot PRIVATE LinearOptimalTransport ${ITK_LIBRARIES} CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(itk-lot PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
