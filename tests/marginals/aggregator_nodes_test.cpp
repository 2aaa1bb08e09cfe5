// Nets whose nodes are aggregators of formulas, beyond the sizes that can be grounded.
#include <cmath>

#include "marginals/asking.hpp"

using namespace support;

TEST_CASE("an aggregator node has the marginal that its counts give") {
  struct Case {
    std::string node;
    std::string size;
    double marginal;
  };
  const std::string parents =
      "grade = {High, Low}\nGrade(person, grade!)\nGood(grade)\nP(Grade(x,High)) = 1/4\n"
      "P(Good(g)) = 1/2\nP(A(x)) = 0.001\nP(G(x)) = 1/2\nP(B) = ";
  const auto at_least_two = [](double chance, double size) {
    return 1 - std::pow(1 - chance, size) - size * chance * std::pow(1 - chance, size - 1);
  };
  const std::vector<Case> cases{
      {"noisy-or(0.999999) of A(x) ^ G(x)", "1000000000", -std::expm1(1e9 * std::log1p(-5e-10))},
      {"average of A(x) v !G(x)", "1000000000000", 0.5005},
      {"average of A(x) when G(x) ^ Grade(x,High) default 1", "20",
       0.001 + 0.999 * std::pow(0.875, 20)},
      {"at-least(2) of A(x)", "3000", at_least_two(0.001, 3000)},
      {"at-least(2) of A(x) when G(x)", "40", at_least_two(0.0005, 40)},
      {"xor of A(x)", "200", (1 - std::pow(0.998, 200)) / 2},
      {"or of EXIST>=2 x A(x)", "100", at_least_two(0.001, 100)},
      {"average of Grade(x,g) ^ Good(g)", "1000", 0.25},
      {"xor of Grade(Anna,g)", "5", 1}};
  for (const Case& one : cases) {
    INFO(one.node);
    CHECK(row_of(parents + one.node, "B", one.size)["probability"].get<double>() ==
          about(one.marginal));
  }
}

TEST_CASE("an aggregator node keeps or breaks the principle, and may be solved for") {
  const auto answer = [](const std::string& node, std::vector<std::string> flags = {}) {
    flags.insert(flags.end(), {"--query", "B"});
    return ask("marginal-equivalence", "#param a\nP(A(x)) = 1/3\nP(G(x)) = 1/2\nP(B) = " + node,
               flags)
        .json();
  };
  CHECK(answer("average of A(x) ^ G(x)")["verdict"] == "holds");
  CHECK(answer("noisy-or(a) of A(x) ^ G(x)")["verdict"] == "fails");
  CHECK(answer("majority of A(x)")["verdict"] == "fails");
  const auto solved =
      answer("if(n1 = 1, a, 0) of A(x)", {"--solve", "a", "--frequency", "1/3", "--size", "2"});
  CHECK(solved["solutions"][0]["exact"] == "3/4");
}

TEST_CASE("the score of a net reads its formulas from the database") {
  const Scratch scratch;
  const std::string database = scratch.file("world.db", "B\nA(Anna)\n!A(Bob)\n");
  const std::string net = "P(A(x)) = 1/2\nP(B) = (n1+1)/(n+2) of A(x) ^ !A(y) when x != y";
  const auto report = ask("score", net, {"--db", database}).json();
  // B has the probability 1/2 where Anna and Bob differ, and 1/4 where they agree.
  CHECK(report["mll"].get<double>() == about(std::log(0.375 / 4)));
  CHECK(report["cll"].get<double>() == about(std::log(0.5 * 4 / 9)));
}

TEST_CASE("a net with an input, or with an aggregator that is no probability, has no marginal") {
  for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
           {"A(person)\nP(B) = or of A(x)", "'A' has no table"},
           {"P(A(x)) = 1/2\nP(B) = n1/3 of A(x)", "above 1 at n0 = 0, n1 = 4"}}) {
    const Result result = ask("marginal", fault.first, {"--query", "B", "--size", "1"});
    CHECK(result.status == 2);
    CHECK_MESSAGE(contains(result.err, fault.second), result.err);
  }
}
