set(itk_optimization -O2)
option(LinearOptimalTransport_QUICK_BUILD "Build in less time a wheel that is slow, and is only fit for tests" OFF)
if(LinearOptimalTransport_QUICK_BUILD)
  set(itk_optimization -O0)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")
endif()

# Under pip, nobody may have pointed CMake at an ITK that can wrap. Then one is built, with the tools that are there.
if(NOT ITK_DIR)
  find_program(lot_castxml castxml)
  find_package(TBB CONFIG QUIET)
  set(lacking)
  if(NOT lot_castxml)
    list(APPEND lacking "CastXML (castxml)")
  endif()
  if(NOT TBB_FOUND)
    list(APPEND lacking "oneTBB (libtbb-dev on Debian, tbb-devel on conda-forge)")
  endif()
  if(lacking)
    list(JOIN lacking " and " lacking)
    message(FATAL_ERROR "Building the Python package needs ${lacking}. Install what is missing, or install the wheel.")
  endif()

  include(BuildITK)
  set(castxml ${lot_castxml})
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # CastXML is Clang, but poses as GCC. Unless told so, GCC 16's library uses extensions that it lacks.
    set(castxml ${PROJECT_BINARY_DIR}/castxml)
    file(CONFIGURE OUTPUT ${castxml} CONTENT "#!/bin/sh\nexec '${lot_castxml}' -D_GLIBCXX_CLANG \"$@\"\n" @ONLY)
    file(CHMOD ${castxml} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  endif()
  set(CASTXML_EXECUTABLE ${castxml} CACHE FILEPATH "CastXML" FORCE)

  set(tree $ENV{ITK_BUILD})
  if(NOT tree)
    string(SHA256 key "${CMAKE_CXX_COMPILER} ${CMAKE_CXX_COMPILER_VERSION} ${TBB_DIR} ${itk_optimization}")
    string(SUBSTRING ${key} 0 8 key)
    set(tree ${lot_cache}/itk-python-${key})
    # Of ITK's own wrappers, which take hours, only the type descriptions are made.
    lot_build_itk(${tree} ${itk_optimization} TARGETS ITKCommonSwig ITKPyBaseSwig
      MODULES ${lot_itk_modules} Mesh TBB IOBioRad IOBruker IOGE IOJPEG2000 IOLSM IOSiemens IOStimulate
      OPTIONS -DCMAKE_C_COMPILER=${CMAKE_C_COMPILER} -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DTBB_DIR=${TBB_DIR}
        -DITK_WRAP_PYTHON=ON -DITK_WRAP_DOC=OFF "-DITK_WRAP_IMAGE_DIMS=2;3" -DITK_WRAP_double=ON
        -DITK_USE_SYSTEM_SWIG=ON -DITK_USE_SYSTEM_CASTXML=ON -DCASTXML_EXECUTABLE=${castxml}
        -DPython3_EXECUTABLE=${Python_EXECUTABLE}
        -DCMAKE_PROJECT_ITK_INCLUDE=${CMAKE_CURRENT_LIST_DIR}/PrecompileForITK.cmake)
  endif()
  set(ITK_DIR ${tree} CACHE PATH "ITK's build tree" FORCE)
  set(ITK_USE_SYSTEM_SWIG ON CACHE BOOL "")
  set(ITK_USE_SYSTEM_CASTXML ON CACHE BOOL "")
endif()

# By default these go into ITK's tree, where two checkouts would overwrite each other's.
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# The root of the wheel. Given on the command line, CMake would make this path absolute.
set(PY_SITE_PACKAGES_PATH . CACHE STRING "Where the wrappers are installed" FORCE)
