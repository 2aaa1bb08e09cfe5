#include <fmt/format.h>

#include <algorithm>

#include "proving.hpp"

using namespace proving;
using Kind = Question::Kind;

namespace {

Certificate check_proved(const Question& question, const std::string& verdict) {
  INFO(question.source.text);
  Certificate certificate = certificate_for(question);
  CHECK(certificate.claim.verdict == verdict);
  CHECK(judgement(certificate) == "valid");
  return certificate;
}

bool uses(const Certificate& certificate, Rule rule) {
  return std::ranges::count(certificate.steps, rule, &proofs::Step::rule) > 0;
}

std::string witnesses(int count) {
  std::vector<std::string> variables;
  std::vector<std::string> conjuncts;
  for (int next = 0; next < count; ++next) {
    variables.push_back(fmt::format("x{}", next));
    conjuncts.push_back(fmt::format("A(x{})", next));
    for (int earlier = 0; earlier < next; ++earlier) {
      conjuncts.push_back(fmt::format("x{} != x{}", earlier, next));
    }
  }
  return fmt::format("(EXIST {} ({}))", fmt::join(variables, ","), fmt::join(conjuncts, " ^ "));
}

}  // namespace

TEST_CASE("comparisons of each kind have certificates of both verdicts") {
  check_proved(comparison(Kind::formulas, "!(EXIST x A(x))", "FORALL x !A(x)"), "equivalent");
  check_proved(comparison(Kind::formulas, "EXIST x A(x)", "FORALL x A(x)"), "different");
  check_proved(comparison(Kind::distribution, "1 A(x) => B", "-1 A(x) ^ !B"), "equivalent");
  check_proved(comparison(Kind::distribution, "1 B", "1 B ^ (A(x) v !A(x))"), "different");
  check_proved(comparison(Kind::distribution, "A(x) => B.", "!B => !A(y)."), "equivalent");
  check_proved(comparison(Kind::distribution, "A(x) => B.", "1 A(x) => B"), "different");
  check_proved(comparison(Kind::conditional, "1 A(x) ^ B", "1 A(x) ^ B\n2 A(x)"), "equivalent");
  check_proved(comparison(Kind::conditional, "1 A(x) ^ B", "2 A(x) ^ B"), "different");
}

TEST_CASE("the claim has the least S, or null, exactly when there is one parent") {
  using Saturation = std::optional<std::uint64_t>;
  const auto saturation = [](const std::string& model, const std::string& verdict) {
    return check_proved(addition(model), verdict).claim.saturation;
  };
  CHECK(saturation("B <=> " + witnesses(5) + ".", "dependent").value() == Saturation(5));
  CHECK(saturation("B <=> EXIST>=10000 x !A(x).", "dependent").value() == Saturation(10000));
  CHECK(saturation("A(person)\n1 B", "dependent").value() == Saturation(0));
  CHECK(saturation("1 A(x) ^ B", "not-dependent").value() == Saturation());
  CHECK(!saturation("B <=> EXIST x (A(x) ^ C(x)).", "dependent").has_value());
}

TEST_CASE("each rule that takes a problem apart turns up in a real proof") {
  const std::string sound = "#child B, D\nB <=> EXIST x A(x).\n";
  CHECK(uses(check_proved(addition(sound + "D <=> EXIST x C(x)."), "dependent"), Rule::parts));
  CHECK(uses(check_proved(addition(sound + "1 D ^ C(x)"), "not-dependent"), Rule::isolate));
  CHECK(uses(check_proved(addition("#child B, D\n1 A(x) ^ B\nD <=> B."), "not-dependent"),
             Rule::reduce));
  CHECK(
      uses(check_proved(addition("#child H\nH(c) <=> EXIST s T(s,c)."), "dependent"), Rule::index));
}

TEST_CASE("counting, equality, constants and summed counts are computed as the engine has them") {
  check_proved(addition("2 B <=> EXIST=2 x (A(x) ^ EXIST>=2 y (x != y ^ !A(y)))"), "dependent");
  check_proved(addition("1 B ^ A(x) ^ x != y ^ y != z\n-1 B ^ A(Anna)"), "not-dependent");
  check_proved(addition("#child N\n(EXIST=2 x N(x)) v (FORALL x !N(x)).\n0 A(x)"), "dependent");
  check_proved(addition("#child N\nN(x) => A(x).\nEXIST<=2 x N(x)."), "not-dependent");
  check_proved(addition("#param w\nw B <=> FORALL x A(x)"), "dependent");
  check_proved(addition("#param w\nw B ^ FORALL x A(x)"), "not-dependent");
  check_proved(addition("!B v A(x) v !A(y).\n1 B ^ A(x)", "A(x)."), "dependent");
}

TEST_CASE("the flags of a question are part of its certificate") {
  Question question = addition("#param w\nw A(x) ^ B\n1 A(x) ^ C\n");
  question.children = {"B"};
  question.split = true;
  question.settings = {{"w", "0"}};
  Certificate certificate = check_proved(question, "dependent");
  SUBCASE("a setting") {
    certificate.question.settings["w"] = "1";
  }
  SUBCASE("--split") {
    certificate.question.split = false;
  }
  SUBCASE("--child") {
    certificate.question.children = {"C"};
  }
  CHECK(judgement(certificate) != "valid");
}

TEST_CASE("included files travel with the certificate") {
  Question question = addition("#include \"or.mln\"\n");
  question.source.includes = {{"or.mln", "B <=> EXIST x A(x).\n"}};
  Certificate certificate = check_proved(question, "dependent");
  certificate.question.source.includes["or.mln"] = "B => EXIST x A(x).\n";
  check_judgement(certificate, "step 0: expected U > 0");
}

TEST_CASE("a text comes back byte for byte, in any encoding") {
  for (const std::string comment : {"caf\xe9 \x80\xff", "caf\xc3\xa9 \xe2\x82\xac", "\"\\\t"}) {
    Question question = addition("B <=> EXIST x A(x). // " + comment + "\r\n");
    question.source.name = comment;
    const Source source = check_proved(question, "dependent").question.source;
    CHECK(source.text == question.source.text);
    CHECK(source.name == comment);
  }
}

TEST_CASE("running out of steps is never an acceptance") {
  const Certificate certificate = certificate_for(addition("B <=> " + witnesses(4) + "."));
  Budget budget(200);
  CHECK_THROWS_AS(static_cast<void>(proofs::verify(certificate, budget)), BudgetExceeded);
}

TEST_CASE("a condition outside the fragment is forgotten where its meaning does not matter") {
  const std::string chain = "EXIST y,z (Knows(x,y) ^ Knows(y,z) ^ Smokes(z))";
  CHECK(uses(check_proved(addition("#child L\n1 L(x) <=> " + chain), "dependent"), Rule::abstract));
  CHECK(uses(check_proved(addition("B <=> FORALL x " + chain + "."), "dependent"), Rule::abstract));
  check_proved(addition("#child L\n1 L(x) ^ " + chain), "not-dependent");
}
