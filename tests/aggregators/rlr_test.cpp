#include <doctest/doctest.h>

#include "support/program.hpp"

using support::contains;

namespace {

nlohmann::json regression(const std::string& formulas) {
  const support::Result result = support::run_on("rlr", "A(person)\n" + formulas, {"--json"});
  CAPTURE(result.err);
  REQUIRE(result.status == 0);
  return result.json();
}

/// Whether the reported polynomial reads back as the expected one, at all counts.
bool has_polynomial(const nlohmann::json& fields, const std::string& expected) {
  const std::string same = expected + " = " + fields["polynomial"].get<std::string>();
  return support::run({"synthesize", same}).out.ends_with("\nB.\n");
}

}  // namespace

TEST_CASE("unquantified formulas give one polynomial at all counts") {
  const nlohmann::json fields = regression("-1 true\n2 A(x)\n0.5 A(x) ^ !A(y)\n");
  CHECK(fields["threshold"] == 0);
  CHECK(fields["exceptions"].empty());
  CHECK(has_polynomial(fields, "2*n1 + n0*n1/2 - 1"));
  CHECK(fields["with_quantifiers"] == "approximate");
  CHECK(regression("1 A(x)\n-1 !A(x)\n")["with_quantifiers"] == "no");
  CHECK(regression("1 A(x)\n1 !A(x)\n")["without_quantifiers"] == "exact");
  CHECK(has_polynomial(regression("log(2) x != y\n"), "log(2)*n*(n-1)"));
}

TEST_CASE("quantifiers give a threshold and exceptions on the edges") {
  const nlohmann::json fields = regression("1.5 EXIST>=2 x A(x)\n");
  CHECK(fields["threshold"] == 2);
  CHECK(fields["polynomial"] == "1.5");
  CHECK(fields["exceptions"] == nlohmann::json::parse(R"([{"where":"n1 <= 1","polynomial":"0"}])"));
  CHECK(fields["with_quantifiers"] == "exact");
  CHECK(fields["saturation"] == 2);
}

TEST_CASE("the counts keep their meaning when only false parents are tested") {
  CHECK(has_polynomial(regression("3 !A(x)\n"), "3*n0"));
}

TEST_CASE("what is no regression is refused") {
  for (const char* formulas : {"A(x).\n", "C(person!)\n1 A(x)\n", "1 B ^ A(x)\n", "1 A(x) ^ C(x)\n",
                               "1 A(Anna)\n", "1 Friends(x,y)\n"}) {
    const support::Result result = support::run_on("rlr", std::string("A(person)\n") + formulas);
    CAPTURE(formulas);
    CHECK(result.status == 2);
    CHECK(contains(result.err, "model.mln:2:1"));
  }
}
