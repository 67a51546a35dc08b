find_package(CLI11 2.1 REQUIRED)

add_library(SlicerModule OBJECT SlicerModule.cxx)
lot_configure_front_end(SlicerModule)
target_link_libraries(SlicerModule PUBLIC LinearOptimalTransport PRIVATE CLI11::CLI11)

if(Slicer_INSTALL_CLIMODULES_BIN_DIR)
  set(destination DESTINATION ${Slicer_INSTALL_CLIMODULES_BIN_DIR} COMPONENT RuntimeLibraries)
else()
  set(destination DESTINATION . COMPONENT Slicer EXCLUDE_FROM_ALL)
endif()

foreach(name TransportMap TransportChange TransportPushforward TransportFitModel TransportClassifyScan
    TransportPredictNumber TransportDeviation TransportCompareGroups TransportSynthesizeScan TransportVaryScan)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${name}.xml)
  file(READ ${name}.xml xml)
  file(CONFIGURE OUTPUT ${name}Description.cxx @ONLY
    CONTENT "namespace itk::lot::slicer { extern const char * const Description = R\"xml(@xml@)xml\"; }\n")
  add_executable(${name} ${name}.cxx ${CMAKE_CURRENT_BINARY_DIR}/${name}Description.cxx)
  lot_configure_front_end(${name})
  target_link_libraries(${name} PRIVATE SlicerModule)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/cli-modules)
  install(TARGETS ${name} ${destination})
  install(FILES ${name}.xml ${destination})
endforeach()
