# Slicer makes no package of an extension whose name is not its project's, and only says so in passing.
if(NOT EXTENSION_NAME STREQUAL PROJECT_NAME)
  message(FATAL_ERROR "The extension ${EXTENSION_NAME} must have the name of the project, ${PROJECT_NAME}.")
endif()
get_target_property(type LinearOptimalTransport TYPE)
if(NOT TARGET TransportMap OR TARGET itk-lot OR NOT type STREQUAL STATIC_LIBRARY)
  message(FATAL_ERROR "The extension must build the modules alone, with the library linked into each.")
endif()
