#include <doctest/doctest.h>

#include <cmath>

#include "support/program.hpp"

namespace {

using doctest::Approx;
using support::contains;

const std::string logistic = "A(person)\nB\nlog(2) B ^ A(x)\n";
const std::string noisy_or =
    "#param alpha in (0,1)\n#hidden N\nA(person)\nN(person)\nB\nN(x) => A(x).\n"
    "log(1-alpha) A(x) ^ N(x)\nlog(alpha) A(x) ^ !N(x)\nB <=> EXIST x N(x).\n";
const std::string wide =
    "#child B\nA(person)\nC(person)\nRain\nB\nlog(2) B ^ A(x) ^ C(x)\nlog(3) B ^ Rain\n"
    "log(5) B ^ A(Anna)\n";

nlohmann::json evaluated(const std::string& model, const std::string& counts,
                         std::vector<std::string> flags = {}) {
  flags.insert(flags.end(), {"--json", "--counts", counts});
  const support::Result result = support::run_on("eval", model, flags);
  REQUIRE_MESSAGE(result.status == 0, result.err);
  return result.json();
}

}  // namespace

TEST_CASE("eval gives the exact factors and their logs") {
  const auto report = evaluated(logistic, "1,3");
  CHECK(report["log_u"][0] == 0);
  CHECK(report["log_u"][1].get<double>() == Approx(std::log(8)));
  CHECK(report["probability"].get<double>() == Approx(8.0 / 9));
  CHECK(report["exact_probability"] == "8/9");
  CHECK(
      support::run_on("eval", logistic, {"--counts", "1,3"})
          .out.starts_with(
              "at !A = 1, A = 3\ng = 9\nU(B = 0) = 1\nU(B = 1) = 8\nP(B = 1) = 8/9 = 0.888889\n"));
}

TEST_CASE("eval gives null for a factor of zero and for an undefined probability") {
  const std::string model = "A(person)\nB\nB.\nEXIST x A(x).\n";
  CHECK(evaluated(model, "2,1")["log_u"].dump() == "[null,0.0]");
  CHECK(evaluated(model, "2,1")["probability"] == 1);
  CHECK(evaluated(model, "2,0")["log_u"].dump() == "[null,null]");
  CHECK(evaluated(model, "2,0")["probability"].is_null());
}

TEST_CASE("eval is exact at counts of 10^18") {
  const std::string model =
      "A(person)\nB\nlog(2) B ^ A(x) ^ A(y)\nlog(2) !B ^ !A(x) ^ !A(y)\n1 B\n";
  const auto tie = evaluated(model, "1000000000000000000,1e18");
  CHECK(tie["log_u"][0].get<double>() == Approx(1e36 * std::log(2)));
  CHECK(tie["probability"].get<double>() == Approx(1 / (1 + std::exp(-1))));
  CHECK(evaluated(model, "1e18,999999999999999999")["probability"] == 0);
  CHECK(evaluated(noisy_or, "1e18,1e18", {"--set", "alpha=1-1e-18"})["probability"].get<double>() ==
        Approx(1 - std::exp(-1)));
}

TEST_CASE("eval sums hidden predicates, and keeps parameters symbolic") {
  CHECK(evaluated(noisy_or, "4,1")["probability"] == "1-alpha");
  CHECK(evaluated(noisy_or, "4,2", {"--set", "alpha=0.5"})["probability"] == 0.75);
  CHECK(evaluated(noisy_or, "4,2")["exact_g"] == "1");
  // An atom that no formula tests doubles each factor.
  CHECK(evaluated("#hidden N\nN(person)\n" + logistic, "1,2")["exact_g"] == "40");
}

TEST_CASE("eval takes two counts even if the model has no parent") {
  CHECK(evaluated("B\nlog(2) B ^ x = x\n", "1,2")["exact_u"][1] == "8");
  CHECK(evaluated("B\nlog(3) B\n", "1,2")["probability"] == 0.75);
  CHECK(support::run_on("eval", "B\nlog(3) B\n", {"--counts", "0,0"}).status == 2);
}

TEST_CASE("eval takes types and propositions by name") {
  const std::string others = ", A(Anna), C(Anna) = false";
  CHECK(evaluated(wide, "A ^ C = 2, !A = 7, Rain" + others)["exact_u"][1] == "60");
  CHECK(evaluated(wide, "C(x) ^ A(x) = 1, A ^ !C = 4, !Rain" + others)["exact_u"][1] == "10");
  CHECK(evaluated(wide, "0, 3, Rain = 0" + others)["exact_u"][1] == "40");
}

TEST_CASE("eval gives each child's factors, and one member's factor under an index") {
  const auto two = evaluated("#child B C\nA(person)\nB\nC\nlog(2) B ^ A(x)\nlog(3) B ^ C\n", "0,1");
  CHECK(two["exact_g"] == "10");
  CHECK(two["children"][0]["exact_probability"] == "0.8");
  CHECK(two["children"][1]["exact_probability"] == "0.7");
  const auto indexed = evaluated(
      "#child Hard\nSmart(student)\nTakes(student, course)\nHard(course)\n"
      "log(2) Hard(c) ^ Takes(s,c) ^ Smart(s)\n",
      "Takes(s,Course1) ^ Smart = 2");
  CHECK(indexed["child"] == "Hard(Course1)");
  CHECK(indexed["probability"] == 0.8);
}

TEST_CASE("counts that are no world are usage errors, which list the types") {
  for (const char* counts : {"0,0", "3", "1,2,3", "1,-2", "1.5,2", "1,", "a,b", "1;2", "",
                             "B=1,1,1", "1000000000000000001,1", "A ^ !A = 1"}) {
    CAPTURE(counts);
    const support::Result result = support::run_on("eval", logistic, {"--counts", counts});
    CHECK(result.status == 2);
    CHECK(contains(result.err, "--counts '!A = 1, A = 1'"));
  }
  CHECK(contains(support::run_on("eval", wide, {"--counts", "A = 1"}).err, "fits 2 types"));
  CHECK(contains(support::run_on("eval", wide, {"--counts", "1,1"}).err, "needs a value"));
}

TEST_CASE("eval names the formula that has no closed form") {
  const support::Result result = support::run_on(
      "eval", "F(person, person)\nB\n1 B ^ EXIST x,y F(x,y)\n", {"--counts", "1,1"});
  CHECK(result.status == 3);
  CHECK(contains(result.err, "model.mln:3: 'F' relates two individuals"));
}
