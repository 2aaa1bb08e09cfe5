// Large ground models and nets without a closed form, and what is said where counting ends.
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "marginals/asking.hpp"

namespace reach_test {

using support::about;
using support::ask;

TEST_CASE("a net that aggregates aggregates is counted at any size") {
  const std::string net =
      "Takes(student, course)\nHard(course)\nTired(student)\nP(Takes(s,c)) = 0.1\n"
      "P(Hard(c)) = noisy-or(0.3) of Takes(s,c)\n"
      "P(Tired(s)) = noisy-or(0.6) of Takes(s,c) ^ Hard(c)\n";
  // For one student, the courses are independent.
  for (const int size : {2, 5, 3000}) {
    const double hard_if_taken = 1 - 0.3 * std::pow(1 - 0.1 * 0.7, size - 1);
    const double tired = 1 - std::pow(1 - 0.1 * hard_if_taken * 0.4, size);
    CHECK(support::row_of(net, "Tired", std::to_string(size))["probability"] == about(tired));
  }
}

TEST_CASE("one elimination gives both values of an atom in a long chain") {
  std::string chain;
  std::array<double, 2> weights{1, 1};
  for (int link = 0; link < 70; ++link) {
    chain += fmt::format("0.7 N{} ^ N{}\n", link, link + 1);
    weights = {weights[0] + weights[1], weights[0] + weights[1] * std::exp(0.7)};
  }
  const auto chance = [&](const std::string& more, std::vector<std::string> flags) {
    return ask("marginal", chain + more, std::move(flags)).json()["rows"][0]["probability"];
  };
  const double last = weights[1] / (weights[0] + weights[1]);
  CHECK(chance("", {"--query", "N70"}) == about(last));
  CHECK(chance("", {"--query", "!N70"}) == about(1 - last));
  CHECK(chance("", {"--query", "N70", "--given", "N69"}) == about(1 / (1 + std::exp(-0.7))));
  CHECK(chance("N70.\n", {"--query", "N70"}) == 1);
  CHECK(chance("N69 => !N70.\nN69.\n", {"--query", "N70"}) == 0);
  CHECK(chance("N69.\n!N69.\n", {"--query", "N70"}).is_null());
  CHECK(ask("marginal-equivalence", chain, {"--query", "N70"}).status == 0);
}

TEST_CASE("a function into a small population leaves the others lifted") {
  const std::string model =
      "State(time, state!)\nNext(time, time)\n"
      "0.001 State(t,On) ^ State(u,On) ^ Next(t,u)\n0.001 State(t,Off) ^ State(u,Off) ^ Next(t,u)";
  CHECK(support::row_of(model, "State(t,On)", "time=500,state=2")["probability"] == about(0.5));
}

TEST_CASE("a refusal names a formula of the part that is too wide") {
  std::string model = "0.3 A v B v C v D v G0\n";
  for (int first = 0; first < 30; ++first) {
    for (int second = 0; second < first; ++second) {
      model += fmt::format("0.1 G{} ^ G{}\n", first, second);
    }
  }
  const support::Result result = ask("marginal", model, {"--query", "A"});
  CHECK(result.status == 3);
  CHECK(support::contains(result.json()["reason"], "links too many atoms"));
  CHECK(!support::contains(result.json()["reason"], "line 1 "));
}

TEST_CASE("a question may count the individuals of a relational model") {
  const std::string model =
      "!F(x,x).\nF(x,y) => F(y,x).\nlog(1/2) S(x)\nlog(1.1) F(x,y) ^ S(x) ^ S(y)\n";
  constexpr int size = 24;
  // The weight of k smokers, with the two worlds of a pair that has no two smokers divided out.
  double all = 0;
  double many = 0;
  double smokers = 0;
  double ways = 1;
  for (int k = 0; k <= size; ++k) {
    const double weight = ways * std::pow(0.5, k) * std::pow((1 + 1.21) / 2, k * (k - 1) / 2);
    all += weight;
    many += k >= 20 ? weight : 0;
    smokers += k >= 20 ? weight * k : 0;
    ways = ways * (size - k) / (k + 1);
  }
  CHECK(support::row_of(model, "EXIST>=20 x S(x)", "24")["probability"] == about(many / all));
  CHECK(support::row_of(model, "S", "24",
                        {"--given", "EXIST<=4 x (!S(x) v F(x,x))"})["probability"] ==
        about(smokers / many / size));
}

TEST_CASE("transitivity among four is grounded, and not split by counts until the steps end") {
  const std::string model = "1 R(x,y) ^ R(y,z) => R(x,z)\n0.5 S(x) ^ R(x,y) => S(y)\n";
  CHECK(support::row_of(model, "R", "4")["probability"] == about(0.333849282643));
}

TEST_CASE("a refusal names the flag of a formula, or the named individuals") {
  const auto reason = [](const std::string& given) -> std::string {
    return ask("marginal", "F(x,y) => F(y,x).\n1 S(x) ^ F(x,y) => S(y)\n",
               {"--query", "S", "--size", "5000", "--given", given})
        .json()["reason"];
  };
  CHECK(support::contains(reason("FORALL x,y,z F(x,y) ^ F(y,z) => F(x,z)"), "formula of --given"));
  std::string chain = "F(P0,P1)";
  for (int person = 1; person < 29; ++person) {
    chain += fmt::format(" ^ F(P{},P{})", person, person + 1);
  }
  CHECK(support::contains(reason(chain), "relate 30 named individuals"));
}

TEST_CASE("a long fraction is in the table, and not in the heading") {
  const std::string out =
      support::run_on("marginal", "log(1/123456789012345678901234567) A", {"--query", "A"}).out;
  CHECK(out.starts_with("P(A) = about 8.1e-27\nclass level: 8.1e-27 ("));
  CHECK(support::contains(out, "1/123456789012345678901234568"));
}

}  // namespace reach_test
