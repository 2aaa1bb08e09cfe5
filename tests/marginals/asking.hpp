// Asking the program about a model or a net that is given as text.
#pragma once

#include <doctest/doctest.h>

#include "support/program.hpp"

namespace support {

/// The file has no extension, so its content says whether it is a net.
inline Result ask(const std::string& command, const std::string& text,
                  std::vector<std::string> flags) {
  const Scratch scratch;
  flags.insert(flags.begin(), {command, scratch.file("subject", text), "--json"});
  return run(std::move(flags));
}

inline nlohmann::json row_of(const std::string& text, const std::string& query,
                             const std::string& size, std::vector<std::string> flags = {}) {
  flags.insert(flags.end(), {"--query", query, "--size", size});
  const Result result = ask("marginal", text, std::move(flags));
  INFO(text, "\n", query, " at ", size, "\n", result.out, result.err);
  REQUIRE(result.status <= 1);
  return result.json()["rows"][0];
}

inline doctest::Approx about(double value) {
  return doctest::Approx(value).epsilon(1e-9).scale(0);
}

}  // namespace support
