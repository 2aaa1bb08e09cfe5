// What a report adds to a verdict must be right, and must never cost the verdict.
#include <doctest/doctest.h>

#include "support/program.hpp"

using namespace support;

TEST_CASE("the search for rounded weights ends within its own steps") {
  const Result result = run({"check", project_path("tests/cases/faults/table-typo.mln"), "--json"});
  CHECK(result.json()["verdict"] == "not-dependent");
}

TEST_CASE("a rounded compensating weight is named") {
  const Result result =
      run({"check", project_path("tests/cases/faults/rounded-compensation.mln"), "--json"});
  const nlohmann::json hints = result.json()["rounded_weights"];
  REQUIRE(hints.size() == 1);
  CHECK(hints[0]["text"] == "1.150463");
}

TEST_CASE("a theta too small for a double is not reported as zero") {
  const nlohmann::json theta = run_on("explain", "-800 B ^ A(x)", {"--json"}).json()["theta"][0];
  CHECK(theta["value"].is_null());
  CHECK(theta["log"] == -800);
}

TEST_CASE("reports keep the quotation marks that make a name a constant") {
  const std::string model = "1 B ^ A(\"x\")\n";
  CHECK(contains(run_on("check", model).out, "!A(\"x\")"));
  CHECK(run_on("eval", model, {"--counts", "A(\"x\") = true"}).status == 0);
}

TEST_CASE("a long counterexample says nothing of a functional predicate that it leaves out") {
  const std::string model =
      "grade = {High, Low}\nGrade(person, grade!)\n"
      "1 B ^ (C(x) v D(x) v E(x) v F(x) v G(x) v H(x) v I(x) v J(x) v K(x))\n";
  CHECK(contains(run_on("check", model).out, "1 person with no true atom of C, D,"));
}

TEST_CASE("a factor that is too long to write out is not called exact") {
  std::string children = "#child";
  std::string formulas;
  for (int word = 1; word <= 24; ++word) {
    children += " W" + std::to_string(word);
    formulas += std::to_string(word) + "/10 C(x) ^ W" + std::to_string(word) + "(x)\n";
  }
  const std::string model = children + "\n" + formulas;
  const auto values = run_on("check", model, {"--json"}).json()["counterexample"]["values"];
  CHECK(values[0]["exact"].is_null());
  // With C false, each of the 24 children has two values of factor 1.
  CHECK(std::stod(values[0]["decimal"].get<std::string>()) == doctest::Approx(1 << 24));
  CHECK(contains(run_on("check", model).out, "factor about 1.67772e+7"));
}

TEST_CASE("a typo in a net is traced to its child and its row") {
  const std::string report =
      run_on("check",
             "#child C1 C2\nlog(0.4) C0 ^ C1\nlog(0.6) C0 ^ !C1\nlog(0.3) !C0 ^ C1\nlog(0.7) !C0 ^ "
             "!C1\n"
             "log(0.2) C1 ^ C2\nlog(0.8001) C1 ^ !C2\nlog(0.5) !C1 ^ C2\nlog(0.5) !C1 ^ !C2\n")
          .out;
  INFO(report);
  CHECK(contains(report, "C2 (from "));
  // 1 + 0.3 * 0.0001 against 1 + 0.4 * 0.0001.
  CHECK(contains(report, "the first is 1 - 1e-5 times the second"));
  CHECK(
      contains(report, "The row at fault is [C1]: its factor is 1 + 0.0001 times that of [!C1]."));
}
