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
