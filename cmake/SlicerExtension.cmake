# Sets the project up as an extension of 3D Slicer. For a folder that needs no Slicer build, use `./run slicer`.

find_package(Git REQUIRED)
execute_process(COMMAND ${GIT_EXECUTABLE} remote get-url origin WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  OUTPUT_VARIABLE origin OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
string(REGEX REPLACE "\\.git$" "" origin "${origin}")
# A clone's address may hold a password, which must not reach the catalogue.
string(REGEX REPLACE "://[^/]*@" "://" origin "${origin}")
set(LinearOptimalTransport_REPOSITORY "${origin}" CACHE STRING "The web address that the catalogue links to")

set(EXTENSION_NAME ${PROJECT_NAME})
set(EXTENSION_HOMEPAGE ${LinearOptimalTransport_REPOSITORY}/blob/main/docs/slicer.md)
set(EXTENSION_CONTRIBUTORS "The LinearOptimalTransport developers")
set(EXTENSION_DESCRIPTION "Compares, models, classifies and synthesizes PET scans by optimal transport.")
set(EXTENSION_ICONURL ${LinearOptimalTransport_REPOSITORY}/raw/main/wrapping/slicer/LinearOptimalTransport.png)
set(EXTENSION_SCREENSHOTURLS ${LinearOptimalTransport_REPOSITORY}/raw/main/docs/report.png)
set(EXTENSION_LICENSE_FILE ${PROJECT_SOURCE_DIR}/LICENSE)
set(EXTENSION_README_FILE ${PROJECT_SOURCE_DIR}/README.md)
set(EXTENSION_DEPENDS NA)

# The package holds the modules alone, so each needs no library but Slicer's own.
set(BUILD_SHARED_LIBS OFF)
set(BUILD_TESTING OFF CACHE BOOL "Build the tests")
set(LinearOptimalTransport_BUILD_CLI OFF CACHE BOOL "")
set(LinearOptimalTransport_BUILD_SLICER ON CACHE BOOL "")
set(LinearOptimalTransport_USE_SYSTEM_LIBRARIES OFF CACHE BOOL "")
set(LinearOptimalTransport_OLDEST_GCC 14 CACHE STRING "")
set(CPACK_INSTALL_CMAKE_PROJECTS "${CMAKE_BINARY_DIR};${EXTENSION_NAME};RuntimeLibraries;/")

find_package(Slicer REQUIRED)
include(${Slicer_USE_FILE})
