// Running the program inside a test, on files that the test makes.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "cli/run.hpp"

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

/// A temporary directory, removed with all that is in it.
class Scratch {
 public:
  Scratch() {
    std::string name = std::filesystem::temp_directory_path() / "aggcheck-test-XXXXXX";
    root_ = mkdtemp(name.data());
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(root_); }

  [[nodiscard]] std::string path(const std::string& name) const { return root_ / name; }

  /// Writes a file and returns its path.
  [[nodiscard]] std::string file(const std::string& name, const std::string& text) const {
    std::ofstream(path(name), std::ios::binary) << text;
    return path(name);
  }

 private:
  std::filesystem::path root_;
};

/// Runs a command on a model given as text.
inline Result run_on(const std::string& command, const std::string& model,
                     std::vector<std::string> flags = {}) {
  const Scratch scratch;
  flags.insert(flags.begin(), {command, scratch.file("model.mln", model)});
  return run(std::move(flags));
}

inline std::filesystem::path project_path(const std::string& relative) {
  return std::filesystem::path(AGGCHECK_SOURCE_DIR) / relative;
}

inline bool contains(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

}  // namespace support
