# This is also a project of its own, which shows how to use the module once it is installed.
cmake_minimum_required(VERSION 4.4)
project(LinearOptimalTransportExamples CXX)
enable_testing()

if(NOT TARGET LinearOptimalTransport)
  find_package(LinearOptimalTransport REQUIRED)
endif()

foreach(example MapAndPush FitAndClassify)
  add_executable(${example} ${example}.cxx)
  target_link_libraries(${example} PRIVATE LinearOptimalTransport)
  add_test(NAME Example.${example} COMMAND ${example})
endforeach()
