// Certificates for weights that depend on the size, and forged ones that miss by one size.
#include "engine/verdicts/deciding/strategy.hpp"
#include "proving.hpp"

using namespace proving;

namespace {

/// The true proof for one model, handed in for another whose verdict differs.
Certificate moved_to(const std::string& proved, const std::string& other) {
  Certificate certificate = certificate_for(addition("A(person)\n" + proved));
  certificate.question.source.text = "A(person)\n" + other;
  certificate.claim.saturation.reset();
  certificate.conclusions.resize(1);
  certificate.steps.resize(1);
  REQUIRE(certificate_for(certificate.question).claim.verdict != certificate.claim.verdict);
  return certificate;
}

/// Dependent from size 2 on. At size 1 neither value of B is possible beside a true A.
const std::string fails_at_one =
    "A(person)\nlog(size(person)-1) B ^ EXIST x A(x)\nlog(size(person)-1) !B ^ EXIST x A(x)\n"
    "log(size(person)-1) !(EXIST x A(x))\n";

}  // namespace

TEST_CASE("a proof for the large sizes does not cover the small ones") {
  const PosedQuestion posed = pose(addition(fails_at_one));
  Budget budget;
  const Outcome large = decide(posed.problem, budget);
  REQUIRE(large.holds == Answer::yes);
  CHECK(certificate_for(posed.question).claim.verdict == "not-dependent");
  const auto forged = [&](Step proof) {
    return certificate_of(posed, {.outcome = {.holds = Answer::yes, .proof = proof}}, budget);
  };
  check_judgement(forged(*large.proof), "step 0: expected a proof by small and large sizes");
  Step by_size{.rule = Rule::sizes, .problem = posed.problem, .premises = {*large.proof}};
  check_judgement(forged(by_size), "step 0: expected 2 premises");
  by_size.premises.push_back(*large.proof);
  check_judgement(forged(by_size), "step 1: ");
  by_size.premises.pop_back();
  by_size.closed = {{0, 1}};
  check_judgement(forged(by_size), "step 0: expected all the sizes");
}

TEST_CASE("a failure is at one of the question's small sizes, or at a large one") {
  Certificate certificate = certificate_for(addition(fails_at_one));
  check_judgement(certificate, "valid");
  REQUIRE(certificate.steps[0].rule == Rule::sizes);
  certificate.steps[0].closed = {{0, 2}};
  check_judgement(certificate, "step 0: expected one of the question's small sizes");
  certificate.steps[0].closed.clear();
  check_judgement(certificate, "step 1: ");
}

TEST_CASE("a witness has the weights of its own size") {
  Certificate certificate = certificate_for(addition("A(person)\n(size(person)-1) B ^ A(x)\n"));
  check_judgement(certificate, "valid");
  certificate.steps[0].worlds = {{{0, 1, 0}, "2"}, {{0, 0, 1}, "1+exp(size(person)-1)"}};
  check_judgement(certificate, "step 0: expected g = 2");
  certificate.steps[0].worlds[1].g = "2";
  check_judgement(certificate, "step 0: expected values of g that are proved to differ");
}

TEST_CASE("a size is tied to the counts and the named members") {
  const std::string rest = " B ^ (A(x) v !A(x)) ^ EXIST y A(y)\n1 B ^ !(EXIST y A(y))\n";
  Certificate certificate = certificate_for(addition("A(person)\n1/size(person)" + rest));
  check_judgement(certificate, "valid");
  for (const std::string named : {"", "1 A(Ann)\n-1 A(Ann)\n"}) {
    const std::string lines = rest + named;
    CHECK(certificate_for(addition("A(person)\n1/size(person)" + lines)).claim.verdict ==
          "dependent");
    // The product form is the true one, so only the identity stands in the way.
    certificate = certificate_for(addition("A(person)\n1/(size(person)+1)" + lines));
    REQUIRE(certificate.steps[0].rule == Rule::witness);
    certificate.claim.verdict = "dependent";
    certificate.claim.saturation.reset();
    certificate.conclusions.resize(1);
    certificate.steps.resize(1);
    certificate.steps[0].rule = Rule::cells;
    check_judgement(certificate, "step 0: expected one value of g");
  }
  check_judgement(moved_to("1/size(person)" + rest, "2/size(person)" + rest), "step 0: ");
}

TEST_CASE("log-odds that are a function of n once the size is tied are not unsaturated") {
  Certificate certificate = certificate_for(
      addition("A(person)\n1/size(person) B ^ A(x) ^ (A(y) v !A(y))\n-1 B ^ A(x)\n"));
  REQUIRE(certificate.claim.saturation == std::optional(std::optional<std::uint64_t>(0)));
  certificate.claim.saturation.emplace();
  certificate.steps.back().rule = Rule::interior;
  check_judgement(certificate, "step 1: expected log-odds that change with the split");
}
