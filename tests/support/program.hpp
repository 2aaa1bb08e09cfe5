// Running the program inside a test, on files that the test makes.
#pragma once

#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "cli/run.hpp"
#include "support/paths.hpp"
#include "support/scratch.hpp"

namespace support {

struct Result {
  int status = 0;
  std::string out;
  std::string err;

  [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
};

inline Result run(std::vector<std::string> arguments) {
  std::ostringstream out;
  std::ostringstream err;
  const auto status = aggcheck::cli::run(std::move(arguments), {.out = out, .err = err});
  return {static_cast<int>(status), out.str(), err.str()};
}

/// Runs a command on a model given as text.
inline Result run_on(const std::string& command, const std::string& model,
                     std::vector<std::string> flags = {}) {
  const Scratch scratch;
  flags.insert(flags.begin(), {command, scratch.file("model.mln", model)});
  return run(std::move(flags));
}

inline bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace support
