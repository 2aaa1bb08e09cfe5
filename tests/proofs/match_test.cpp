// Certificates about a specification: what they state, and forged proofs of false claims.
#include "proofs/format/statement.hpp"
#include "proving.hpp"

using namespace proving;

namespace {

/// The model's real proof of its verdict, with another claim about the match. The premises of the
/// steps count from the first of them.
Certificate forged_match(const std::string& model, const std::string& claimed,
                         std::vector<proofs::Step> steps) {
  Certificate certificate = certificate_for(addition(model));
  REQUIRE(certificate.claim.matches_spec != claimed);
  if (!certificate.claim.matches_spec) {
    certificate.conclusions.push_back(certificate.steps.size());
  }
  const std::size_t first = certificate.conclusions.back();
  certificate.claim.matches_spec = claimed;
  certificate.steps.resize(first);
  for (proofs::Step& step : steps) {
    for (std::size_t& premise : step.premises) {
      premise += first;
    }
    certificate.steps.push_back(std::move(step));
  }
  return certificate;
}

void check_refused(const Certificate& certificate, const std::string& reason) {
  const std::string found = judgement(certificate);
  CHECK_MESSAGE(found.find(reason) != std::string::npos, found);
}

proofs::Step nodes_step(std::vector<Part> blocks, std::vector<std::size_t> premises) {
  return {.rule = Rule::nodes, .premises = std::move(premises), .parts = std::move(blocks)};
}

proofs::Step mismatch_step(std::vector<Part> blocks, std::vector<std::string> axes,
                           proofs::Point counts) {
  return {.rule = Rule::mismatch,
          .parts = std::move(blocks),
          .axes = std::move(axes),
          .counts = std::move(counts)};
}

const proofs::Step identity_step{.rule = Rule::identity};

/// A is predicate 0, and B is predicate 1.
const std::string copy_of_a = "A\nB\n#spec P(B | A) = 1\n#spec P(B | !A) = 0\n";

}  // namespace

TEST_CASE("an identity must hold, with a positive sum and a denominator that is never zero") {
  const auto forged = [](const std::string& model, const std::vector<std::size_t>& factors,
                         const proofs::Step& leaf = identity_step) {
    return forged_match(model, "yes", {nodes_step({{factors, {1}}}, {1}), leaf});
  };
  check_refused(forged(copy_of_a + "9 B <=> A", {0}), "equal probabilities");
  check_refused(forged(copy_of_a + "B <=> A.\nB.", {0, 1}), "possible on both sides");
  check_refused(
      forged(copy_of_a + "B <=> A.\nB.", {0, 1}, {.rule = Rule::identity, .ignored = {1}}),
      "ascending given factors");
  check_refused(forged(copy_of_a + "B <=> A.\nB.", {0}), "factor 1 in exactly one block");
  const std::string unary = "A(person)\nB\nB <=> EXIST x A(x).\n#spec P(B) = ";
  check_refused(forged(unary + "if(n1 = 0, 0, (n1^2 - 10^12)/(n1^2 - 10^12)) of A(x)", {0}),
                "a denominator that is never zero");
  check_refused(forged(unary + "xor of A(x)", {0}), "a probability with a closed form");
}

TEST_CASE("blocks cover the children, share nothing hidden, and leave their parents alone") {
  const std::string coins = "A\nB\n#spec P(A) = 1/2\n#spec P(B) = 1/2\n";
  const auto forged = [&](const std::string& model, std::vector<Part> blocks) {
    return forged_match(model, "yes",
                        {nodes_step(std::move(blocks), {1, 2}), identity_step, identity_step});
  };
  const std::string shared = coins + "#hidden H\nA <=> H.\nB <=> H.";
  check_refused(forged(shared, {{{0}, {0, 2}}, {{1}, {1, 2}}}), "each in one block");
  check_refused(forged(shared, {{{0}, {0, 2}}, {{1}, {1}}}), "'H' in one block alone");
  check_refused(forged_match("A\nB\n#spec P(A) = 1/2\n#spec P(B) = 1/3\n", "yes",
                             {nodes_step({{{}, {0}}}, {1}), identity_step}),
                "a block with 'B'");
  // Both identities hold, but the sum over B depends on A.
  const std::string distorted =
      "A\nB\n#spec P(A) = 1/2\n#spec P(B | A) = 3/4\n#spec P(B | !A) = 1/2\nlog(3) A ^ B";
  check_refused(forged(distorted, {{{}, {0}}, {{0}, {1}}}), "expected 3 premises");
  // The formula over the input is left out of the identity, but not of the sum.
  check_refused(forged_match(copy_of_a + "B <=> A.\nA.", "yes",
                             {nodes_step({{{0, 1}, {1}}}, {1}), identity_step}),
                "expected 2 premises");
}

TEST_CASE("an index is carried by every hidden predicate, and is one variable of each law") {
  const auto forged = [](const std::string& model, Part block,
                         std::vector<std::optional<std::size_t>> chosen) {
    return forged_match(model, "yes",
                        {nodes_step({std::move(block)}, {1}),
                         {.rule = Rule::instances, .premises = {2}, .chosen = std::move(chosen)},
                         identity_step});
  };
  const std::string one_coin = "B(d)\nH\n#hidden H\n#spec P(B(x)) = 1/2\nB(x) <=> H.";
  check_refused(forged(one_coin, {{0}, {0, 1}}, {0, 0, 0, 0}), "all atoms of 'H'");
  // With the counted variable fixed in its place, the average would be a copy of A.
  const std::string copies = "A(d)\nB(d)\n#spec P(B(x)) = average of A(y)\nB(x) <=> A(x).";
  check_refused(forged(copies, {{0}, {1}}, {0, 0, 0, 1, 1}), "one variable of the child");
  check_refused(forged_match(copies, "yes", {nodes_step({{{0}, {1}}}, {1}), identity_step}),
                "index cannot be fixed");
}

TEST_CASE("a mismatch is a world that is allowed and can arise, with different probabilities") {
  const auto forged = [](const std::string& model, const proofs::Step& step) {
    return forged_match(model, "no", {step});
  };
  check_refused(forged(copy_of_a + "B <=> A.", mismatch_step({{{0}, {1}}}, {"B", "A"}, {1, 1})),
                "probabilities that are proved to differ");
  const std::string on_base = copy_of_a + "A.\n#addition\nB.";
  check_refused(forged(on_base, mismatch_step({{{1}, {1}}}, {"B", "A"}, {1, 0})),
                "every given factor in the last block");
  check_refused(forged(on_base, mismatch_step({{{0, 1}, {1}}}, {"A", "B"}, {0, 1})),
                "a world that satisfies the given formulas");
  // By itself A is a fair coin; it is B's formula that makes it certain.
  proofs::Step alone = mismatch_step({{{0}, {1}}, {{}, {0}}}, {"A"}, {1});
  alone.ignored = {0};
  check_refused(forged(copy_of_a + "#spec P(A) = 1\nA ^ B.", alone), "mentions no other child");
  // B is wrong where A is false, but A never is.
  check_refused(forged(copy_of_a + "#spec P(A) = 1\nA.\nB.",
                       mismatch_step({{{0}, {0}}, {{1}, {1}}}, {"B", "A"}, {1, 0})),
                "other children can have any value");
}

TEST_CASE("two models differ only as a whole") {
  Certificate certificate = certificate_for(comparison(
      Question::Kind::conditional, "#child B\n#hidden H\nB <=> H.", "#hidden H\nB <=> H.\n1 H"));
  REQUIRE(judgement(certificate) == "valid");
  certificate.steps[0].parts.insert(certificate.steps[0].parts.begin(), Part());
  check_refused(certificate, "one block, for two models");
}

TEST_CASE("the statement says whether a match is claimed") {
  const auto stated = [](const Certificate& certificate) {
    const proofs::ProvedStatement statement =
        proofs::statement_of(certificate.claim, pose(certificate.question), Answer::yes);
    std::string text = statement.headline;
    for (const proofs::Qualifier& qualifier : statement.qualifiers) {
      text += qualifier.label == "spec" ? "; " + qualifier.text : "";
    }
    return text;
  };
  Certificate certificate = certificate_for(addition(copy_of_a + "B <=> A."));
  CHECK(stated(certificate) ==
        "dependent, matches its specification; 1 node, in the model's #spec lines");
  certificate.claim.matches_spec = "no";
  check_refused(certificate, "a proof that the conditionals differ");
  certificate.claim.matches_spec.reset();
  CHECK(
      stated(certificate) ==
      "dependent; 1 node, in the model's #spec lines; whether the model matches it is not claimed");
  certificate = certificate_for(addition("B <=> EXIST x A(x)."));
  certificate.claim.matches_spec = "yes";
  check_refused(certificate, "a specification, for a claim about one");
}
