#include "coq/workspace.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <thread>

#include "formulas/reading/files.hpp"

namespace coq_tests {

namespace fs = std::filesystem;

support::Result make_in(const fs::path& folder, const std::string& targets) {
  const std::string log = folder / "make.log";
  const std::string command = fmt::format("make -C '{}' -k -O -j {} {} >'{}' 2>&1", folder.string(),
                                          std::thread::hardware_concurrency(), targets, log);
  const int status = std::system(command.c_str());
  return {.status = WEXITSTATUS(status), .out = aggcheck::read_file(log)};
}

fs::path library_folder() {
  static const fs::path folder = [] {
    fs::path own = support::build_path("coq/library");
    REQUIRE(
        support::run({"check", support::project_path("examples/or.mln"), "--coq", own}).status ==
        0);
    fs::remove(own / "or_statement.v");
    fs::remove(own / "or_proof.v");
    const support::Result built = make_in(own, "library/Refuting.vo");
    REQUIRE_MESSAGE(built.status == 0, built.out);
    return own;
  }();
  return folder;
}

fs::path fresh_folder(const std::string& name) {
  const fs::path library = library_folder();
  fs::path folder = support::build_path("coq/" + name);
  fs::remove_all(folder);
  // Links keep the files' times, by which make sees that the library is built.
  fs::copy(library, folder, fs::copy_options::recursive | fs::copy_options::create_hard_links);
  fs::remove(folder / "make.log");
  return folder;
}

support::Result check_text(const std::string& name, const std::string& text) {
  const fs::path folder = fresh_folder(name);
  aggcheck::write_file(folder / (name + ".v"), "Require Import Semantics.\n" + text);
  return make_in(folder, name + ".vo");
}

std::string as_module(const std::string& name, const std::string& statement) {
  return fmt::format("Module {0}.\n{1}End {0}.\n", name,
                     replaced(statement, "Require Import Semantics.\n", ""));
}

std::string replaced(std::string text, const std::string& part, const std::string& by) {
  const std::size_t place = text.find(part);
  REQUIRE_MESSAGE(place != std::string::npos, part, " is not in ", text);
  return text.replace(place, part.size(), by);
}

}  // namespace coq_tests
