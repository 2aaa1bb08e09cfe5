// Users keep certificates, so those in stored/ must verify in every release. Never rewrite one.
#include <set>

#include "proving.hpp"
#include "support/cases.hpp"

using namespace proving;

TEST_CASE("stored certificates of every rule and every kind of question still verify") {
  std::set<Rule> rules;
  std::set<Question::Kind> kinds;
  for (const auto& file : support::files_in("tests/proofs/stored", ".json")) {
    INFO(file.string());
    std::ostringstream text;
    text << std::ifstream(file).rdbuf();
    const Certificate certificate = proofs::read_certificate(text.str());
    CHECK(judgement(certificate) == "valid");
    kinds.insert(certificate.question.kind);
    for (const proofs::Step& step : certificate.steps) {
      rules.insert(step.rule);
    }
  }
  CHECK(rules.size() == proofs::rule_names.size());
  CHECK(kinds.size() == proofs::kind_names.size());
}
