include(GNUInstallDirs)

# The public library is shared and hides the layers, so a consumer needs none of their dependencies'
# headers, and no inner name becomes a promise.
add_library(aggcheck_api SHARED ${aggcheck_views}/engine/engine/api/aggcheck.cpp)
add_library(aggcheck::aggcheck ALIAS aggcheck_api)
target_link_libraries(aggcheck_api PRIVATE aggcheck_engine)
aggcheck_settings(aggcheck_api)
# The soname changes only when a program that was linked against an older library would break.
set_target_properties(aggcheck_api PROPERTIES OUTPUT_NAME aggcheck EXPORT_NAME aggcheck
  VERSION ${PROJECT_VERSION} SOVERSION 0.1)
target_compile_features(aggcheck_api INTERFACE cxx_std_17)

set(public_header ${PROJECT_SOURCE_DIR}/engine/api/aggcheck.hpp)
configure_file(${public_header} ${PROJECT_BINARY_DIR}/include/aggcheck/aggcheck.hpp COPYONLY)
target_include_directories(aggcheck_api INTERFACE
  $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
