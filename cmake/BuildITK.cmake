# Builds ITK 5.4 once for each purpose, in the user's cache folder. It is static and has no FFTW, so what links it can be
# handed out. No package manager is called.
#
# As a script, this builds for another system: cmake -DSYSTEM=windows -P BuildITK.cmake

cmake_minimum_required(VERSION 4.4)

if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
  file(TO_CMAKE_PATH "$ENV{XDG_CACHE_HOME}/itk-lot" lot_cache)
elseif(CMAKE_HOST_WIN32)
  file(TO_CMAKE_PATH "$ENV{LOCALAPPDATA}/itk-lot" lot_cache)
else()
  set(lot_cache $ENV{HOME}/.cache/itk-lot)
endif()

set(lot_itk_modules Common Metricsv4 Optimizersv4
  IOBMP IOGDCM IOGIPL IOHDF5 IOJPEG IOMeta IOMINC IOMRC IONIFTI IONRRD IOPNG IOTIFF IOVTK)

# Gives the tree at ITK_SOURCE, or else the one in the cache, which is cloned if need be.
function(lot_find_itk_source result)
  set(source ${lot_cache}/itk-source)
  if(NOT "$ENV{ITK_SOURCE}" STREQUAL "")
    file(TO_CMAKE_PATH "$ENV{ITK_SOURCE}" source)
  elseif(NOT EXISTS ${source})
    file(REMOVE_RECURSE ${source}.part)
    execute_process(RESULT_VARIABLE failed COMMAND git clone --quiet --depth 1 --branch v5.4.8
      https://github.com/InsightSoftwareConsortium/ITK.git ${source}.part)
    if(failed)
      message(FATAL_ERROR "ITK could not be cloned with git. Set ITK_SOURCE to a source tree of ITK 5.4.")
    endif()
    file(RENAME ${source}.part ${source})
  endif()
  set(${result} ${source} PARENT_SCOPE)
endfunction()

# lot_build_itk(TREE OPTIMIZATION MODULES ... OPTIONS ... TARGETS ...) builds the libraries, and the targets beside them.
function(lot_build_itk tree optimization)
  cmake_parse_arguments(PARSE_ARGV 2 itk "" "" "MODULES;OPTIONS;TARGETS")
  file(LOCK ${tree}.lock GUARD FUNCTION)
  if(EXISTS ${tree}/finished)
    return()
  endif()
  lot_find_itk_source(source)
  message(NOTICE "Building ITK 5.4 in ${tree}. This happens once, and can take 45 minutes on two cores.")
  list(TRANSFORM itk_MODULES PREPEND -DModule_ITK)
  list(TRANSFORM itk_MODULES APPEND =ON)
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
    ${CMAKE_COMMAND} -S ${source} -B ${tree} -G Ninja --fresh --log-level=WARNING -Wno-author -DCMAKE_BUILD_TYPE=Release
    "-DCMAKE_C_FLAGS_RELEASE=${optimization} -DNDEBUG -w" "-DCMAKE_CXX_FLAGS_RELEASE=${optimization} -DNDEBUG -w"
    -DBUILD_TESTING=OFF -DBUILD_SHARED_LIBS=OFF -DITK_FORBID_DOWNLOADS=ON
    -DITK_BUILD_DEFAULT_MODULES=OFF -DITKGroup_Core=OFF ${itk_MODULES} ${itk_OPTIONS})
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND ${CMAKE_COMMAND} --build ${tree} -- -t targets all
    OUTPUT_VARIABLE targets)
  string(REGEX MATCHALL "\nlib/[^ \n]+\\.(a|lib):" libraries "${targets}")
  list(TRANSFORM libraries REPLACE "[\n:]" "")
  # Nothing links GDCM's networking.
  list(FILTER libraries EXCLUDE REGEX "gdcmMEXD|socketxx")
  execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
    ${CMAKE_COMMAND} --build ${tree} --target ${libraries} ${itk_TARGETS} -- --quiet)
  file(TOUCH ${tree}/finished)
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  set(toolchain --toolchain ${CMAKE_CURRENT_LIST_DIR}/toolchains/${SYSTEM}.cmake)
  if(SYSTEM STREQUAL arm)
    # The solvers take only threads and exceptions from ITK, so its speed does not matter.
    lot_build_itk(${lot_cache}/itk-arm -O0 MODULES Common GoogleTest OPTIONS ${toolchain})
  else()
    lot_build_itk(${lot_cache}/itk-${SYSTEM} -O1
      MODULES ${lot_itk_modules} DisplacementField GoogleTest ImageSources OPTIONS ${toolchain})
  endif()
endif()
