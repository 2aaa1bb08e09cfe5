find_package(doctest REQUIRED)

add_library(aggcheck_test_main OBJECT main.cpp)
target_link_libraries(aggcheck_test_main PUBLIC doctest::doctest)
aggcheck_settings(aggcheck_test_main)

# Makes the folder tests/<name> one test program; further arguments are what it links.
function(aggcheck_test name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/*.cpp)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE aggcheck_test_main ${ARGN})
  target_include_directories(test_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_definitions(test_${name} PRIVATE AGGCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  aggcheck_settings(test_${name})
  aggcheck_precompile(test_${name} <doctest/doctest.h> <filesystem> <fstream> <nlohmann/json.hpp>)
  # Test code is long and runs briefly, so optimising it costs more than it saves.
  target_compile_options(test_${name} PRIVATE -O0)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
    "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0")
endfunction()

aggcheck_test(formulas aggcheck_formulas)
aggcheck_test(engine aggcheck_engine)
aggcheck_test(cli aggcheck_cli)
aggcheck_test(proofs aggcheck_cli)
add_dependencies(test_proofs aggcheck-verify)
target_compile_definitions(test_proofs PRIVATE AGGCHECK_VERIFY="$<TARGET_FILE:aggcheck-verify>")
aggcheck_test(aggregators aggcheck_cli)
aggcheck_test(fuzz aggcheck_proofs)
add_dependencies(test_fuzz aggcheck)
target_compile_definitions(test_fuzz PRIVATE AGGCHECK_PROGRAM="$<TARGET_FILE:aggcheck>")

# The grounding oracle links nothing of the project, so that it cannot share a fault with it.
file(GLOB oracle_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/oracle/*.cpp)
add_library(aggcheck_oracle STATIC ${oracle_sources})
target_include_directories(aggcheck_oracle PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(aggcheck_oracle PRIVATE PkgConfig::CLN fmt::fmt)
aggcheck_settings(aggcheck_oracle)

aggcheck_test(properties aggcheck_engine aggcheck_oracle)
aggcheck_test(marginals aggcheck_cli aggcheck_oracle)

add_dependencies(test_cli aggcheck aggcheck-verify)
set_source_files_properties(cli/docs_test.cpp PROPERTIES
  COMPILE_DEFINITIONS AGGCHECK_BINARY_DIR="${PROJECT_BINARY_DIR}")

if(AGGCHECK_LIBRARY)
  foreach(way installed deb fetched)
    add_test(NAME package_${way} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/run.sh ${way}
      ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  endforeach()
  # These two both install the build, which writes into its folder.
  set_tests_properties(package_installed package_deb PROPERTIES RESOURCE_LOCK install)
  # Only so that the linter knows how to compile it.
  add_executable(consumer EXCLUDE_FROM_ALL package/consumer/main.cpp)
  target_link_libraries(consumer PRIVATE aggcheck::aggcheck)
endif()
