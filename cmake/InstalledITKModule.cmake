# An installed ITK lacks the macros for building a module. These stand in for them, so that src/ and test/ keep the
# standard form.

include(CTest)
include(GenerateExportHeader)
include(GNUInstallDirs)

macro(itk_module name)
  cmake_parse_arguments(module "ENABLE_SHARED;EXCLUDE_FROM_DEFAULT" "DESCRIPTION" "DEPENDS;PRIVATE_DEPENDS;TEST_DEPENDS" ${ARGN})
endmacro()
include(${PROJECT_SOURCE_DIR}/itk-module.cmake)

function(itk_module_add_library name)
  itk_module_config(itk ${module_DEPENDS} ${module_PRIVATE_DEPENDS})
  add_library(${name} ${ARGN})
  if(BUILD_SHARED_LIBS)
    set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
      RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
  endif()
  generate_export_header(${name}
    EXPORT_MACRO_NAME ${name}_EXPORT EXPORT_FILE_NAME ${PROJECT_BINARY_DIR}/include/${name}Export.h)
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/${name}>)
  target_include_directories(${name} SYSTEM PUBLIC ${itk_INCLUDE_DIRS})
  target_link_libraries(${name} PUBLIC ${itk_LIBRARIES} ${itk_INTERFACE_LIBRARIES})

  install(TARGETS ${name} EXPORT ${name})
  install(EXPORT ${name} FILE ${name}Targets.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/${name})
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ ${PROJECT_BINARY_DIR}/include/
    DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/${name})
  configure_file(${PROJECT_SOURCE_DIR}/cmake/Config.cmake.in ${name}Config.cmake @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}Config.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/${name})
endfunction()

macro(itk_module_test)
  list(REMOVE_ITEM module_TEST_DEPENDS ITKGoogleTest)
  itk_module_config(${PROJECT_NAME}-Test ${module_TEST_DEPENDS})
  list(APPEND ${PROJECT_NAME}-Test_LIBRARIES ${${PROJECT_NAME}-Test_INTERFACE_LIBRARIES})
endmacro()

function(CreateGoogleTestDriver name libraries sources)
  find_package(GTest REQUIRED)
  include(GoogleTest)
  add_executable(${name}GTestDriver ${sources})
  target_link_libraries(${name}GTestDriver ${libraries} GTest::gtest_main)
  gtest_discover_tests(${name}GTestDriver DISCOVERY_TIMEOUT 60)
endfunction()

add_subdirectory(src)
if(BUILD_TESTING)
  add_subdirectory(test)
endif()
