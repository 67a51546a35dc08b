lot_use_image_formats(ITKImageSources)

foreach(example MapAndPush FitAndClassify)
  add_executable(${example} ${example}.cxx)
  target_link_libraries(${example} PRIVATE LinearOptimalTransport ${ITK_LIBRARIES})
  add_test(NAME Example.${example} COMMAND ${example})
endforeach()
