cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(AGGCHECK_URL)
  include(FetchContent)
  FetchContent_Declare(aggcheck GIT_REPOSITORY ${AGGCHECK_URL} GIT_TAG main)
  FetchContent_MakeAvailable(aggcheck)
else()
  # The first release, which every later one must satisfy.
  find_package(aggcheck 0.1 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE aggcheck::aggcheck)
