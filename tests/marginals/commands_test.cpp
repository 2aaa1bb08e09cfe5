#include <cmath>

#include "marginals/asking.hpp"
#include "support/cases.hpp"

using namespace support;

namespace {

std::string example(const std::string& name) {
  return project_path("examples/nets/" + name);
}

nlohmann::json principle(const std::string& text, const std::string& query) {
  return ask("marginal-equivalence", text, {"--query", query}).json();
}

double probability(const std::string& text, const std::string& query, const std::string& size) {
  return row_of(text, query, size)["probability"];
}

}  // namespace

TEST_CASE("every net gives its verdict and its marginals") {
  for (const auto& file : files_in("tests/cases/pbn", ".pbn")) {
    INFO(file.string());
    const std::string query = annotation(file, "query").at(0);
    CHECK(meets(run({"marginal-equivalence", file, "--query", query, "--json"}).json(),
                annotation(file, "expect").at(0)));
    const std::vector<std::string> words = annotation(file, "marginal");
    REQUIRE(!words.empty());
    for (std::size_t at = 0; at < words.size(); at += 2) {
      const Result result =
          run({"marginal", file, "--query", query, "--size", words[at], "--json"});
      CHECK(result.json()["rows"][0]["exact"] == words[at + 1]);
    }
  }
}

TEST_CASE("a net's report lists the rows that its marginal sums") {
  const auto rows =
      run({"marginal", example("unique-parents.pbn"), "--query", "Takes", "--size", "2", "--json"})
          .json()["atoms"][0]["parent_rows"];
  std::vector<std::string> conditionals;
  for (const auto& row : rows) {
    CHECK(row["probability"] == "1/4");
    conditionals.push_back(row["conditional"]);
  }
  CHECK(conditionals == std::vector<std::string>{"1", "0", "1/2", "1/2"});
}

TEST_CASE("the rows of a combining rule are gathered by count") {
  std::istringstream text(run({"marginal", example("disjunctive.pbn"), "--query", "Hard", "--size",
                               "student=2,course=1"})
                              .out);
  std::string words;
  for (std::string word; text >> word;) {
    words += word + " ";
  }
  CHECK(words.ends_with(
      "Smart(s) ^ Takes(s,Course1) !Smart(s) ^ Takes(s,Course1) P(counts) P(atom | counts) product "
      "0 0 1/4 1/4 1/16 "
      "0 1 1/4 0 0 "
      "0 2 1/16 0 0 "
      "1 0 1/4 1 1/4 "
      "1 1 1/8 1 1/8 "
      "2 0 1/16 1 1/16 "));
}

TEST_CASE("the disjunctive rule's default can be solved for up to two students") {
  const auto results = run({"marginal-equivalence", example("disjunctive-default.pbn"), "--query",
                            "Hard", "--solve", "d", "--size", "student=1..3", "--json"})
                           .json()["results"];
  CHECK(results[0]["solutions"][0]["exact"] == "1/2");
  CHECK(results[1]["solutions"][0]["exact"] == "1/4");
  CHECK(results[2]["solutions"].empty());
  CHECK(results[2]["verdict"] == "fails");
}

TEST_CASE("an equation that is not linear is solved to the printed digits") {
  const std::string net =
      "#param p\nP(A(x)) = p\nP(B | A(x)) = 1\nP(B | !A(x)) = 0\n#combine B noisy-and\n";
  const auto solve = [&](const std::string& frequency) {
    return ask("marginal-equivalence", net,
               {"--query", "B", "--solve", "p", "--size", "2", "--frequency", frequency})
        .json()["solutions"][0];
  };
  CHECK(solve("1/2")["value"].get<double>() == about(std::sqrt(0.5)));
  CHECK(solve("1/9")["exact"] == "1/3");
}

TEST_CASE("values that other tools have got wrong") {
  CHECK(probability("1 Heads(x)", "Heads", "5") == about(1 / (1 + std::exp(-1))));
  const std::string implication = "H(a)\nS(b)\nH(i) => S(o).";
  CHECK(row_of(implication, "H", "1")["exact"] == "1/3");
  CHECK(row_of(implication, "S", "1")["exact"] == "2/3");
  CHECK(row_of("0.7 B ^ A(x)", "B", "3", {"--partition"})["partition"]["value"].get<double>() ==
        about(8 + std::pow(1 + std::exp(0.7), 3)));
}

TEST_CASE("skipping light counts leaves the sum over all of them") {
  constexpr int n = 5000;
  for (const std::string weight : {"0.0002", "-0.00005", "0.0000001"}) {
    double log_odds = -n;
    for (int k = 0; k <= n; ++k) {
      const double term = std::lgamma(n + 1) - std::lgamma(k + 1) - std::lgamma(n - k + 1) -
                          n * std::log(2) + std::stod(weight) * k * k;
      log_odds = std::max(log_odds, term) + std::log1p(std::exp(-std::abs(log_odds - term)));
    }
    // This brings the probability near one half, where an error shows.
    const long offset = -std::lround(log_odds);
    const std::string model = weight + " A(x) ^ A(y) ^ B\n" + std::to_string(offset) + " B";
    const double expected = 1 / (1 + std::exp(-static_cast<double>(offset) - log_odds));
    CHECK(probability(model, "B", "5000") == doctest::Approx(expected).epsilon(1e-8));
  }
}

TEST_CASE("an indexed child is counted at sizes far beyond grounding") {
  const std::string model =
      "Smart(student)\nTakes(student, course)\nHard(course)\n"
      "Hard(c) <=> EXIST s (Takes(s,c) ^ Smart(s)).";
  CHECK(probability(model, "Hard", "student=5,course=100000") == about(1 - std::pow(0.75, 5)));
}

TEST_CASE("sizes without a value are reported") {
  CHECK(row_of("EXIST>=3 x A(x).", "A", "2")["note"] == "no world is possible");
  CHECK(ask("marginal", "1 F(x,y)", {"--query", "F", "--size", "1"}).status == 2);
  CHECK(ask("marginal", "1 F(x,y) ^ F(y,z) => F(x,z)", {"--query", "F", "--size", "1000"}).status ==
        3);
}

TEST_CASE("the principle for an MLN") {
  CHECK(principle("#param w\nw A(x) ^ C(x)", "A")["verdict"] == "holds");
  CHECK(principle("0.7 B ^ A(x)", "B")["counterexample"]["sizes"]["individual"] == 2);
  CHECK(principle("0.7 B ^ A(x)", "B")["limiting_value"]["exact"] == "1");
  CHECK(principle("B <=> EXIST>=150 x A(x).", "B")["counterexample"]["sizes"]["individual"] == 150);
  CHECK(principle("1 A(x) <=> A(y)", "A")["verdict"] == "undecided");
}

TEST_CASE("an average of averages keeps the principle") {
  CHECK(principle("A(s)\nT(s,c)\nH(c)\nB\nP(A(s)) = 0.3\nP(T(s,c) | A(s)) = 0.9\n"
                  "P(T(s,c) | !A(s)) = 0.2\nP(H(c) | T(s,c)) = 0.6\nP(H(c) | !T(s,c)) = 0.1\n"
                  "P(B | H(c)) = 1\nP(B | !H(c)) = 0.5\n#combine H average\n#combine B average",
                  "B")["verdict"] == "holds");
}

TEST_CASE("a faulty net is refused with its cause") {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"P(A | B) = 1\nP(A | !B) = 0\nP(B | A) = 1\nP(B | !A) = 0", "cycle: A -> B -> A"},
      {"P(B) = 1/2\nP(A | B) = 1", "add the row for !B"},
      {"A(g!)\nP(A(X)) = 0.5\nP(A(Y)) = 0.3\nP(A(Z)) = 0.3", "not to one"},
      {"P(B(x)) = 1/2\nP(A | B(x)) = 1\nP(A | !B(x)) = 0", "needs a combining rule"},
      {"P(A) = 1.5", "is not a probability"}};
  for (const auto& fault : faults) {
    const Result result = ask("marginal", fault.first, {"--query", "A", "--size", "1"});
    CHECK(result.status == 2);
    CHECK_MESSAGE(contains(result.err, fault.second), result.err);
  }
}

TEST_CASE("a range goes to CSV and to a picture") {
  const Scratch scratch;
  const Result result = run({"marginal", example("disjunctive.pbn"), "--query", "Hard", "--size",
                             "student=1..2", "--csv", "--plot", scratch.path("plot.svg")});
  CHECK(contains(result.out, "\n1,1,0.375,3/8,,,Hard(Course1)\n2,1,0.5,1/2,"));
  std::ostringstream picture;
  picture << std::ifstream(scratch.path("plot.svg")).rdbuf();
  CHECK(contains(picture.str(), "M64.0 211.5L616.0 174.0"));
  CHECK(contains(picture.str(), "class level: 0.5"));
}

TEST_CASE("a score is the sum of its atoms' log-probabilities") {
  const Scratch scratch;
  const std::string database = scratch.file("world.db", "B\nA(Anna)\n!A(Bob)\n");
  const auto report = ask("score", "0.7 B ^ A(x)", {"--db", database}).json();
  const double e = std::exp(0.7);
  const double total = 4 + (1 + e) * (1 + e);
  const double a = (2 + e * (1 + e)) / total;
  CHECK(report["frequencies"]["A"] == 0.5);
  CHECK(report["mll"].get<double>() == about(std::log((1 - 4 / total) * a * (1 - a))));
  CHECK(report["cll"].get<double>() == about(std::log(e * e / std::pow(1 + e, 3))));

  const std::string net = "P(A(x)) = 1/2\nP(B | A(x)) = 1\nP(B | !A(x)) = 0\n#combine B average";
  const auto of_net = ask("score", net, {"--db", database}).json();
  CHECK(of_net["mll"].get<double>() == about(std::log(1.0 / 8)));
  CHECK(of_net["cll"].get<double>() == about(std::log(1.0 / 3 / 2)));
}

TEST_CASE("a solution is a value at which the model is defined, and never a pole") {
  const auto solutions = [](const std::string& model, const std::string& frequency) {
    const Result result =
        ask("marginal-equivalence", model,
            {"--query", "A", "--solve", "w", "--size", "1", "--frequency", frequency});
    const nlohmann::json report = result.json();
    std::vector<std::string> found;
    for (const nlohmann::json& solution : report["solutions"]) {
      found.push_back(solution.value("exact", solution.value("decimal", "")));
    }
    return found;
  };
  using Found = std::vector<std::string>;
  CHECK(solutions("#param w\nlog(w) A(x)\n", "0.25") == Found{"1/3"});
  CHECK(solutions("#param w\nlog(w) A(x)\n", "0.99") == Found{"99"});
  CHECK(solutions("#param w\nlog(1-w) A(x)\n", "0.25") == Found{"2/3"});
  CHECK(solutions("#param w in (0,inf)\nlog(w) A(x) ^ B\n", "0.5") == Found{"1"});
  CHECK(solutions("#param w in (-1,2)\nw A(x) ^ B\n", "0.5") == Found{"0"});
  CHECK(solutions("#param w\n1/(w*w-2) A(x)\n", "0.5").empty());
  CHECK(solutions("#param w in [0,1]\nlog(w) A(x)\n", "0").empty());
  CHECK(solutions("#param w\nw A(x)\nlog(w) C(x)\n", "0.3").empty());
}

TEST_CASE("a sum without weights is as precise as any other") {
  CHECK(row_of("1 B ^ EXIST>=150 x A(x)\n", "B", "120")["probability"].get<double>() == about(0.5));
  CHECK(row_of("EXIST<=150 x A(x).\n", "A", "140")["probability"].get<double>() == about(0.5));
}

TEST_CASE("a functional predicate is scored as one variable, whatever its domain and mark") {
  const auto check_scores = [](const std::string& model, const std::string& facts, double wanted) {
    const Scratch scratch;
    const nlohmann::json report = ask("score", model, {"--db", scratch.file("a.db", facts)}).json();
    INFO(model, facts);
    CHECK(report["mll"].get<double>() == about(wanted));
    CHECK(report["cll"].get<double>() == about(wanted));
  };
  const double e = std::exp(1);
  const std::string both = "G(Al,H)\nG(Bo,L)\n";
  const std::string partial = "G(s,g?)\n1 G(x,H)\n";
  check_scores("G(s,g!)\n1 G(x,H)\n", both, 1 - 2 * std::log(e + 1));
  check_scores("g = {H,L}\n" + partial, both, 1 - 2 * std::log(e + 2));
  check_scores("g = {H,L}\n" + partial, both + "s = {Cy}\n", 1 - 3 * std::log(e + 2));
  check_scores(partial, both + "s = {Cy}\n", 1 - 3 * std::log(e + 2));
  check_scores("M(p,p?)\n1 M(x,x)\n", "M(Al,Al)\np = {Bo}\n", 1 - 2 * std::log(e + 2));
}

TEST_CASE("a frequency or a rule is for all individuals") {
  const std::string net = "P(F(x,y)) = 1/3\n";
  CHECK(ask("marginal-equivalence", net + "#frequency F(x,y) 1/3\n", {"--query", "F"}).status == 0);
  CHECK(ask("marginal-equivalence", net + "#frequency F(x,x) 1/3\n", {"--query", "F"}).status == 2);
  CHECK(ask("marginal-equivalence", net + "#frequency F(Al,y) 1/3\n", {"--query", "F"}).status ==
        2);
  CHECK(ask("marginal-equivalence", net + "#combine F(Al,y) average\n", {"--query", "F"}).status ==
        2);
}

TEST_CASE("a model without a world is not compared with a frequency") {
  const Result result = ask("marginal-equivalence", "1 A(x)\nC(x).\n!C(x).\n",
                            {"--query", "A", "--frequency", "0.5"});
  CHECK(result.status == 3);
  CHECK(contains(result.out, "no world is possible"));
}

TEST_CASE("a failure is called the first only if all smaller sizes are settled") {
  for (const int bound : {3, 100, 150}) {
    const std::string model = "1 B ^ EXIST>=" + std::to_string(bound) + " x A(x)\n";
    const nlohmann::json report = ask("marginal-equivalence", model, {"--query", "B"}).json();
    const int size = report["counterexample"]["sizes"]["individual"];
    CHECK(size >= bound);
    CHECK(report["proved_first"] == (size == bound));
  }
}
