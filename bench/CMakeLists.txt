add_executable(aggcheck-ground EXCLUDE_FROM_ALL ground.cpp)
target_link_libraries(aggcheck-ground PRIVATE aggcheck_oracle)
aggcheck_settings(aggcheck-ground)
