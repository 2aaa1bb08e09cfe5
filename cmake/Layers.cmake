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
    # Checking every pointer for null and for alignment adds half to the time to compile, and a
    # null pointer that is followed stops the program anyway.
    target_compile_options(${target} PRIVATE
      -fsanitize=address,undefined -fno-sanitize=null,alignment -fno-sanitize-recover=all)
    target_link_options(${target} PRIVATE -fsanitize=address,undefined)
  endif()
  if(AGGCHECK_FUZZ)
    target_compile_options(${target} PRIVATE -fsanitize=fuzzer-no-link)
  endif()
endfunction()

# The compiler reaches every source through this folder. Its paths are then the same in any checkout
# and in a project that takes this one in, so ccache can share the objects between them.
set(aggcheck_views ${CMAKE_BINARY_DIR}/src)

# Makes a directory that holds a link to the top-level folder `name` alone. The source root is on no
# include path, so including a layer that is not linked fails to compile.
function(aggcheck_view name)
  file(MAKE_DIRECTORY ${aggcheck_views}/${name})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${aggcheck_views}/${name}/${name} SYMBOLIC)
endfunction()

# Sets `result` to the generated sources that compile the folder `top`, but for a program's
# `main.cpp` and the folders given as further arguments. Each is a *unit*: it includes all the sources
# of one folder of a layer, such as engine/pipeline, and of those below it. Most of the time that a
# small file takes goes to the standard library's templates, and a unit pays for those once. So the
# file-local names within a unit must differ.
function(aggcheck_units result top)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/${top}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  set(folders)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    if(NOT AGGCHECK_SMALL_UNITS)
      string(REGEX MATCH "^[^/]+(/[^/]+)?" folder ${folder})
    endif()
    list(APPEND folders ${folder})
    string(APPEND text_of_${folder}
      "#include \"${source}\"  // NOLINT(bugprone-suspicious-include)\n")
  endforeach()
  list(REMOVE_DUPLICATES folders)
  list(REMOVE_ITEM folders ${ARGN})
  set(units)
  foreach(folder IN LISTS folders)
    set(unit ${CMAKE_BINARY_DIR}/units/${folder}.cpp)
    file(CONFIGURE OUTPUT ${unit} CONTENT "${text_of_${folder}}" @ONLY)
    if(folder MATCHES "${aggcheck_hot_folders}")
      set_property(SOURCE ${unit} APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
    endif()
    list(APPEND units ${unit})
  endforeach()
  set(${result} ${units} PARENT_SCOPE)
endfunction()

# Makes the folder `name` the library aggcheck_<name>; further arguments are what it links.
function(aggcheck_layer name)
  aggcheck_view(${name})
  aggcheck_units(units ${name} engine/api)
  add_library(aggcheck_${name} STATIC ${units})
  target_include_directories(aggcheck_${name} PUBLIC $<BUILD_INTERFACE:${aggcheck_views}/${name}>)
  target_link_libraries(aggcheck_${name} ${ARGN})
  aggcheck_settings(aggcheck_${name})
endfunction()
