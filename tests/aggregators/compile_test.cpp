#include <doctest/doctest.h>

#include "support/cases.hpp"

using support::contains;

namespace {

using Words = std::vector<std::string>;

const char* const epidemic_declarations =
    "Ill(person)\nVisits(person, venue)\nKnows(person, person)\nOut(venue)\nAlarm\n";

support::Result compiled(const std::string& nodes, Words flags = {}, const std::string& base = "") {
  const support::Scratch scratch;
  flags.insert(flags.begin(), {"compile", scratch.file("net.pbn", epidemic_declarations + nodes)});
  if (!base.empty()) {
    flags.insert(flags.end(), {"--base", scratch.file("base.mln", base)});
  }
  return support::run(flags);
}

void expect_both_claims(const std::string& model) {
  CAPTURE(model);
  const support::Result checked = support::run_on("check", model, {"--json"});
  REQUIRE_MESSAGE(checked.status == 0, checked.err, checked.out);
  CHECK(checked.json()["verdict"] == "dependent");
  CHECK(checked.json()["matches_spec"] == "yes");
}

struct Compilable {
  std::string nodes;
  Words flags;
  std::string base;
  /// A part of the model's text.
  std::string shown;
};

const char* const guarded_average = "P(Out(u)) = average of Ill(p) when Visits(p,u) default 1/4\n";

}  // namespace

TEST_CASE("a compiled model passes check with no flags") {
  const std::string noisy = "P(Out(u)) = noisy-or(0.7) of Ill(p) ^ Visits(p,u)\n";
  const std::vector<Compilable> cases{
      {noisy, {}, "", "// Out(u) takes size(venue)*size(person) hidden atoms."},
      {"P(Alarm) = at-least(2) of Ill(p)\n", {}, "", "// Alarm takes no hidden atoms."},
      {"#param a in (0,1)\nP(Alarm) = noisy-or(a) of Ill(p)\n", {}, "", "log(a) "},
      {"#param a\nP(Alarm) = noisy-and(a) of Ill(p)\n", {}, "", "#param a in (0,1)"},
      {"#param a\nP(Alarm) = noisy-or(a) of Ill(p)\n", {"--set", "a=0"}, "", "noisy-or(0)"},
      {"#param a in [-1,1]\nP(Alarm) = a*a\n", {}, "", "at which every weight is defined"},
      {"P(Alarm) = sigmoid(1.5)\n", {}, "", "exp("},
      {"#param p\nP(Ill(x)) = p\n", {}, "", "log(1-p) !Ill(x)"},
      {"P(Alarm) = or of Knows(Anna,y) ^ Ill(y)\n", {}, "", "Alarm <=> "},
      {"P(Ill(x)) = average of Knows(y,x) when y != x default 1\n", {}, "", "IllPick"},
      {"P(Out(u)) = average of Ill(p) when Alarm default 1/2\n", {}, "", "OutPick"},
      {"level = {Low, Mid, High}\nRisk(person, level!)\nP(Out(u) | Risk(p,Low)) = 0.1\n"
       "P(Out(u) | Risk(p,Mid)) = 0.2\nP(Out(u) | Risk(p,High)) = 1\n"
       "#combine Out average when Visits(p,u) default 0\n",
       {"--at-most", "2"},
       "",
       "log(0.15) Out(u)"},
      {"P(Out(u)) = noisy-or(0.2) of Alarm\n", {}, "", "log(0.8) Out(u) ^ Alarm"},
      {guarded_average, {"--at-most", "3"}, "", "(EXIST<=3 p (Visits(p, u))).\n\n#addition"},
      {guarded_average, {}, "Visits(person, venue)\nEXIST<=2 p Visits(p,u).\n", "k is at most 2"},
      {guarded_average, {"--at-most", "5"}, "EXIST<=2 p Visits(p,u).\n", "k is at most 2"},
      {"P(Alarm) = sigmoid(n1) of Ill(p)\n", {"--epsilon", "0.05"}, "", "only within 0.05"},
      {"P(Alarm) = n1 >= sqrt(2) of Ill(p)\n", {}, "", "#spec P(Alarm) = if(n1 < 2, 0, 1) of"},
      {"P(Alarm) = 1/n of Ill(p)\n", {"--allow-size-weights"}, "", "size(person)"},
      {noisy, {}, "// Mine.\r\nOUTCAUSE(person)\r\n1 OUTCAUSE(x)", "// Mine.\nOUTCAUSE(person)\n"},
      {noisy, {}, "outcause = {Outcause2}\n1 Ill(x)\n", "#hidden OutCause3\n"},
      {noisy, {}, "#distinct\n1 Ill(x) ^ Ill(y)\n", " != "},
      {noisy, {}, "#param w\nw Ill(x)\n", "w Ill(x)\n"},
      {noisy, {"--set", "w=2"}, "#param w\nw Ill(x)\n", "2 Ill(x)\n"},
      {noisy, {"--dialect", "alchemy"}, "Ill(person)\nOld(person)\n1 Ill(x) ^ !Old(x)\n", "Old(x)"},
      {noisy, {}, "Ill(person)\n1 Ill(?x)\n", "1 Ill(x)\n"},
  };
  for (const Compilable& own : cases) {
    CAPTURE(own.nodes);
    CAPTURE(own.base);
    const support::Result result = compiled(own.nodes, own.flags, own.base);
    CHECK_MESSAGE(result.status == 0, result.err);
    CHECK_MESSAGE(contains(result.out, own.shown), result.out);
    if (result.status == 0) {
      expect_both_claims(result.out);
    }
  }
}

TEST_CASE("every net of the examples compiles") {
  for (const auto& file : support::files_in("examples/nets", ".pbn")) {
    const support::Result result = support::run({"compile", file});
    REQUIRE_MESSAGE(result.status == 0, result.err);
    expect_both_claims(result.out);
  }
}

TEST_CASE("an earlier compilation serves as the base, whole") {
  const std::string first = compiled(guarded_average, {"--at-most", "2"}).out;
  const support::Result second = compiled("P(Alarm) = noisy-or(0.5) of Out(u)\n", {}, first);
  CHECK(contains(second.out, "// #child Out\n"));
  expect_both_claims(second.out);
  const support::Result again = compiled(guarded_average, {}, first);
  CHECK(again.status == 2);
  CHECK(contains(again.err, "the base uses 'Out'"));
}

TEST_CASE("on a base of one population, a node needs no declaration") {
  const support::Scratch scratch;
  const auto on_base = [&](const std::string& net, const std::string& base) {
    return support::run(
        {"compile", scratch.file("net.pbn", net), "--base", scratch.file("base.mln", base)});
  };
  const std::string net = "P(Alarm) = or of Cancer(x)\nP(Cancer(x)) = noisy-or(0.9) of Smokes(x)\n";
  expect_both_claims(on_base(net, "Smokes(person)\n1 Smokes(x)\n").out);
  expect_both_claims(on_base(net, "1 Smokes(x)\n").out);
  CHECK(contains(on_base(net, "1 Smoke(x)\n").err, "the model has no predicate 'Smokes'"));
  CHECK(contains(on_base(net, "Smokes(person)\nOpen(venue)\n").err, "'Cancer' is not declared"));
}

TEST_CASE("a compiled model is read back in the dialects that hold its weights") {
  for (const char* dialect : {"alchemy", "forclift", "pracmln", "probcog"}) {
    CAPTURE(dialect);
    const support::Result result =
        compiled("P(Out(u)) = or of Visits(p,u)\nP(Alarm) = at-least(2) of Out(u)\n",
                 {"--to", dialect}, "Visits(person, venue)\n1 Visits(p,u)\n");
    REQUIRE_MESSAGE(result.status == 0, result.err);
    expect_both_claims(result.out);
  }
}

TEST_CASE("for Alchemy, a hidden atom names each condition that would split a weight") {
  const support::Result result = compiled(guarded_average, {"--at-most", "3", "--to", "alchemy"});
  CHECK_MESSAGE(result.status == 0, result.err);
  CHECK(contains(result.out, "OutCase2(venue)"));
}

TEST_CASE("compile reports the cost, and what it added to the base") {
  const nlohmann::json fields = compiled(guarded_average, {"--at-most", "3", "--json"}).json();
  CHECK(fields["exact"] == true);
  CHECK(fields["hidden_atoms"] == "size(venue)*size(person)");
  CHECK(fields["nodes"][0]["hidden"] == Words{"OutPick"});
  CHECK(fields["added_to_base"] == Words{"(EXIST<=3 p (Visits(p, u)))."});
  CHECK(compiled("P(Alarm) = sigmoid(n1) of Ill(p)\n", {"--epsilon", "0.1", "--json"})
            .json()["exact"] == false);
}

TEST_CASE("where the match rests on the construction, compile says so") {
  const std::vector<Compilable> cases{
      {guarded_average, {"--allow-order"}},
      {"level = {Low, Mid, High}\nRisk(person, level!)\nP(Out(u) | Risk(p,Low)) = 0.1\n"
       "P(Out(u) | Risk(p,Mid)) = 0.2\nP(Out(u) | Risk(p,High)) = 1\n"
       "#combine Out average when Visits(p,u) default 0\n",
       {"--allow-order"}},
      {"P(Alarm) = noisy-or(0.5) of Visits(p,u)\n"},
      {"P(Alarm) = at-least(3) of Visits(p,u)\n"},
      {"P(Out(u)) = majority of Ill(p) when Visits(p,u) default 0\n", {"--at-most", "2"}},
  };
  for (Compilable own : cases) {
    CAPTURE(own.nodes);
    own.flags.emplace_back("--json");
    const support::Result result = compiled(own.nodes, own.flags);
    REQUIRE_MESSAGE(result.status == 0, result.out);
    const nlohmann::json fields = result.json();
    CHECK(contains(fields["model"], "rests on the theorem") == (fields["match_proved"] == false));
  }
}

TEST_CASE("without an encoding, compile names the node, the cause and the flags" *
          doctest::test_suite("long")) {
  const support::Result unbounded = compiled(guarded_average);
  CHECK(unbounded.status == 3);
  CHECK(unbounded.out.empty());
  for (const char* part : {"Out(u)", "net.pbn:6", "guard", "--at-most", "--allow-order"}) {
    CHECK_MESSAGE(contains(unbounded.err, part), unbounded.err);
  }
  CHECK(contains(compiled("#param p\nP(Alarm) = noisy-or(1-p) of Ill(x)\n").err, "in (0,1)"));
  // A bound on a child would be a side effect, not a property of the base.
  const support::Result on_child =
      compiled("P(Ill(p)) = 1/2\nP(Out(u)) = average of Visits(p,u) when Ill(p) default 0\n",
               {"--at-most", "2", "--json"});
  CHECK(on_child.status == 3);
  CHECK(on_child.json()["child"] == "Out");
  CHECK(!contains(on_child.json()["options"].dump(), "--at-most"));
}

TEST_CASE("compile refuses bad input with its place") {
  for (const char* nodes :
       {"P(Alarm) = or of Out(u)\nP(Out(u)) = or of Alarm\n", "P(Alarm) = or of Sick(p)\n",
        "P(Alarm) = 3/2\n", "P(Alarm) = n1/2 of Ill(p)\n"}) {
    const support::Result result = compiled(nodes);
    CHECK(result.status == 2);
    CHECK_MESSAGE(contains(result.err, "net.pbn:"), result.err);
  }
  const support::Result widened =
      compiled("level = {Low, Mid, High}\nP(Alarm) = or of Risk(p,Mid)\n", {},
               "level = {Low, High}\nRisk(person, level!)\n1 Risk(p,High)\n");
  CHECK_MESSAGE(contains(widened.err, "net.pbn:6:1: error: 'Mid' is not a member"), widened.err);
  const support::Result joined =
      compiled("person = {Anna, Bob}\nP(Alarm) = or of Ill(p)\n", {"--fixed", "person"},
               "person = {Anna}\nIll(person)\n1 Ill(p)\n");
  CHECK_MESSAGE(contains(joined.err, "adds members to person"), joined.err);
  CHECK(compiled(guarded_average, {"--at-most", "0"}).status == 2);
  CHECK(compiled(guarded_average, {"--at-most", "2.5"}).status == 2);
}
