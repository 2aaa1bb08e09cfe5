// What the commands on marginals may claim, and what they must still answer.
#include <cmath>

#include "marginals/asking.hpp"

using namespace support;

namespace {

struct SolvedCase {
  std::string text;
  std::string size;
  std::string frequency;
  int status = 0;
  std::vector<std::string> roots;
};

/// Each node copies the one before it, with a chance of error that is irrational and its own.
std::string irrational_chain(int length) {
  std::string net = "P(N0(x)) = 1\n";
  for (int node = 1; node <= length; ++node) {
    const std::string row = "P(N" + std::to_string(node) + "(x) | ";
    const std::string parent = "N" + std::to_string(node - 1) + "(x)) = ";
    const std::string error = "1/(1+exp(" + std::to_string(node) + "))\n";
    net.append(row).append(parent).append("1-").append(error);
    net.append(row).append("!").append(parent).append(error);
  }
  return net;
}

}  // namespace

TEST_CASE("a root lies in the domain of the weights, and 'none' covers all of that domain") {
  const std::string noisy_or = "P(B | A(x)) = 1\nP(B | !A(x)) = 0\n#combine B noisy-or\n";
  const std::vector<SolvedCase> cases{
      {"#param w in [0,1]\nP(A(x)) = w\n" + noisy_or, "17", "1", 0, {"1"}},
      {"#param w in [0,1]\nP(A(x)) = 1-w\n" + noisy_or, "1000", "1", 0, {"0"}},
      {"#param w\nP(A(x)) = 3*w\n" + noisy_or, "17", "1", 0, {"1/3"}},
      {"#param w in [0,1)\nP(A(x)) = w\n" + noisy_or, "17", "1", 1, {}},
      {"#param w\nP(A(x)) = 1-(w*w-2)*(w*w-2)/4\n" + noisy_or, "17", "1", 3, {}},
      {"#param w\nP(B) = w/2\nP(C) = 2*w\n", "1", "1/2", 1, {}},
      {"#param w\nw*w B\n1/(w*w-2) C(x)\n", "1", "exp(2)/(1+exp(2))", 1, {}},
      {"#param w\nw B\n1/(w-2) C(x)\n", "1", "exp(2)/(1+exp(2))", 1, {}},
      {"#param w\n#param v in [0,1]\nP(B) = 1/2+v*(w+1)/4\nP(C) = w\n", "1", "1/2", 3, {}}};
  for (const SolvedCase& solved : cases) {
    const Result result = ask(
        "marginal-equivalence", solved.text,
        {"--query", "B", "--solve", "w", "--size", solved.size, "--frequency", solved.frequency});
    INFO(solved.text, result.out, result.err);
    const nlohmann::json report = result.json();
    std::vector<std::string> roots;
    for (const nlohmann::json& solution : report["solutions"]) {
      roots.push_back(solution["exact"]);
    }
    CHECK(result.status == solved.status);
    CHECK(roots == solved.roots);
  }
}

TEST_CASE("close, double and inexact roots are all found, and known to be all") {
  const std::string noisy_or =
      "P(A(x)) = w\nP(B | A(x)) = 1\nP(B | !A(x)) = 0\n#combine B noisy-or\n";
  struct Rooted {
    std::string text;
    std::string size;
    std::vector<double> roots;
  };
  const std::vector<Rooted> cases{
      {"((3*w-1)*(3*w-1)) B\n", "1", {1.0 / 3}},
      {"((w*w-2)*(w*w-2)) B\n", "1", {-std::sqrt(2), std::sqrt(2)}},
      {"((w-0.7)*(w-0.700001)) B\n", "1", {0.7, 0.700001}},
      {"(w*w*w*w*w-w-1) B\n", "1", {1.1673039782614187}},
      {"((w*w*w-w-1)*(w*w*w-w-1)-1e-40) B\n", "1", {1.324717957244746, 1.324717957244746}},
      {"(w*w*w-w-1) B\n1/(w*w*w-w-1) C\n", "1", {}},
      {noisy_or, "1000", {1 - std::pow(0.5, 0.001)}}};
  for (const Rooted& rooted : cases) {
    const Result result =
        ask("marginal-equivalence", "#param w\n" + rooted.text,
            {"--query", "B", "--solve", "w", "--size", rooted.size, "--frequency", "1/2"});
    INFO(rooted.text, result.out, result.err);
    const nlohmann::json report = result.json();
    CHECK(report["complete"] == true);
    REQUIRE(report["solutions"].size() == rooted.roots.size());
    for (std::size_t index = 0; index < rooted.roots.size(); ++index) {
      CHECK(report["solutions"][index]["value"].get<double>() == about(rooted.roots[index]));
    }
  }
}

TEST_CASE("an equation that mixes a weight and its exponential is still searched") {
  const nlohmann::json report =
      ask("marginal-equivalence", "#param w\n(w+exp(w)) B\n",
          {"--query", "B", "--solve", "w", "--size", "1", "--frequency", "1/2"})
          .json();
  CHECK(report["solutions"][0]["value"].get<double>() == about(-0.5671432904097838));
  CHECK(report["complete"] == false);
}

TEST_CASE("the principle does not hold where no world is possible") {
  for (const std::string model :
       {"A(x).\n!A(x).\n", "0 A(x)\nC(x).\n!C(x).\n",
        "0 A(x)\nR(x,y) ^ R(y,z) => R(x,z).\nEXIST x,y R(x,y).\n!R(x,y).\n"}) {
    const Result result =
        ask("marginal-equivalence", model, {"--query", "A", "--frequency", "0.5"});
    INFO(model, result.out);
    CHECK(result.status == 3);
  }
}

TEST_CASE("the sizes at which the principle holds are listed only if some were tried") {
  const std::vector<std::string> flags{"--query", "A", "--frequency", "0.3"};
  CHECK(contains(run_on("marginal-equivalence", "0 A(x)", flags).out, "it holds at: no size"));
  const Result without_worlds = run_on("marginal-equivalence", "A(x).\n!A(x).", flags);
  CHECK(without_worlds.status == 3);
  CHECK_FALSE(contains(without_worlds.out, "it holds at"));
}

TEST_CASE("a marginal has a limit only if large sizes have worlds") {
  const auto has_limit = [](const std::string& constraint) {
    const Result result =
        ask("marginal-equivalence", "A(p)\nB\n1 B ^ A(x)\n" + constraint, {"--query", "B"});
    CHECK(result.status == 1);
    return result.json().contains("limiting_value");
  };
  CHECK(!has_limit("EXIST<=3 x (x = x).\n"));
  CHECK(!has_limit("C(p)\nC(x).\nEXIST<=3 x C(x).\n"));
  CHECK(has_limit("C(p)\nEXIST>=3 x C(x).\n"));
}

TEST_CASE("the sizes at which the principle holds include those of every population") {
  const nlohmann::json report =
      run({"marginal-equivalence", project_path("examples/nets/disjunctive.pbn"), "--query", "Hard",
           "--json"})
          .json();
  nlohmann::json expected;
  for (int courses = 1; 2 + courses <= report["tried"].get<int>(); ++courses) {
    expected.push_back({{"student", 2}, {"course", courses}});
  }
  CHECK(expected.size() > 1);
  CHECK(report["holds_at"] == expected);
}

TEST_CASE("a number that is too long to keep is enclosed") {
  const std::string smokers =
      "1.5 Smokes(x) => Cancer(x)\n4.6 !Friends(x,y)\n1.1 Smokes(x) ^ Friends(x,y) => Smokes(y)\n";
  CHECK(row_of(smokers, "Smokes", "10", {"--partition"})["probability"].get<double>() ==
        about(0.376001674211));
  CHECK(row_of(smokers, "Smokes", "100")["probability"].get<double>() == about(0.327871588996));

  double bias = 1;
  for (int node = 1; node <= 24; ++node) {
    bias *= std::tanh(node / 2.0);
  }
  const std::string net =
      irrational_chain(24) + "P(B | N24(x)) = 1e-6\nP(B | !N24(x)) = 0\n#combine B noisy-or\n";
  CHECK(row_of(net, "B", "1000000")["probability"].get<double>() ==
        about(1 - std::exp(1e6 * std::log1p(-1e-6 * (1 + bias) / 2))));
}

TEST_CASE("a score takes powers of an irrational probability in balls") {
  constexpr int people = 300;
  std::string facts;
  for (int person = 0; person < people; ++person) {
    facts.append("A(P").append(std::to_string(person)).append(")\n");
  }
  const Scratch scratch;
  const std::string net =
      "P(A(x)) = 1\nP(B | A(x)) = exp(-7)+sqrt(2)/1000+log(3)/1000\nP(B | !A(x)) = 0\n"
      "#combine B noisy-or\n";
  const nlohmann::json report = ask("score", net, {"--db", scratch.file("a.db", facts)}).json();
  const double expected = people * std::log1p(-std::exp(-7) - (std::sqrt(2) + std::log(3)) / 1000);
  CHECK(report["mll"].get<double>() == about(expected));
  CHECK(report["cll"].get<double>() == about(expected));
}
