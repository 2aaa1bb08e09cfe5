cmake_minimum_required(VERSION 3.22)
project(aggcheck VERSION 0.2.0 LANGUAGES CXX)

option(AGGCHECK_TESTS "Build the tests" OFF)
option(AGGCHECK_LIBRARY "Build the public library, and allow installing" ON)
option(AGGCHECK_WERROR "Treat compiler warnings as errors" OFF)
option(AGGCHECK_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(AGGCHECK_SMALL_UNITS "Compile every folder by itself: longer in all, shorter after a change" OFF)
option(AGGCHECK_FUZZ "Build the fuzzer, which needs Clang" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# When it optimises, GCC 12 gives these two falsely, for "text" + string and for nested aggregates.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()

# Optimising is most of the build's time, so only the folders that the benchmark feels get -O2.
string(REPLACE "-O3" "-O1" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(aggcheck_hot_folders "^(formulas/(syntax|numbers|logic|reading)|engine/(algebra|pipeline)|proofs/kernel)")

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${CMAKE_BINARY_DIR} ${CCACHE})
endif()

if(AGGCHECK_LIBRARY)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

aggcheck_layer(formulas PUBLIC PkgConfig::CLN fmt::fmt PRIVATE aggcheck_arb PkgConfig::UTF8PROC)
aggcheck_layer(proofs PUBLIC aggcheck_formulas PRIVATE nlohmann_json::nlohmann_json Boost::headers)
include(cmake/CoqLibrary.cmake)
aggcheck_layer(engine PUBLIC aggcheck_formulas aggcheck_proofs PRIVATE PkgConfig::GINAC Boost::headers)
if(AGGCHECK_LIBRARY)
  include(cmake/Library.cmake)
endif()

# A project that takes this one in wants the library alone.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

aggcheck_layer(reports PUBLIC aggcheck_engine nlohmann_json::nlohmann_json)
aggcheck_layer(cli PUBLIC aggcheck_reports PRIVATE CLI11::CLI11)
target_compile_definitions(aggcheck_cli PRIVATE AGGCHECK_VERSION="${PROJECT_VERSION}")

add_executable(aggcheck ${aggcheck_views}/cli/cli/main.cpp)
target_link_libraries(aggcheck PRIVATE aggcheck_cli)
aggcheck_settings(aggcheck)

add_executable(aggcheck-verify ${aggcheck_views}/proofs/proofs/main.cpp)
target_link_libraries(aggcheck-verify PRIVATE aggcheck_proofs nlohmann_json::nlohmann_json)
target_compile_definitions(aggcheck-verify PRIVATE AGGCHECK_VERSION="${PROJECT_VERSION}")
aggcheck_settings(aggcheck-verify)

if(AGGCHECK_LIBRARY)
  include(cmake/Install.cmake)
endif()

if(AGGCHECK_FUZZ)
  add_executable(aggcheck-fuzz tests/fuzz/main.cpp tests/fuzz/targets.cpp)
  target_link_libraries(aggcheck-fuzz PRIVATE aggcheck_proofs)
  target_link_options(aggcheck-fuzz PRIVATE -fsanitize=fuzzer)
  aggcheck_settings(aggcheck-fuzz)
endif()

if(AGGCHECK_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()
