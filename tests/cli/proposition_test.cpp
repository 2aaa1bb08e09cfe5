// `explain --short`: a proposition with its proof, for a paper.
#include <doctest/doctest.h>

#include "support/cases.hpp"

using namespace support;

namespace {

/// LaTeX without the markup that only chooses fonts or groups.
std::string unmarked(std::string latex) {
  for (const std::string mark : {"\\textit", "\\(", "\\)", "{", "}"}) {
    for (std::size_t at = 0; (at = latex.find(mark, at)) != std::string::npos;) {
      latex.erase(at, mark.size());
    }
  }
  return latex;
}

void check_proposition(const std::string& file, const std::vector<std::string>& parts) {
  std::vector<std::string> arguments = arguments_for("explain", project_path(file));
  arguments.emplace_back("--short");
  const Result result = run(arguments);
  const std::string text = unmarked(result.out);
  INFO(file, ": ", text, result.err);
  CHECK(result.status == 0);
  for (const std::string& part : parts) {
    CAPTURE(part);
    CHECK(contains(text, part));
  }
}

}  // namespace

TEST_CASE("a short proposition has no preamble, and opens the whole document") {
  const std::string alarm = project_path("examples/alarm.mln");
  const std::string part = run({"explain", alarm, "--format", "latex", "--short"}).out;
  CHECK(part.starts_with("% To \\input into a document that has \\usepackage{"));
  CHECK(part.ends_with("\\end{proof}\n"));
  CHECK_FALSE(contains(part, "{document}"));
  const std::string whole = run({"explain", alarm, "--format", "latex"}).out;
  CHECK(whole.find(part.substr(part.find('\n'))) < whole.find("\\section"));
  CHECK(run({"explain", alarm, "--short", "--json"}).json()["document"] == part);
}

TEST_CASE("a short proof adds up each part of the sum") {
  check_proposition("examples/alarm.mln",
                    {"(3) & \\ln (1-p) & Motion(s) \\wedge \\neg Trips(s)", "for all p in (0, 1)",
                     "Take (4), and sum over Alarm", "n_1=0 & 1 & 0 & 1", "n_1\\geq 1 & 0 & 1 & 1",
                     "with \\neg Motion(x) contributes 1+0=1", "contributes 1-p+p=1"});
  check_proposition("tests/cases/general/random-mux.mln",
                    {"m_1 of the n_0 have N(x)", "m_1=1 & 1", "the sum is n, where n is the size"});
  check_proposition("tests/cases/core/soft-or-growing.mln", {"the sum is 1+e^0.2\\cdot n,"});
}

TEST_CASE("a short proof keeps to the base's worlds, and describes merged types in full") {
  check_proposition("tests/cases/general/restricted-base.mln",
                    {"hard formulas include (2)", "n_1\\geq 1 & 1 & 3 & 4", "that satisfies (2)"});
  check_proposition("examples/courses.mln", {"Let Course1 be any member", "\\vee"});
}

TEST_CASE("a short refutation shows the worlds") {
  check_proposition("examples/alarm-broken.mln",
                    {"with 1 sensor, summing out the added atoms does not",
                     "groundings of (1) and (2), summed over Trips", "1 sensor with Motion(x) & 10",
                     "1 sensor with \\neg Motion(x) & 1"});
  check_proposition("tests/cases/core/impossible-parents.mln",
                    {"A(x) & 0", "and impossible after"});
}

TEST_CASE("there is no short proposition without a verdict or a short proof") {
  const Scratch scratch;
  const std::string output = scratch.file("kept.tex", "kept");
  std::string long_model = "A(person)\nB\n";
  for (int bound = 1; bound <= 20; ++bound) {
    long_model += "1 B <=> EXIST>=" + std::to_string(bound) + " x x = x\n";
  }
  const std::string unsettled = project_path("tests/cases/general/recursive.mln");
  for (const Result& result :
       {run({"explain", unsettled, "--short", "--timeout", "1e-9", "--output", output}),
        run_on("explain", long_model, {"--short", "--output", output}),
        run_on("explain", "#param n\nn B <=> EXIST x A(x)\n", {"--short", "--output", output})}) {
    CHECK(result.status == 3);
    CHECK(contains(result.err, "What to try:"));
  }
  CHECK(std::filesystem::file_size(output) == 4);
  CHECK(run_on("explain", "1 B\n", {"--short", "--format", "html"}).status == 2);
}
