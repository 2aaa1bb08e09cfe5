# Puts the texts of proofs/coq into the proofs layer, so that --coq needs no installed files.
set(coq_folder ${PROJECT_SOURCE_DIR}/proofs/coq)
file(GLOB_RECURSE coq_files CONFIGURE_DEPENDS RELATIVE ${coq_folder} ${coq_folder}/*.v)
set(coq_entries "")
foreach(path IN LISTS coq_files ITEMS Makefile)
  file(READ ${coq_folder}/${path} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${coq_folder}/${path})
  string(APPEND coq_entries "{\"${path}\", R\"coq(${text})coq\"},\n")
endforeach()
set(coq_unit ${CMAKE_BINARY_DIR}/units/coq_library.cpp)
file(CONFIGURE OUTPUT ${coq_unit} @ONLY CONTENT [=[
#include "proofs/coq/library.hpp"

std::vector<aggcheck::proofs::LibraryFile> aggcheck::proofs::coq_library() {
  return {@coq_entries@};
}
]=])
target_sources(aggcheck_proofs PRIVATE ${coq_unit})
