# Under pip, nobody has pointed CMake at an ITK that can wrap, so one is built.
if(NOT ITK_DIR)
  execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/itk-source.sh
    OUTPUT_VARIABLE tree OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(ITK_DIR ${tree} CACHE PATH "ITK's build tree" FORCE)
  set(ITK_USE_SYSTEM_SWIG ON CACHE BOOL "")
  set(ITK_USE_SYSTEM_CASTXML ON CACHE BOOL "")
endif()

# By default these go into ITK's tree, where two checkouts would overwrite each other's.
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# The root of the wheel. Given on the command line, CMake would make this path absolute.
set(PY_SITE_PACKAGES_PATH . CACHE STRING "Where the wrappers are installed" FORCE)
