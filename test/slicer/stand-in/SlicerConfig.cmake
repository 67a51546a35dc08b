# The few things that the project takes from a build of 3D Slicer, so that its extension can be configured without one.
set(Slicer_CLIMODULES_BIN_DIR lib/Slicer/cli-modules)
set(Slicer_INSTALL_CLIMODULES_BIN_DIR ./${Slicer_CLIMODULES_BIN_DIR})
set(Slicer_USE_FILE CTest)
set(Slicer_EXTENSION_GENERATE_CONFIG CMakePackageConfigHelpers)
set(Slicer_EXTENSION_CPACK ${CMAKE_CURRENT_LIST_DIR}/CheckExtension.cmake)
