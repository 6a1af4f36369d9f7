cmake_minimum_required(VERSION 3.16)
project(consumer C CXX OBJC)

find_package(objrt 99 QUIET)
if(objrt_FOUND)
  message(FATAL_ERROR "objrt claims to be a version that it is not")
endif()
find_package(objrt 0.1 REQUIRED)

add_executable(shared hello.c)
target_link_libraries(shared objrt::objrt)

add_executable(static hello.c)
target_link_libraries(static objrt::static)

add_executable(cpp hello.cpp)
target_link_libraries(cpp objrt::objrt)

# gcc compiles the C file, and must not be given clang's flags.
file(WRITE "${CMAKE_BINARY_DIR}/plain.c" "int plain;")
add_executable(objc hello.m "${CMAKE_BINARY_DIR}/plain.c")
target_link_libraries(objc objrt::objc)
