// `projective` against grounding and against the criterion of Malhotra and Serafini.
#include <fmt/format.h>

#include <array>

#include "engine/counting/questions/projective.hpp"
#include "marginals/asking.hpp"
#include "oracle/random_formulas.hpp"
#include "oracle/world.hpp"
#include "proofs/proving.hpp"
#include "properties/comparison.hpp"
#include "reports/projectivity_report.hpp"

namespace projective_test {

using namespace oracle;

namespace {

/// A relation among three people is grounded only in a long run.
std::size_t most_grown_atoms() {
  return aggcheck::properties::model_count() > 200 ? 12 : 8;
}

struct Answered {
  int status = 0;
  nlohmann::json report;
  std::string certificate;
};

/// Every verdict that is not undecided must come with a certificate that the checker accepts.
Answered projectivity_of(const std::string& model, std::vector<std::string> flags = {}) {
  const support::Scratch scratch;
  flags.insert(flags.end(), {"--json", "--certificate", scratch.path("proof.json")});
  const support::Result result = support::run_on("projective", model, std::move(flags));
  INFO(model, result.out, result.err);
  REQUIRE(result.status != 2);
  Answered answered{result.status, result.json()};
  if (result.status != 3) {
    std::ostringstream text;
    text << std::ifstream(scratch.path("proof.json")).rdbuf();
    answered.certificate = text.str();
    CHECK(proving::judgement(answered.certificate) == "valid");
  }
  return answered;
}

/// The same with few steps, so that what is undecided is so quickly.
Answered quick_projectivity_of(const std::string& model) {
  const aggcheck::PosedQuestion posed = aggcheck::pose(
      {.kind = aggcheck::Question::Kind::projectivity, .source = {.name = "model", .text = model}});
  aggcheck::Budget budget;
  const aggcheck::Findings findings = aggcheck::decide_projectivity(posed, 150'000, budget);
  if (findings.verdict.outcome.proof) {
    INFO(model);
    CHECK(proving::judgement(certificate_of(findings.posed, findings.verdict, budget)) == "valid");
  }
  return {static_cast<int>(aggcheck::cli::status_of(findings.verdict.outcome.holds)),
          nlohmann::json::parse(aggcheck::reports::projectivity_report(findings, {.json = true}))};
}

/// The total weight of the worlds of the sizes `outer`, for each world of the sizes `inner` that
/// they extend. Impossible ones are left out.
std::map<std::vector<char>, Total> restricted_totals(const Trial& trial, const Tuple& inner,
                                                     World outer) {
  std::vector<Grounder> statements;
  statements.reserve(trial.model.statements.size());
  for (const Statement& statement : trial.model.statements) {
    statements.emplace_back(statement, trial.model.distinct);
  }
  const World old(trial.vocabulary, outer.naming(), inner);
  std::vector<const char*> kept;
  for (std::size_t predicate = 0; predicate < trial.vocabulary.predicates.size(); ++predicate) {
    for (const Tuple& arguments : old.arguments(predicate)) {
      kept.push_back(&outer.atom(predicate, arguments));
    }
  }
  Effort effort(1'000'000'000);
  std::map<std::vector<char>, Total> totals;
  Assignments(outer, {Role::parent}, false).all([&] {
    if (const std::optional<Weight> log_weight = weigh(statements, outer, effort)) {
      std::vector<char> values;
      std::ranges::transform(kept, std::back_inserter(values), [](const char* at) { return *at; });
      ++totals[values][*log_weight];
    }
    return true;
  });
  return totals;
}

/// Nothing if the larger worlds are too many.
std::optional<bool> survives_newcomer(const Trial& trial, const Tuple& sizes,
                                      std::size_t population) {
  Tuple larger = sizes;
  ++larger[population];
  const World grown(trial.vocabulary, naming_of(trial), larger);
  std::size_t atoms = 0;
  for (std::size_t predicate = 0; predicate < trial.vocabulary.predicates.size(); ++predicate) {
    atoms += grown.atoms(predicate).size();
  }
  if (atoms > most_grown_atoms()) {
    return std::nullopt;
  }
  const auto before = restricted_totals(trial, sizes, {trial.vocabulary, grown.naming(), sizes});
  const auto after = restricted_totals(trial, sizes, grown);
  return std::ranges::equal(before, after, [&](const auto& old, const auto& now) {
    return old.first == now.first &&
           same_value(old.second * after.begin()->second, now.second * before.begin()->second);
  });
}

Trial drawn_small_model(Random& random) {
  const auto shape = random.pick<std::vector<Tuple>>(
      {{{0}}, {{0}, {}}, {{0}, {0}}, {{0}, {0, 0}}, {{0}, {1}}, {{0}, {1}, {0, 1}}});
  Trial trial;
  trial.model.distinct = random.percent(15);
  Vocabulary& vocabulary = trial.vocabulary;
  vocabulary.populations = {{"person", 'x', {"Anna"}}};
  Palette palette{.terms = {{0, 0}}, .depth = random.between(0, 2), .first_bound = 1};
  if (!shape.back().empty() && shape.back().back() == 1) {
    vocabulary.populations.push_back({"course", 'c', {}});
    palette.terms.push_back({1, 0});
  }
  for (const Tuple& populations : shape) {
    palette.atoms.push_back(atom(vocabulary.predicates.size()));
    std::ranges::transform(populations, std::back_inserter(palette.atoms.back().terms), blank);
    vocabulary.predicates.push_back(
        {.name = "P" + std::to_string(vocabulary.predicates.size()), .populations = populations});
  }
  for (const Term extra : {Term{0, 1}, Term{0, 0, true}}) {
    if (random.percent(40)) {
      palette.terms.push_back(extra);
    }
  }
  for (int left = random.between(1, 2); left > 0; --left) {
    const Formula formula = random_formula(random, palette, random.between(1, 3));
    Statement statement{.formula = with_populations_shown(formula, vocabulary)};
    if (random.percent(70)) {
      statement.weight = random_weight(random);
    }
    trial.model.statements.push_back(std::move(statement));
  }
  return trial;
}

/// Returns how many sizes were grounded.
int compare_with_grounding(const Trial& trial, const Answered& answered) {
  const nlohmann::json& report = answered.report;
  const std::size_t populations = trial.vocabulary.populations.size();
  std::size_t sound_below = answered.status == 0 ? 100 : report.value("sizes_covered", 0U) + 1;
  if (answered.status == 1) {
    sound_below = report["proved_smallest"] ? report["smallest_size"].get<std::size_t>() : 0;
    Tuple sizes;
    for (const Population& population : trial.vocabulary.populations) {
      sizes.push_back(report["counterexample"]["sizes"][population.name]);
    }
    CHECK(survives_newcomer(trial, sizes, report["population"] == "person" ? 0 : 1) != true);
  }
  int compared = 0;
  for (Tuple sizes : std::vector<Tuple>{{1, 1}, {2, 1}, {3, 1}, {1, 2}, {2, 2}}) {
    const std::size_t individuals = sizes[0] + sizes[1] + populations - 2;
    const bool is_repeat = populations == 1 && sizes[1] > 1;
    sizes.resize(populations);
    for (std::size_t grown = 0; grown < populations && individuals < sound_below && !is_repeat;
         ++grown) {
      const std::optional<bool> survives = survives_newcomer(trial, sizes, grown);
      CHECK(survives != false);
      compared += survives ? 1 : 0;
    }
  }
  return compared;
}

}  // namespace

TEST_CASE("verdicts on projectivity agree with grounding") {
  std::array<int, 4> statuses{};
  int compared = 0;
  for (std::uint64_t seed = 0;
       seed < std::max<std::uint64_t>(60, aggcheck::properties::model_count() / 2); ++seed) {
    Random random(seed);
    const Trial trial = drawn_small_model(random);
    const Answered answered = quick_projectivity_of(source_text(trial));
    INFO(source_text(trial), answered.report.dump());
    compared += compare_with_grounding(trial, answered);
    ++statuses.at(static_cast<std::size_t>(answered.status));
  }
  CHECK(statuses[0] >= 10);
  CHECK(statuses[1] >= 10);
  CHECK(compared >= 40);
}

TEST_CASE("a model in two variables is projective iff all pairs of types weigh the same") {
  // The sums over R(x,y), for the values of A(x) and A(y).
  using Sums = std::array<int, 4>;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    Random random(seed);
    Sums sums = random.pick<Sums>({{4, 4, 4, 4}, {4, 2, 8, 4}, {6, 9, 4, 6}});
    if (random.percent(50)) {
      const std::size_t changed = random.below(sums.size());
      sums.at(changed) += random.between(1, 2);
    }
    std::string model = "0.3 A(x)\n0.7 A(x) ^ R(x,x)\n";
    for (std::size_t pair = 0; pair < sums.size(); ++pair) {
      const std::string types =
          fmt::format("x != y ^ {}A(x) ^ {}A(y)", pair / 2 ? "" : "!", pair % 2 ? "" : "!");
      const int related = random.between(1, sums.at(pair) - 1);
      model += fmt::format("log({}) {} ^ R(x,y)\nlog({}) {} ^ !R(x,y)\n", related, types,
                           sums.at(pair) - related, types);
    }
    const bool is_constant = sums[0] == sums[3] && sums[0] * sums[0] == sums[1] * sums[2];
    INFO(model);
    CHECK(projectivity_of(model).status == (is_constant ? 0 : 1));
  }
}

TEST_CASE("the smallest size is the one that a newcomer contradicts") {
  const auto smallest = [](const std::string& model) {
    return projectivity_of(model).report["smallest_size"];
  };
  CHECK(smallest("1.1 Smokes(x) ^ Friends(x,y) => Smokes(y)") == 2);
  CHECK(smallest("1 EXIST>=7 x A(x)") == 6);
  CHECK(smallest("EXIST<=4 x A(x).") == 4);
  CHECK(smallest("R(x,y) => R(y,x).\n1 R(x,y)").is_null());
  CHECK(smallest("level = {Low, High}\nGrade(student, level!)\n1 Grade(s,High)").is_null());
  CHECK(smallest("Boss(person, person!)") == 1);
  CHECK(smallest("1 A ^ B").is_null());
}

TEST_CASE("weights that depend on the size are those of the larger population too") {
  CHECK(projectivity_of("A(person)\n1/size(person) A(x)").status == 1);
  CHECK(projectivity_of("person = {Anna}\nB\n1/size(person) B").status == 1);
  CHECK(projectivity_of("A(person)\nB\n1/size(person) B ^ (A(x) v !A(x))").status == 0);
  CHECK(projectivity_of("A(person)\nB\nlog(size(person)-1) B").report["smallest_size"] == 1);
  const std::string two = "A(student)\nH(course)\nlog(size(course)-1) A(s)";
  CHECK(projectivity_of(two).report["population"] == "course");
  CHECK(projectivity_of(two, {"--population", "student"}).status == 0);
}

TEST_CASE("a certificate of projectivity must cover every population") {
  const std::string model = "Smart(student)\nHard(course)\n1 Smart(s)\n1 EXIST c Hard(c)";
  CHECK(projectivity_of(model).report["population"] == "course");
  proving::Certificate partial = aggcheck::proofs::read_certificate(
      projectivity_of(model, {"--population", "student"}).certificate);
  partial.question.population.clear();
  proving::check_judgement(partial, "claim");
  partial.question.population = "course";
  CHECK(proving::judgement(partial) != "valid");
  partial.question.population = "room";
  proving::check_judgement(partial, "claim");
}

TEST_CASE("projective refuses a net, and a population that cannot grow") {
  CHECK(support::ask("projective", "P(A(x)) = 1/2", {}).status == 2);
  const std::string model = "level = {Low, High}\nGrade(student, level!)";
  const support::Result fixed = support::run_on("projective", model, {"--population", "level"});
  CHECK(fixed.status == 2);
  CHECK(support::contains(fixed.err, "those that can are student"));
}

TEST_CASE("the principle holds in a projective model that has no closed form") {
  const std::string model =
      "R(x,y) => R(y,x).\n0.4 A(x)\n0.5 x != y ^ (R(x,y) <=> (A(x) <=> A(y)))";
  const support::Result result = support::ask("marginal-equivalence", model, {"--query", "R"});
  CHECK(result.status == 0);
  CHECK(support::contains(result.json()["reason"], "projective"));
  CHECK(
      support::ask("marginal-equivalence", model, {"--query", "R", "--frequency", "0.3"}).status ==
      1);
}

}  // namespace projective_test
