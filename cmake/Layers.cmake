# The compiler settings that every target of the project shares.
function(aggcheck_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  # Designated initializers leave members at their defaults on purpose.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wno-missing-field-initializers)
  if(AGGCHECK_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
  if(AGGCHECK_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_link_options(${target} PRIVATE -fsanitize=address,undefined)
  endif()
  if(AGGCHECK_FUZZ)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# Parsing these headers is most of the time that a source file takes; further arguments add to them.
# A compiler cache cannot share what uses a precompiled header, so there is none with a launcher.
function(aggcheck_precompile target)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    target_precompile_headers(${target} PRIVATE <algorithm> <chrono> <deque> <functional> <map>
      <memory> <optional> <set> <span> <string> <unordered_map> <variant> <vector>
      <cln/integer.h> <cln/rational.h> <fmt/format.h> ${ARGN})
  endif()
endfunction()

# Makes the folder `name` the library aggcheck_<name>; further arguments are what it links.
# The source root is on no include path. Each layer exports a directory that holds a link to its
# own folder alone, so including a layer that is not linked fails to compile.
function(aggcheck_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/(main|api/aggcheck)\\.cpp$")
  add_library(aggcheck_${name} STATIC ${sources})
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${view}/${name} SYMBOLIC)
  target_include_directories(aggcheck_${name} PUBLIC $<BUILD_INTERFACE:${view}>)
  target_link_libraries(aggcheck_${name} ${ARGN})
  aggcheck_settings(aggcheck_${name})
  aggcheck_precompile(aggcheck_${name})
endfunction()
