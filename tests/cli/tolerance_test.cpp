// `check --tolerance`, and the distortion in the report of a failed check.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <cmath>

#include "support/program.hpp"

using namespace support;

namespace {

Result tolerated(const std::string& model, const std::string& limit, const std::string& sizes,
                 std::vector<std::string> flags = {"--json"}) {
  flags.insert(flags.end(), {"--tolerance", limit});
  if (!sizes.empty()) {
    flags.insert(flags.end(), {"--size", sizes});
  }
  return run_on("check", model, flags);
}

void check_pinned(const nlohmann::json& bounds, double truth) {
  CHECK(bounds["lower"] <= truth * (1 + 1e-12));
  CHECK(bounds["upper"] >= truth * (1 - 1e-12));
  CHECK(bounds["lower"] >= truth * (1 - 1e-6));
  CHECK(bounds["upper"] <= truth * (1 + 1e-6));
}

/// N0 is the input, and each other node has the two before it for parents. The rows of `faulty`
/// add up to 1.2 where both are true. The formulas go from the last node to the first if
/// `reversed`.
std::string rounded_chain(int nodes, int faulty, bool reversed = false) {
  std::string children;
  std::string tables;
  for (int node = 1; node < nodes; ++node) {
    children += fmt::format("#child N{}\n", node);
    std::string table;
    for (int row = 0; row < (node == 1 ? 2 : 4); ++row) {
      const double chance = (5 + (37 * node + 53 * row) % 90) / 100.0;
      const double total = node == faulty && row == 3 ? 1.2 : 1;
      std::string where = fmt::format("{}N{}", row % 2 == 1 ? "" : "!", node - 1);
      where += node == 1 ? "" : fmt::format(" ^ {}N{}", row >= 2 ? "" : "!", node - 2);
      table += fmt::format("{0:.6f} {2} ^ N{3}\n{1:.6f} {2} ^ !N{3}\n", std::log(chance),
                           std::log(total - chance), where, node);
    }
    tables.insert(reversed ? 0 : tables.size(), table);
  }
  return children + tables;
}

const std::string rounded_smokers =
    "#child Cancer\nSmokes(person)\nCancer(person)\n1.5 Smokes(x) => Cancer(x)\n0.491734 "
    "Smokes(x)\n";
const double per_smoker = 0.491734 + std::log((1 + std::exp(1.5)) / (2 * std::exp(1.5)));

}  // namespace

TEST_CASE("a tolerance is met or missed by the greatest distortion over the sizes") {
  const Result within = tolerated(rounded_smokers, "0.001", "1..1000");
  CHECK(within.status == 0);
  CHECK(within.json()["verdict"] == "within-tolerance");
  CHECK(within.json()["distortion"]["upper"] == doctest::Approx(1000 * per_smoker).scale(0));
  const Result beyond = tolerated(rounded_smokers, "0.001", "1000000");
  CHECK(beyond.status == 1);
  CHECK(beyond.json()["verdict"] == "not-dependent");
  CHECK(beyond.json()["distortion"]["lower"] == doctest::Approx(1e6 * per_smoker).scale(0));
  CHECK(contains(tolerated(rounded_smokers, "0.001", "1..1000", {}).out,
                 "up to 1,000 persons, no probability of the rest of the model changes by more "
                 "than 0.0098%"));
  CHECK(run_on("check", rounded_smokers).status == 1);
}

TEST_CASE("the greatest distortion need not be at the greatest size, nor at a corner") {
  const auto fading = tolerated("A(person)\nB\n1/size(person) EXIST x A(x)\n", "2", "2..9").json();
  check_pinned(fading["distortion"], 0.5);
  CHECK(fading["worst_sizes"]["person"] == 2);
  check_pinned(tolerated("B\n1e-12 A(x) ^ !A(y)\n", "1", "1000000").json()["distortion"], 0.25);
  // g = 2^n1 + 2^n0 is least in the middle.
  check_pinned(tolerated("log(2) B <=> A(x)\n", "1", "1000").json()["distortion"],
               499 * std::log(2));
}

TEST_CASE("indices multiply and parts add") {
  const std::string model =
      "#child Hard, B\nTakes(student, course)\nHard(course)\n0.01 Takes(s,c) ^ Hard(c)\n1 B ^ C\n";
  check_pinned(tolerated(model, "9", "student=30,course=7").json()["distortion"],
               7 * std::log((1 + std::exp(0.3)) / 2) + std::log((1 + std::exp(1)) / 2));
}

TEST_CASE("an exact model stays dependent, and a late fault spares the sizes before it") {
  const auto exact = tolerated("B <=> EXIST x A(x).\n", "0", "1..5").json();
  CHECK(exact["verdict"] == "dependent");
  CHECK(exact["distortion"]["upper"] == 0);
  CHECK(tolerated("1 B ^ EXIST>=5 x A(x)\n", "0", "1..4").json()["verdict"] == "within-tolerance");
  CHECK(tolerated("1 B ^ EXIST>=5 x A(x)\n", "0", "1..5").status == 1);
}

TEST_CASE("no tolerance covers an impossible world, unless the base forbids it") {
  const auto json = tolerated("B <=> A(x).\n", "1000", "2").json();
  CHECK(json["verdict"] == "not-dependent");
  CHECK(json["distortion"]["infinite"] == true);
  CHECK(json["distortion"]["upper"].is_null());
  CHECK(tolerated("A(x) => A(y).\n#addition\nB <=> A(x).\n1e-9 B\n", "0.001", "2").status == 0);
  // No world has three individuals, whatever the unrelated addition does.
  const std::string small =
      "C(person)\nA(person)\nEXIST<=2 x C(x) v !C(x).\n#addition\n1 B ^ A(x)\n";
  CHECK(tolerated(small, "0.001", "2").status == 1);
  CHECK(tolerated(small, "0.001", "3").status == 0);
}

TEST_CASE("between the bounds, and at the very limit, the answer is undecided") {
  const Result open = tolerated("#child S\n1e-7 F(x,y) ^ S(x) => S(y)\n", "0.0005", "100");
  CHECK(open.status == 3);
  CHECK(open.json()["distortion"]["lower"] > 0.0002);
  CHECK(open.json()["distortion"]["upper"] < 0.0011);
  CHECK(tolerated("log(2) B ^ A(x)\n", "log(3/2)", "1").status == 3);
}

TEST_CASE("a net with rounded weights is within tolerance, and a typo in it is found") {
  CHECK(tolerated(rounded_chain(14, 0), "0.0001", "").status == 0);
  for (const bool reversed : {false, true}) {
    const auto json = tolerated(rounded_chain(14, 4, reversed), "0.0001", "").json();
    CHECK(json["verdict"] == "not-dependent");
    CHECK(json["contributes_most"]["children"] == nlohmann::json{"N4"});
    CHECK(json["contributes_most"]["row"]["atoms"] == nlohmann::json{{"N2", true}, {"N3", true}});
  }
}

TEST_CASE("errors that cancel across children are not added up") {
  const std::string model = "#child B, C\n1 A ^ B\n1 B ^ C\n-0.620115 B\n-0.620115 A\n";
  CHECK(tolerated(model, "0.00001", "").status == 0);
}

TEST_CASE("a rounded encoding matches its specification within the tolerance") {
  const auto model = [](const std::string& stays) {
    return "#child B\n#hidden N\n#spec P(B) = noisy-or(0.7) of A(x)\nN(x) => A(x).\n"
           "-1.203973 A(x) ^ N(x)\n" +
           stays + " A(x) ^ !N(x)\nB <=> EXIST x N(x).\n";
  };
  const Result near = tolerated(model("-0.356675"), "0.001", "1..100");
  CHECK(near.status == 0);
  CHECK(near.json()["matches_spec"] == "within-tolerance");
  CHECK(near.json()["match_error"] == doctest::Approx(100 * (1.203973 + std::log(0.3))).scale(0));
  const Result far = tolerated(model("-0.356975"), "0.1", "1..100");
  CHECK(far.status == 1);
  CHECK(far.json()["verdict"] == "within-tolerance");
  CHECK(far.json()["matches_spec"] == "no");
}

TEST_CASE("a tolerance needs a number, sizes, and values for the parameters") {
  const std::string model = "#param w\nw B ^ A(x)\n";
  CHECK(contains(tolerated(model, "0.1", "3").err, "--set w="));
  CHECK(tolerated(model, "0.1", "3", {"--set", "w=0.01"}).status == 0);
  CHECK(tolerated("#param w\nw B\nA(person)\n", "0.1", "3").json()["verdict"] == "dependent");
  for (const char* limit : {"-1", "much", "", "1%"}) {
    CHECK(tolerated(rounded_smokers, limit, "3").status == 2);
  }
  CHECK(contains(tolerated(rounded_smokers, "0.1", "").err, "--size is required"));
  CHECK(run_on("check", rounded_smokers, {"--size", "3"}).status == 2);
  CHECK(tolerated(rounded_smokers, "0.1", "3", {"--certificate", "-"}).status == 2);
  CHECK(tolerated("1 B ^ A(Anna) ^ A(Bob)\n", "0.1", "1").status == 2);
  CHECK(tolerated("1 B ^ A(Anna) ^ A(Bob)\n", "1", "1..2").status == 0);
}

TEST_CASE("several files share a tolerance") {
  const Result result =
      run({"check", project_path("examples/leaky-or-rounded.mln"), project_path("examples/or.mln"),
           project_path("examples/logistic-broken.mln"), "--tolerance", "1e-6", "--size", "1..9"});
  CHECK(result.status == 1);
  CHECK(contains(result.out, "rounded.mln: within tolerance: up to 9 persons"));
  CHECK(contains(result.out, "or.mln: no side effect, so dependent\n"));
  CHECK(contains(result.out, "broken.mln: side effect: with 9 persons"));
}

TEST_CASE("a failed check gives the distortion, the row at fault and the base's marginals") {
  const auto indexed = run({"check", project_path("examples/courses-broken.mln"), "--json"}).json();
  check_pinned(indexed["distortions"][1], 10 * std::log(2 / (1 + std::exp(-12))));

  const Result typo = run({"check", project_path("tests/cases/faults/table-typo.mln")});
  CHECK(contains(typo.out, "table-typo.mln:19) contributes most"));
  CHECK(contains(typo.out, "The row at fault is [!C0, !C1]: its factor is 1.01 times"));

  const auto based =
      run_on("check", "log(3) A(x)\n#child C\n#addition\nlog(3) A(x) ^ C(x)\n", {"--json"});
  CHECK(based.json()["base_marginals"][0]["before"] == doctest::Approx(0.75));
  CHECK(based.json()["base_marginals"][0]["after"] == doctest::Approx(12.0 / 14));
}

TEST_CASE("two nearly equal weights are given as their ratio") {
  CHECK(contains(run({"check", project_path("examples/leaky-or-rounded.mln")}).out,
                 "the first is 1 - 3.59e-8 times the second."));
}

TEST_CASE("a bound on the change is the least round number that holds") {
  const Result half = run_on("check", "log(2) B ^ A(x)\n");
  CHECK_MESSAGE(contains(half.out, " 50% "), half.out);
  CHECK_MESSAGE(contains(half.out, "a factor of 513 "), half.out);
  CHECK(contains(run_on("check", "#child B\nlog(19) B ^ A\n").out, "a factor of 10."));
}

TEST_CASE("a failed check has a distortion even where no piece has a closed form") {
  const Result result =
      run_on("check",
             "#child D, F\nkind = {K0, K1, K2}\nK(person, kind!)\nA(person)\n#addition\n"
             "-1.45 (A(Ann) <=> K(x,K2)) ^ D\n-1.44 (K(Ann,K0) v D) ^ F(x)\n"
             "0.1 F(Ann)\n0.78 (A(y) v F(x)) ^ F(x)\n0.3 (A(y) v F(x)) ^ !D\n",
             {"--json"});
  const nlohmann::json first = result.json()["distortions"].at(0);
  CHECK(first["lower"].get<double>() > 0);
  CHECK(first["upper"].get<double>() < 1.001 * first["lower"].get<double>());
}

TEST_CASE("a failed check names --tolerance only for a small distortion") {
  CHECK(contains(run_on("check", rounded_smokers).out, "try --tolerance 0.001 --size 1..100"));
  CHECK(!contains(run_on("check", "log(2) B ^ A(x)\n").out, "--tolerance"));
}

TEST_CASE("a small population is grounded beside a large one") {
  const std::string model =
      "#child O, G\nV(person, town)\n0.3 O(u) ^ EXIST x V(x,u)\n-0.2 O(u) ^ G\n0.1 G ^ V(x,u)\n";
  const nlohmann::json bounds = tolerated(model, "10", "person=20,town=2").json()["distortion"];
  CHECK(bounds["upper"].get<double>() < 1.001 * bounds["lower"].get<double>());
}
