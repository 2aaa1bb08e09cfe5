// What a referee does: run make on the folder, and read which axioms the proofs rest on.
#include "support/cases.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "coq/workspace.hpp"
#include "formulas/reading/files.hpp"

namespace coq_tests {
namespace {

using namespace support;

void require_checked(const std::filesystem::path& folder, std::size_t proofs) {
  const Result made = make_in(folder);
  REQUIRE_MESSAGE(made.status == 0, made.out);
  CHECK(contains(made.out, "Coq has checked " + std::to_string(proofs) + " proof"));
  CHECK_FALSE(contains(made.out, "Warning"));
}

}  // namespace

TEST_CASE("Coq checks the verdict on every case and example") {
  const std::filesystem::path folder = fresh_folder("cases");
  std::size_t proofs = 0;
  for (const std::string source : {"tests/cases/core", "tests/cases/general", "examples"}) {
    for (const auto& file : files_in(source, ".mln")) {
      auto arguments = arguments_for("check", file);
      const int status = run(arguments).status;
      // Some examples are for other commands, and add nothing.
      if (status > 1 && source == "examples") {
        continue;
      }
      arguments.insert(arguments.end(), {"--coq", folder});
      const Result result = run(arguments);
      CHECK_MESSAGE(result.status == status, file.string(), ": ", result.err);
      ++proofs;
    }
  }
  require_checked(folder, proofs);
}

TEST_CASE("Coq checks compiled models, comparisons, awkward names and awkward weights") {
  const std::filesystem::path folder = fresh_folder("questions");
  const Scratch scratch;
  std::size_t proofs = 0;
  const auto prove = [&](std::vector<std::string> arguments, int status) {
    arguments.insert(arguments.end(), {"--coq", folder});
    const Result result = run(arguments);
    CHECK_MESSAGE(result.status == status, arguments[1], ": ", result.err);
    ++proofs;
  };
  const Result compiled = run({"compile", project_path("examples/epidemic.pbn"), "--base",
                               project_path("examples/epidemic-base.mln"), "--at-most", "3"});
  prove({"check", scratch.file("epidemic.mln", compiled.out)}, 0);

  const std::string shared = "1.5 F(x,y) ^ F(y,z) => F(x,z)\nF(x,y) => F(y,x).\n";
  const std::string old = scratch.file("old.mln", shared + "2 S(x) => C(x)\n");
  prove({"equiv", old, scratch.file("same.mln", shared + "-2 S(x) ^ !C(x)\n")}, 0);
  prove({"equiv", old, scratch.file("clauses.mln", shared + "1 !S(x)\n1 C(x)\n")}, 1);
  prove({"equiv", "--formulas", "!(EXIST x A(x))", "FORALL x !A(x)"}, 0);

  prove({"check",
         scratch.file("3 \"keywords\" (*.mln",
                      "#param fun in (0,1)\n#param model\n#child Prop\n#hidden Type\n"
                      "Set(forall_, end)\nType(end)\nSoft(end)\nGröße(end)\n"
                      "log(fun) Type(each) ^ Soft(each)\nlog(1-fun) !Type(each) ^ Soft(each)\n"
                      "Type(match) => Soft(match).\n"
                      "Prop <=> Soft(1) v Größe(Hard) v EXIST as Type(as).\n")},
        0);
  prove({"check", scratch.file("weights.mln",
                               "#child B\n#param a\n#param b in [1,2)\nlog(a*a-b) B ^ A\n"
                               "log(exp(1)-1) B ^ !A\n-log(1+a*a-b) A\n-1 !A\n")},
        0);
  prove(
      {"check", scratch.file("roots.mln", "#child B\n#param a\nsqrt(2)*log(a*a-3) B ^ A\n1e6 B\n")},
      1);
  prove({"equiv", "--formulas", "R(x,y) => R(y,x)", "!R(y,x) => !R(x,y)"}, 0);
  std::string chain =
      "#child N1 N2 N3 N4 N5 N6 N7 N8 N9 N10 N11 N12 N13 N14 N15 N16 N17 N18\n1 N18 ^ N17\n";
  for (int node = 1; node <= 18; ++node) {
    chain += fmt::format("log(3) N{} <=> N{}\n", node, node - 1);
  }
  prove({"check", scratch.file("chain.mln", chain)}, 1);
  // The hidden individuals on both sides of a threshold have counts with lower bounds.
  prove({"check",
         scratch.file("counted.mln",
                      "#child B\n#hidden N\n1 N(x) ^ B\n"
                      "2 B <=> EXIST x,y (N(x) ^ !N(y))\n1 A(x) ^ !B\n-1 A(x)\n1 A(x) ^ B\n")},
        0);
  require_checked(folder, proofs);
}

TEST_CASE("Coq rejects a statement with another weight, formula or verdict") {
  const std::filesystem::path folder = fresh_folder("changed");
  struct Change {
    std::string model;
    std::string from;
    std::string to;
  };
  const std::vector<Change> changes{{"alarm", "ln (1 - p)", "ln (2 - p)"},
                                    {"alarm", "Trips(s) => Motion(s)", "Motion(s) => Trips(s)"},
                                    {"alarm", "  dependent", "  ~ dependent"},
                                    {"alarm", "0 < p < 1", "0 < p < 2"},
                                    {"logistic-broken", "ln 2", "ln 1"},
                                    {"logistic-broken", "~ dependent", "dependent"}};
  const Scratch scratch;
  for (std::size_t number = 0; number < changes.size(); ++number) {
    const Change& change = changes[number];
    const std::string name = "changed" + std::to_string(number);
    const std::string model =
        aggcheck::read_file(project_path("examples/" + change.model + ".mln"));
    run({"check", scratch.file(name + ".mln", model), "--coq", folder});
    const std::string statement = folder / (name + "_statement.v");
    aggcheck::write_file(statement,
                         replaced(aggcheck::read_file(statement), change.from, change.to));
  }
  CHECK(make_in(folder).status != 0);
  for (std::size_t number = 0; number < changes.size(); ++number) {
    INFO(changes[number].to);
    const std::string name = "changed" + std::to_string(number);
    CHECK(std::filesystem::exists(folder / (name + "_statement.vo")));
    CHECK_FALSE(std::filesystem::exists(folder / (name + "_proof.vo")));
  }
}

TEST_CASE("make fails on a proof that is admitted, or that proves something else") {
  const std::filesystem::path folder = fresh_folder("admitted");
  run({"check", project_path("examples/or.mln"), "--coq", folder});
  const std::vector<std::pair<std::string, std::string>> proofs{
      {"Require Import or_statement. Theorem proved : claim. Admitted.", "or_proof.proved :"},
      {"Definition claim := True. Theorem proved : claim. Proof. easy. Qed.",
       "Claims.v\", line 2"}};
  for (const auto& [proof, complaint] : proofs) {
    aggcheck::write_file(folder / "or_proof.v", proof);
    const Result made = make_in(folder);
    CHECK(made.status != 0);
    CHECK_MESSAGE(contains(made.out, complaint), made.out);
  }
}

TEST_CASE("Coq rejects a false verdict even if the proof's data is changed with it") {
  const std::filesystem::path folder = fresh_folder("forged");
  const auto forge = [&](const std::string& file, const std::string& from, const std::string& to) {
    aggcheck::write_file(folder / file, replaced(aggcheck::read_file(folder / file), from, to));
  };
  run({"check", project_path("examples/alarm.mln"), "--coq", folder});
  forge("alarm_statement.v", "ln (1 - p)", "ln (2 - p)");
  forge("alarm_proof.v", "Sum (Integer 1)", "Sum (Integer 2)");
  run({"check", project_path("examples/logistic-broken.mln"), "--coq", folder});
  forge("logistic_broken_statement.v", "ln 2", "ln 1");
  forge("logistic_broken_proof.v", "Ln (Integer 2)", "Ln (Integer 1)");
  for (const std::string name : {"alarm", "logistic_broken"}) {
    const Result made = make_in(folder, name + "_proof.vo");
    CHECK(made.status != 0);
    CHECK_MESSAGE(contains(made.out, "true = true"), made.out);
  }
}

}  // namespace coq_tests
