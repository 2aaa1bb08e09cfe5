#include <doctest/doctest.h>

#include <cmath>

#include "support/cases.hpp"

namespace {

using support::contains;

std::string explained(const std::string& name, std::vector<std::string> flags = {}) {
  std::vector<std::string> arguments =
      support::arguments_for("explain", support::project_path("tests/cases/" + name + ".mln"));
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  return support::run(arguments).out;
}

/// Whether the parts come in this order, with any run of spaces and line breaks taken for a space.
bool tells(const std::string& text, const std::vector<std::string>& parts) {
  std::istringstream words(text);
  std::string line;
  for (std::string word; words >> word;) {
    line += word + " ";
  }
  std::size_t place = 0;
  for (const std::string& part : parts) {
    place = line.find(part, place);
    if (place == std::string::npos) {
      MESSAGE("missing: ", part, "\nin: ", text);
      return false;
    }
  }
  return true;
}

/// Equation (1), from the report's thetas.
double log_u_from(const nlohmann::json& thetas, int b, int n0, int n1) {
  const auto choose = [](int n, int k) {
    double ways = 1;
    for (int taken = 0; taken < k; ++taken) {
      ways = ways * (n - taken) / (taken + 1);
    }
    return ways;
  };
  double total = 0;
  for (const auto& theta : thetas) {
    const double exponent = choose(n0, theta["k0"]) * choose(n1, theta["k1"]);
    if (theta["b"] == b && exponent > 0) {
      total += exponent * std::log(theta["value"].get<double>());
    }
  }
  return total;
}

}  // namespace

TEST_CASE("explain has the verdict of check on every case, in every format") {
  for (const char* folder : {"tests/cases/core", "tests/cases/general"}) {
    for (const auto& file : support::files_in(folder, ".mln")) {
      CAPTURE(file);
      std::vector<std::string> arguments = support::arguments_for("check", file);
      arguments.emplace_back("--json");
      const std::string verdict = support::run(arguments).json()["verdict"];
      arguments.front() = "explain";
      arguments.insert(arguments.end(), {"--format", ""});
      for (const char* format : {"text", "latex", "html"}) {
        arguments.back() = format;
        const support::Result result = support::run(arguments);
        CHECK(result.status == (verdict == "undecided" ? 3 : 0));
        CHECK(result.json()["verdict"] == verdict);
        CHECK(contains(result.json()["document"],
                       verdict == "dependent" ? "No side effect: " : "Side effect: "));
        CHECK_FALSE(contains(result.json()["document"], "This part is left out"));
      }
    }
  }
}

TEST_CASE("from the threshold on, the thetas give the factors of eval") {
  for (const auto& file : support::files_in("tests/cases/core", ".mln")) {
    CAPTURE(file);
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    if (contains(text.str(), "#param")) {
      continue;
    }
    const auto report = support::run({"explain", file, "--json"}).json();
    const int least = report["threshold"];
    for (const auto& [n0, n1] : {std::pair(least, least + 1), std::pair(least + 5, least)}) {
      const std::string counts = std::to_string(n0) + "," + std::to_string(n1);
      const auto log_u = support::run({"eval", file, "--json", "--counts", counts}).json()["log_u"];
      for (const int b : {0, 1}) {
        const double expected = log_u_from(report["theta"], b, n0, n1);
        const auto& found = log_u[static_cast<std::size_t>(b)];
        CHECK((found.is_null() ? std::isinf(expected) : found == doctest::Approx(expected)));
      }
    }
  }
}

TEST_CASE("the paper's Example 3 unquantifies to false, from 1 on") {
  const std::string model = "#distinct\nA(person)\nB\n1 FORALL_OTHER x A(x)\n";
  CHECK(tells(support::run_on("explain", model).out, {"S = 1", "(FORALL_OTHER x (A(x))) false"}));
  CHECK(support::run_on("explain", model, {"--json"}).json()["threshold"] == 1);
}

TEST_CASE("a theta counts the orders of its individuals, and is zero for a hard formula") {
  const std::string model = "A(person)\nB\nlog(3) B ^ A(x) ^ A(y) ^ x != y\n!B => A(x).\n";
  CHECK(support::run_on("explain", model, {"--json"}).json()["theta"] == nlohmann::json::parse(R"([
      {"b": 0, "k0": 1, "k1": 0, "exact": "0", "value": 0, "log": null},
      {"b": 1, "k0": 0, "k1": 2, "exact": "9", "value": 9, "log": 2.1972245773362196}])"));
}

TEST_CASE("a proof goes through the passes in order, and shows what cancels") {
  CHECK(tells(explained("core/soft-or-growing"),
              {"No side effect: B is", "Distinct-individual form", "S = 1", "theta[1,0,1] n1",
               "n1 = 0 exp(0.2*n0) 1", "The limit argument", "1 + exp(0.2*n)",
               "exp(0.2*n0 + 0.2*n1) 1 1 dominates, and cancels", "1-saturated"}));
}

TEST_CASE("a refutation shows the failing comparison, and the class that remains") {
  CHECK(tells(explained("core/naive-logistic"),
              {"Side effect: ", "The smallest counterexample has 1 person",
               "The comparison that fails", "n0 = 1, n1 = 0 2", "remains", "not saturated"}));
  CHECK(tells(explained("core/impossible-parents"), {"make it impossible"}));
}

TEST_CASE("wider proofs show the types, the parts, the index and the summation") {
  CHECK(tells(explained("general/noisy-or-hidden"),
              {"n1 person A(x)", "n1 = m2 + m3", "binomial theorem"}));
  CHECK(tells(explained("general/two-children"),
              {"The parts", "Part 1: summing out Mixed", "Part 2: summing out Any"}));
  CHECK(tells(explained("general/course-difficulty"),
              {"The index", "the factor for Course1", "Takes(s, Course1)"}));
}

TEST_CASE("long tables are cut, with a count") {
  std::string model = "A(person)\nB\n";
  for (int bound = 1; bound <= 30; ++bound) {
    model += "1 B <=> EXIST>=" + std::to_string(bound) + " x A(x)\n";
  }
  CHECK(contains(support::run_on("explain", model).out, "(6 further rows left out)"));
}

TEST_CASE("LaTeX is a whole document, in which names stay text") {
  const support::Scratch scratch;
  const std::string file =
      scratch.file("100%_&.mln", "Is_a(person)\nB\nlog(2) B ^ Is_a(x) ^ Is_a(\"$x\\y#\")\n");
  const std::string latex = support::run({"explain", file, "--format", "latex"}).out;
  CHECK(tells(latex, {"\\documentclass", "100\\%\\_\\&.mln", "\\$x\\textbackslash{}y\\#",
                      "{2}^{{n}_{1}}", "\\end{document}"}));
  CHECK_FALSE(contains(latex, "Is_a"));
}

TEST_CASE("a failed explain leaves its output file as it was") {
  const support::Scratch scratch;
  const std::string output = scratch.file("page.html", "kept");
  CHECK(support::run_on("explain", "B ^ (", {"--output", output}).status == 2);
  CHECK(std::filesystem::file_size(output) == 4);
}
