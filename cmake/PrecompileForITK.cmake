# ITK's build includes this. Its largest libraries have hundreds of small files, which spend much of their time on the
# standard library's headers.

function(lot_precompile_standard_headers)
  set(headers algorithm array cmath complex fstream functional iomanip iostream list map memory mutex set sstream vector)
  list(TRANSFORM headers REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
  foreach(target gdcmCommon gdcmDSED gdcmIOD gdcmMSFF ITKCommon ITKMetaIO ITKOptimizers itkvnl itkvnl_algo)
    if(TARGET ${target})
      target_precompile_headers(${target} PRIVATE ${headers})
    endif()
  endforeach()
endfunction()

cmake_language(DEFER CALL lot_precompile_standard_headers)
