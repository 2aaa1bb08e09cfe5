// Every `console` block in the documentation is run, and must print what it shows.
#include <doctest/doctest.h>

#include <span>

#include "support/cases.hpp"

using namespace support;

namespace {

using Lines = std::vector<std::string>;

struct Example {
  std::string command;
  Lines output;
};

Lines lines_of(std::istream&& text) {
  Lines lines;
  for (std::string line; std::getline(text, line);) {
    lines.push_back(line);
  }
  return lines;
}

std::vector<Example> examples_in(const std::filesystem::path& page) {
  std::vector<Example> examples;
  bool in_block = false;
  for (const std::string& line : lines_of(std::ifstream(page))) {
    if (line.starts_with("```")) {
      in_block = line == "```console";
    } else if (in_block && line.starts_with("$ ")) {
      examples.push_back({.command = line.substr(2)});
    } else if (in_block) {
      REQUIRE(!examples.empty());
      examples.back().output.push_back(line);
    }
  }
  return examples;
}

/// A line "..." in what is shown stands for any number of lines.
bool matches(std::span<const std::string> shown, std::span<const std::string> printed) {
  if (shown.empty()) {
    return printed.empty();
  }
  if (shown[0] == "...") {
    return matches(shown.subspan(1), printed) ||
           (!printed.empty() && matches(shown, printed.subspan(1)));
  }
  return !printed.empty() && shown[0] == printed[0] &&
         matches(shown.subspan(1), printed.subspan(1));
}

/// A folder that looks like the project's, with the programs on the path.
class Checkout {
 public:
  Checkout() {
    std::filesystem::copy(project_path("examples"), scratch_.path("examples"),
                          std::filesystem::copy_options::recursive);
    std::filesystem::create_directory_symlink(build_path(""), scratch_.path("build"));
  }

  [[nodiscard]] Result run(const std::string& command) const {
    const std::string script = scratch_.file(
        "script",
        "cd \"$(dirname \"$0\")\"\nPATH=$PWD/build:$PATH\nexec >output 2>&1\n" + command + "\n");
    const int status = WEXITSTATUS(std::system(("sh '" + script + "'").c_str()));
    std::ostringstream output;
    output << std::ifstream(scratch_.path("output")).rdbuf();
    return {.status = status, .out = output.str()};
  }

 private:
  Scratch scratch_;
};

}  // namespace

TEST_CASE("the commands in the README and the manual print what is shown") {
  std::vector<std::filesystem::path> pages = files_in("docs", ".md");
  std::ranges::copy(files_in("docs/internals", ".md"), std::back_inserter(pages));
  pages.push_back(project_path("README.md"));
  std::size_t count = 0;
  for (const auto& page : pages) {
    const Checkout checkout;
    for (const Example& example : examples_in(page)) {
      const std::string printed = checkout.run(example.command).out;
      INFO(page.string(), ": ", example.command, "\n", printed);
      CHECK(matches(example.output, lines_of(std::istringstream(printed))));
      ++count;
    }
  }
  CHECK(count >= 10);
}

TEST_CASE("the example of every command in the help runs") {
  const Checkout checkout;
  for (const aggcheck::cli::Command& command : aggcheck::cli::commands()) {
    const Result result = checkout.run("aggcheck " + command.example);
    INFO(command.example, "\n", result.out);
    CHECK(result.status <= 1);
  }
}

TEST_CASE("the examples are dependent, but for those that say that they are not") {
  for (const auto& file : files_in("examples", ".mln")) {
    const std::string name = file.filename();
    INFO(name);
    if (name == "regression.mln" || name.ends_with("-base.mln")) {
      continue;  // They are for `rlr` and for `compile`, and have no child.
    }
    CHECK(run({"check", file}).status ==
          (contains(name, "broken") || contains(name, "rounded") ? 1 : 0));
  }
}
