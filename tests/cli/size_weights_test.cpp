// Weights that depend on the size, in each command.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/program.hpp"

using namespace support;

namespace {

struct SizeCase {
  std::string command;
  std::string model;
  std::vector<std::string> flags;
  int status;
  std::string shown;
};

const std::string one_in_n = "log(1/size(person)) B\nlog(1-1/size(person)) !B\n";
const std::string scaled = "1/size(person) B ^ A(x)\n";

}  // namespace

TEST_CASE("each command puts the size into the weights") {
  const std::vector<SizeCase> cases{
      {"check", "1/n B ^ A(x)\n", {}, 2, "write size(person)"},
      {"check", "size(town) B\n", {}, 2, "no domain 'town'"},
      {"check",
       "1/(size(person)-3) B\n",
       {},
       2,
       "2:3: error: division by zero where size(person) = 3"},
      {"check", "-log(size(person)-1) B\n", {}, 2, "log of zero where size(person) = 1"},
      {"check", "log(size(person)-2) B\n", {}, 2, "where size(person) = 1"},
      {"check", "1/(size(person)-1) B\n0 B ^ A(Ann) ^ A(Bob)\n", {}, 0, "dependent"},
      {"check", "#param w\nlog(w-size(person)) B\n", {}, 3, "not proved to be defined"},
      {"check", "size(person) B\n", {"--set", "size(person)=2"}, 2, "cannot set"},
      {"check", one_in_n, {}, 0, "B has the probability 1/size(person)"},
      {"check", "domSize(person) B\n", {}, 0, "size alone"},
      {"check", one_in_n, {}, 0, "It depends on the size alone"},
      {"check",
       "log(1-1/size(person)) B ^ EXIST x A(x)\nlog(1/size(person)) !B ^ EXIST x A(x)\nB => EXIST "
       "x A(x).\n",
       {},
       0,
       "saturated from S = 1"},
      {"check",
       "(size(person)-1)*(size(person)-2) B ^ A(x)\n",
       {},
       1,
       "Smallest counterexample, with 3 persons:"},
      {"check", "C(town)\n(size(town)-1) B ^ A(x)\n", {}, 1, "1 person, 2 towns"},
      {"check", "d = {U, V}\n#fixed d\n(size(d)-2) B ^ A(x)\n", {}, 0, "dependent"},
      {"check",
       "C(town)\n#spec P(B) = 1/(n+1) of A(x)\n-log(size(town)) B\n",
       {},
       1,
       "Does not match"},
      {"explain", one_in_n, {}, 0, "size(person) >= 2"},
      {"explain", scaled, {"--format", "html"}, 0, "size"},
      {"eval", scaled, {"--counts", "1,3"}, 0, "g = 1+exp(0.75)"},
      {"eval", one_in_n, {"--counts", "1,0"}, 0, "P(B = 1) = 1\n"},
      {"eval", scaled, {"--of", "B", "--counts", "1,3"}, 0, "= 0.679179"},
      {"eval", scaled, {"--of", "B", "--counts", "k = 3, size(person) = 4"}, 0, "= 0.679179"},
      {"eval", scaled, {"--of", "B", "--counts", "k = 3"}, 0, "exp(3/size(person))"},
      {"eval", scaled, {"--of", "B", "--counts", "k = 3, size(person) = 2"}, 2, "at least 3"},
      {"eval", scaled, {"--of", "B", "--counts", "1, 3, size(person) = 5"}, 2, "both 5 and 4"},
      {"eval", one_in_n, {"--of", "B", "--counts", "1,3"}, 0, "P(B = 1) = 0.25\n"},
      {"eval", one_in_n, {"--of", "B", "--counts", "1,0"}, 0, "size(person) = 1.\n"},
      {"eval",
       "log(size(person)-1) B ^ A(x)\n",
       {"--of", "B", "--counts", "0,1"},
       0,
       "P(B = 1) = 0\n"},
      {"eval",
       "log(size(person)) B ^ A(x)\nlog(2) B ^ !A(x)\n",
       {"--of", "B", "--counts", "n0 = 1, n1 = 1"},
       0,
       "P(B = 1) = 0.8\n"},
      {"eval",
       "C(town)\nlog(size(town)) B ^ A(x)\n",
       {"--of", "B", "--counts", "1,1"},
       0,
       "size(town)/"},
      {"normalize", "log(size(person)-1) B ^ A(x)\n", {}, 0, "log(size(person)-1) B ^ A(x)"},
      {"repair", scaled, {}, 1, "no repair"},
      {"repair", "log(size(person)) B ^ EXIST x A(x)\n", {}, 0, "size(person)"},
      {"marginal", one_in_n, {"--query", "B", "--size", "1000"}, 0, "0.001"},
      {"marginal", one_in_n, {"--query", "B", "--size", "1"}, 0, "1       1"},
      {"marginal-equivalence", one_in_n, {"--query", "B"}, 1, "first fails at person=2"},
      {"marginal-equivalence", one_in_n, {"--query", "A"}, 0, "holds"},
      {"rlr", "1/size(person) A(x)\n", {}, 0, "cannot be represented"},
      {"rlr", "1/size(person) A(x) v !A(x)\n", {}, 0, "even without quantifiers"},
  };
  for (const auto& [command, model, flags, status, shown] : cases) {
    const Result result = run_on(command, "A(person)\n" + model, flags);
    const std::string all = fmt::format("{} on {}{}{}", command, model, result.out, result.err);
    CHECK_MESSAGE(result.status == status, all);
    CHECK_MESSAGE(contains(result.out + result.err, shown), all);
    CHECK_MESSAGE(!contains(result.out, "values of size"), all);
  }
}

TEST_CASE("two models are compared with the size tied to the counts") {
  const Scratch scratch;
  const auto status_against = [&](const std::string& before, const std::string& after) {
    return run({"equiv", scratch.file("old.mln", "A(person)\n" + before),
                scratch.file("new.mln", "A(person)\n" + after)})
        .status;
  };
  CHECK(status_against("1 A(x)\n", "1/size(person) A(x) ^ (A(y) v !A(y))\n") == 0);
  CHECK(status_against("1 A(x)\n", "1/size(person) A(x)\n") == 1);
  CHECK(status_against("log(size(person)-1) A(x)\n",
                       "-log(size(person)) !A(x)\nlog(1-1/size(person)) A(x)\n") == 0);
  CHECK(status_against("log(size(person)-1) A(x)\n", "log(size(person)) A(x)\n") == 1);
}

TEST_CASE("a score has the weights of the database's size") {
  const Scratch scratch;
  const std::string database = scratch.file("world.db", "A(Ann)\nA(Bob)\n!A(Cy)\n!A(Di)\n");
  const auto score_of = [&](const std::string& weight) {
    const Result result = run(
        {"score", scratch.file("model.mln", "A(person)\n" + weight + " A(x)\n"), "--db", database});
    REQUIRE(result.status == 0);
    return result.out;
  };
  CHECK(score_of("2/size(person)") == score_of("0.5"));
}

TEST_CASE("size weights encode the saturated aggregators, and no others") {
  const std::vector<std::tuple<std::string, std::string, int>> cases{
      {"1/n", "exact", 0},
      {"if(n1=0, 1/(n+1), 0.9)", "exact", 0},
      {"if(n1>=2, 2/n, 0.5)", "exact", 0},
      {"if(n0>=2, 1/(n-1), 0.1)", "exact", 0},
      {"if(n1>0, 0.5^n, 1/sqrt(n))", "exact", 0},
      {"if(n1=0, 0.5, 1-0.9^n)", "exact", 0},
      {"n%2", "exact", 3},
      {"noisy-or(0.3)", "approximate", 1},
      {"if(n%2=0, 1-0.5^n1, 0.5^n1)", "approximate", 1},
      {"average", "no", 1},
      {"xor", "no", 1},
      {"n1=n0", "no", 1},
  };
  for (const auto& [aggregator, level, status] : cases) {
    const std::string name = aggregator;
    INFO(name);
    CHECK(run({"classify", name, "--json"}).json()["with_size_weights"] == level);
    CHECK(run({"synthesize", name, "--allow-size-weights"}).status == status);
  }
  CHECK(contains(run({"synthesize", "1/n"}).err, "--allow-size-weights"));
}

TEST_CASE("a size is written for the tools that have one, and refused for the others") {
  const auto written_in = [](const std::string& dialect) {
    return run({"synthesize", "1/(n+1)", "--allow-size-weights", "--dialect", dialect});
  };
  for (const std::string dialect : {"pracmln", "probcog"}) {
    CHECK(contains(written_in(dialect).out, "log(1.0/(domSize(person)+1.0))"));
  }
  for (const std::string dialect : {"alchemy", "forclift", "wfomc"}) {
    const Result result = written_in(dialect);
    CHECK(result.status == 2);
    CHECK(contains(result.err, "size(person)"));
  }
}
