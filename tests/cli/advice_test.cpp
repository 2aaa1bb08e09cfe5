// A report ends with what to try, and what it recommends works.
#include <doctest/doctest.h>

#include "support/cases.hpp"

using namespace support;

namespace {

using Words = std::vector<std::string>;

/// The arguments of each `repair` command in a report.
std::vector<Words> recommended_in(const std::string& report) {
  std::vector<Words> commands;
  std::istringstream lines(report);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("  aggcheck repair ")) {
      std::istringstream words(line.substr(line.find("repair")));
      commands.emplace_back(std::istream_iterator<std::string>(words),
                            std::istream_iterator<std::string>());
    }
  }
  return commands;
}

/// The flags of each recommended command, which must give a model.
std::vector<Words> working_repairs(const std::string& model, Words flags = {}) {
  const Scratch scratch;
  flags.insert(flags.begin(), {"check", scratch.file("model.mln", model)});
  std::vector<Words> commands = recommended_in(run(flags).out);
  for (Words& command : commands) {
    CHECK(run(command).status == 0);
    command.erase(command.begin(), command.begin() + 2);
  }
  return commands;
}

bool ends_with_steps(const std::string& text) {
  const std::size_t heading = text.rfind("What to try:\n  ");
  return heading != std::string::npos && text.find("\n\n", heading) == std::string::npos &&
         text.ends_with(".\n");
}

}  // namespace

TEST_CASE("check recommends repair with the flags under which it works") {
  using Commands = std::vector<Words>;
  const std::string implication = "#child C\n1.5 S(x) => C(x)\n";
  CHECK(working_repairs(implication) == Commands{Words{}});
  CHECK(working_repairs(implication + "2 S(x)\n", {"--split"}) == Commands{Words{"--split"}});
  CHECK(working_repairs("log(2) B ^ A(x)\n") == Commands{{"--allow-order"}, {"--epsilon", "0.01"}});
}

TEST_CASE("check does not mention repair where there is none") {
  const std::string report = run({"check", project_path("examples/courses-broken.mln")}).out;
  CHECK_FALSE(contains(report, "repair"));
  CHECK(ends_with_steps(report));
}

TEST_CASE("a recommended command survives the shell") {
  const Scratch scratch;
  const std::string file = scratch.file("it's.mln", "#child C\n1.5 S(x) => C(x)\n");
  CHECK(run({"check", file}).out.ends_with("it'\\''s.mln'\n"));
}

TEST_CASE("an undecided answer and a refusal end with what to try") {
  const std::string recursive = project_path("tests/cases/general/recursive.mln");
  for (const Words& arguments :
       {Words{"check", recursive, "--timeout", "1e-9"},
        {"projective", project_path("examples/growth/blocks.mln"), "--timeout", "1e-9"},
        {"eval", recursive, "--counts", "1,1"},
        {"synthesize", "xor"},
        {"repair", project_path("examples/courses-broken.mln")},
        {"compile", project_path("examples/epidemic.pbn")}}) {
    const Result result = run(arguments);
    INFO(arguments[0], ": ", result.out, result.err);
    CHECK(result.status != 0);
    CHECK(ends_with_steps(result.out + result.err));
  }
}

TEST_CASE("a line of a batch says where to find what to try") {
  const std::string file = project_path("tests/cases/general/recursive.mln");
  CHECK(run({"check", file, file, "--timeout", "1e-9"}).out.ends_with("what to try\n"));
}

TEST_CASE("a population's name gets a plural only if it is a known noun") {
  const auto report = [](const std::string& name) {
    return run_on("check", "A(" + name + ")\nB\nB <=> A(x).\n").out;
  };
  CHECK(contains(report("student"), "with 2 students:"));
  CHECK(contains(report("c"), "with 2 members of c:"));
  CHECK(contains(report("city"), "1 member of city with A(x)"));
  CHECK(contains(report("class"), "n1 members of class have A(x)"));
}
