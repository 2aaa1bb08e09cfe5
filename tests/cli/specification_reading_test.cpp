// `#spec`, `--spec` and `#addition`: what is read, what is refused, and what rewriting keeps.
#include <doctest/doctest.h>

#include "formulas/reading/reader.hpp"
#include "formulas/writing/dialect_printer.hpp"
#include "formulas/writing/printer.hpp"
#include "support/program.hpp"

TEST_CASE("a net is printed as #spec lines that read back the same, parents first") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"P(C) = xor of B(y)\nP(B(y)) = noisy-or(0.5) of F(x,y) when x != y",
       "#spec P(B(y)) = noisy-or(0.5) of F(x, y) when x != y default 0\n#spec P(C) = xor of "
       "B(y)\n"},
      {"P(B) = 1 <= n1 <= 3 of A(x)", "#spec P(B) = (1 <= n1) and (n1 <= 3) of A(x)\n"},
      {"P(B) = sigmoid(1.5)", "#spec P(B) = 1/(1+exp(-1.5))\n"},
      {"P(B) = (not n1)/2 of A(x)", "#spec P(B) = (n1 = 0)/2 of A(x)\n"},
      {"P(B) = MAJORITY OF A(x) WHEN G(x)",
       "#spec P(B) = MAJORITY of A(x) when G(x) default 0.5\n"},
      {"#param a\nP(!B | A(x)) = a\nP(B | !A(x)) = 0\n#combine B noisy-and when G(x) v A(x)",
       "#param a in [0,1]\n#spec P(B | !A(x)) = 0\n#spec P(B | A(x)) = 1-a\n"
       "#spec #combine B noisy-and when G(x) v A(x) default 1\n"},
      {"G(g!)\nP(G(High)) = 0.25\nP(G(Low)) = 0.75", "#spec P(G(Low)) = 0.75\ng = {High, Low}\n"}};
  for (const auto& one : cases) {
    const std::string printed = to_string(aggcheck::read_specification({.text = one.first}));
    CHECK_MESSAGE(support::contains(printed, one.second), printed);
    CHECK(to_string(aggcheck::read_model({.text = printed})) == printed);
  }
}

TEST_CASE("every dialect carries #spec and #addition") {
  const aggcheck::Model model = aggcheck::read_model(
      {.text = "#spec P(B | A(x)) = 1\n#spec P(B | !A(x)) = 0\n#spec #combine B noisy-or\n"
               "1 A(x)\n#addition\nA(x) => B.\n"});
  for (const char* dialect : {"native", "alchemy", "forclift", "pracmln", "probcog", "wfomc"}) {
    const std::string text = print_in_dialect(model, dialect).text;
    INFO(text);
    const aggcheck::Model again = aggcheck::read_model({.text = text});
    CHECK(again.addition_from == 1U);
    CHECK(std::get<aggcheck::NodeTable>(again.specification.at(0).law).rule ==
          aggcheck::CombiningRule::noisy_or);
  }
}

TEST_CASE("a faulty specification is refused with its place and cause") {
  const std::string model = "A(person)\nN(person)\nB <=> EXIST x (A(x) ^ N(x)).\nC v !C.\n";
  const std::vector<std::pair<std::string, std::string>> faults{
      {"#spec P(B) = or of C\n#spec P(C) = or of A(x) when B",
       "5:7: error: the net has a cycle: B -> C -> B"},
      {"#spec P(B) = or of D(x)", "5:20: error: the model has no predicate 'D'"},
      {"#spec P(B) = noisy-or(0.7)", "5:14: error: 'noisy-or' belongs in an aggregator"},
      {"P(B) = or of A(x)", "5:1: error: this is a line of a net"},
      {"#spec P(B) = 1.5", "5:14: error: 1.5 is not a probability"},
      {"#spec P(B) = noisy-or(2) of A(x)", "5:14: error: the aggregator is below 0"},
      {"#spec P(B) = often of A(x)", "5:14: error: 'often' is not a count"},
      {"#spec P(B) = noisy-or(a) of A(x)", "each declared as in '#param a'"},
      {"#spec P(A(Anna)) = 1", "a node with many values marks their place"},
      {"#spec P(B) = 1\n#spec P(B) = or of A(x)", "6:7: error: 'B' is defined twice"},
      {"#spec P(B) = average of A(x) when N(x)",
       "5:7: error: with 'when' this aggregator needs a default"},
      {"#spec P(B) = or of EXIST_OTHER x A(x)", "5:20: error: a net has no quantifier with _OTHER"},
      {"#spec P(B) = or of A(x)\n#spec #combine B average",
       "6:7: error: 'B' has no table for this rule"},
      {"#spec P(B) = or of A(x)\n#child C", "5:7: error: the node 'B' is not a child"},
      {"#spec P(B) = or of A(x)\n#child B C", "4:1: error: the child 'C' has no node"},
      {"#spec P(B) = or of N(x)\n#hidden N",
       "5:7: error: the specification mentions 'N', which is hidden"},
      {"#param a in (1,2)\n#spec P(B) = noisy-or(a) of A(x)",
       "5:8: error: 'a' is a probability, but its range is not"},
      {"#child B\n#addition", "3:1: error: the base uses 'B', which is added"},
      {"#addition\n#addition", "6:2: error: the model has a line #addition already"}};
  for (const auto& fault : faults) {
    const support::Result result = support::run_on("check", model + fault.first);
    CHECK(result.status == 2);
    CHECK_MESSAGE(support::contains(result.err, fault.second), result.err);
  }
  CHECK_THROWS_WITH(
      static_cast<void>(aggcheck::read_specification({.text = "B\nP(B) = or of A(x)"})),
      doctest::Contains("the input 'A' is not declared"));
}

TEST_CASE("--spec replaces the #spec lines, and names the children") {
  const support::Scratch scratch;
  const std::string model = "#spec P(C) = or of Unknown(x)\nB <=> EXIST x (A(x) ^ C).";
  const auto check = [&](const std::string& net) {
    return support::run_on("check", model, {"--json", "--spec", scratch.file("net.pbn", net)});
  };
  CHECK(check("A(person)\nP(B) = or of A(x) ^ C").json()["verdict"] == "dependent");
  CHECK(support::contains(check("D\nP(D) = 1/2").err, "the model has no child 'D'"));
}

TEST_CASE("#addition keeps its place through templates, normalize and repair") {
  const auto verdict = [](const std::string& model) {
    return support::run_on("check", model, {"--json"}).json()["verdict"];
  };
  const std::string base = "1 *A(x) ^ A(y)\n2 A(x) ^ A(y)\n";
  const std::string addition = "log(3) B ^ A(x) ^ FORALL y A(y)\nB <=> FORALL y A(y).\n";
  const std::string cancelling = "-log(3) A(x) ^ FORALL y A(y)\n";
  const std::string sound = base + "#addition\n" + cancelling + addition;
  const std::string unsound = base + cancelling + "#addition\n" + addition;
  CHECK(verdict(sound) == "dependent");
  CHECK(verdict(unsound) == "not-dependent");
  CHECK(verdict(support::run_on("normalize", sound).out) == "dependent");
  CHECK(verdict(support::run_on("normalize", unsound).out) == "not-dependent");
  const std::string repaired =
      support::run_on("repair", unsound + "#spec P(B) = and of A(x)\n").out;
  CHECK(verdict(repaired) == "dependent");
  CHECK(support::contains(repaired, cancelling + "#addition"));
  CHECK(support::contains(repaired, "#spec P(B) = and of A(x)"));
}
