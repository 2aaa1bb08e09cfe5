// The folder in which the tests have Coq check proofs. `./dev coq` runs them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace coq_tests {

/// Below the build folder, so that the library is compiled once. It holds no proofs.
[[nodiscard]] std::filesystem::path library_folder();

/// A new folder of that name, which holds the compiled library.
[[nodiscard]] std::filesystem::path fresh_folder(const std::string& name);

/// Runs make there. The result's `out` has both of its streams.
[[nodiscard]] support::Result make_in(const std::filesystem::path& folder,
                                      const std::string& targets = "");

/// Has Coq check one text, which may import Semantics.v and the library.
[[nodiscard]] support::Result check_text(const std::string& name, const std::string& text);

/// A statement as a module, so that one run of Coq can check many.
[[nodiscard]] std::string as_module(const std::string& name, const std::string& statement);

/// The text with the first occurrence of a part replaced. There must be one.
[[nodiscard]] std::string replaced(std::string text, const std::string& part,
                                   const std::string& by);

}  // namespace coq_tests
