// The files of this folder, which the build puts into the program.
#pragma once

#include <string_view>
#include <vector>

namespace aggcheck::proofs {

struct LibraryFile {
  /// From this folder.
  std::string_view path;
  std::string_view text;
};

/// Semantics.v, the library and the Makefile: all that a proof for Coq needs.
[[nodiscard]] std::vector<LibraryFile> coq_library();

}  // namespace aggcheck::proofs
