find_package(doctest REQUIRED)
aggcheck_view(tests)
set(test_headers ${aggcheck_views}/tests ${aggcheck_views}/tests/tests)

# The grounding oracle links nothing of the project, so that it cannot share a fault with it.
aggcheck_units(oracle_units tests/oracle)
add_library(aggcheck_oracle STATIC ${oracle_units})
target_include_directories(aggcheck_oracle PUBLIC ${test_headers})
target_link_libraries(aggcheck_oracle PRIVATE PkgConfig::CLN fmt::fmt)
aggcheck_settings(aggcheck_oracle)

aggcheck_units(test_units tests tests/oracle)
add_executable(aggcheck-tests ${aggcheck_views}/tests/tests/main.cpp ${test_units})
target_link_libraries(aggcheck-tests PRIVATE aggcheck_cli aggcheck_oracle doctest::doctest)
add_dependencies(aggcheck-tests aggcheck aggcheck-verify)
aggcheck_settings(aggcheck-tests)
# Test code is long and runs briefly, so optimising it costs more than it saves.
target_compile_options(aggcheck-tests PRIVATE -O0)
target_compile_definitions(aggcheck-tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
set_property(SOURCE ${CMAKE_BINARY_DIR}/units/tests/support.cpp PROPERTY COMPILE_DEFINITIONS
  AGGCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" AGGCHECK_BINARY_DIR="${PROJECT_BINARY_DIR}")

# One entry for each folder of tests, so that they can run side by side.
file(GLOB_RECURSE folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
# These need Coq, so ./dev coq runs them.
list(REMOVE_ITEM folders coq)
# A test that takes seconds would take a minute under the sanitizers.
set(exclusions $<$<BOOL:${AGGCHECK_SANITIZE}>:--test-suite-exclude=long>)
foreach(folder IN LISTS folders)
  add_test(NAME ${folder} COMMAND aggcheck-tests --source-file=*tests/${folder}/* ${exclusions}
    COMMAND_EXPAND_LISTS)
  set_tests_properties(${folder} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 " ENVIRONMENT
    "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0")
endforeach()
# The longest starts first, so that it does not run alone at the end.
set_tests_properties(properties PROPERTIES COST 100)

# The Python package adds no C++, so the sanitizers have nothing more to find through it.
if(NOT AGGCHECK_SANITIZE)
  find_program(PYTEST NAMES pytest-3 pytest)
  add_test(NAME python COMMAND ${PYTEST} -q WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(python PROPERTIES ENVIRONMENT PYTHONDONTWRITEBYTECODE=1
    ENVIRONMENT_MODIFICATION PATH=path_list_prepend:${PROJECT_BINARY_DIR})
endif()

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
