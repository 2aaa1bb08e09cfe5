// What --coq writes and refuses. The tests that run Coq are in tests/coq.
#include <doctest/doctest.h>

#include <algorithm>

#include "formulas/reading/files.hpp"
#include "support/program.hpp"

using namespace support;

TEST_CASE("--coq writes a statement that shows the model, and all that its proof needs") {
  const Scratch scratch;
  const std::string folder = scratch.path("new/proof");
  const std::string model = scratch.file("leaky-or.mln",
                                         "#distinct\n#param p in (0,1]\nA(person)\n"
                                         "log(p/2)-1.50 B ^ A(x) ^ A(Anna)\n"
                                         "B => EXIST_OTHER x (A(x) v FORALL_OTHER x A(x)).\n");
  CHECK(run({"check", model, "--coq", folder}).status == 1);
  const std::string statement = aggcheck::read_file(folder + "/leaky_or_statement.v");
  CHECK(contains(statement, "Soft (ln (p / 2) - 1.5) {{ x != Anna ^ (B ^ A(x) ^ A(Anna)) }}"));
  CHECK(contains(statement, "(FORALL x' : person, x' != x => A(x'))"));
  CHECK(contains(statement, "exists p : real,\n  0 < p <= 1 /\\\n  ~ dependent"));
  CHECK(aggcheck::read_file(folder + "/leaky_or_proof.v").ends_with("Print Assumptions proved.\n"));
  CHECK(std::filesystem::exists(folder + "/Makefile"));
  CHECK(std::filesystem::exists(folder + "/library/Refuting.v"));
  CHECK(std::ranges::count(aggcheck::read_file(folder + "/Semantics.v"), '\n') <= 150);
}

TEST_CASE("--coq keeps other proofs, and never replaces a file of the user's") {
  const Scratch scratch;
  const std::string folder = scratch.path("proof");
  const std::string model = scratch.file("m.mln", "#param w\nw B ^ A(x)\n");
  CHECK(run({"check", model, "--coq", folder}).status == 1);
  const std::string first = aggcheck::read_file(folder + "/m_statement.v");
  const auto written = std::filesystem::last_write_time(folder + "/Semantics.v");
  CHECK(run({"check", model, "--set", "w=0", "--coq", folder}).status == 0);
  CHECK(aggcheck::read_file(folder + "/m_statement.v") == first);
  CHECK(contains(aggcheck::read_file(folder + "/m_2_statement.v"), "--set w=0"));
  CHECK(std::filesystem::last_write_time(folder + "/Semantics.v") == written);

  CHECK(run({"check", scratch.file("m.mln", "B <=> EXIST x A(x).\n"), "--coq", folder}).status ==
        0);
  CHECK(contains(aggcheck::read_file(folder + "/m_statement.v"), "EXIST x"));

  const Scratch elsewhere;
  CHECK(run({"check", elsewhere.file("m.mln", "1 B\n"), "--coq", folder}).status == 0);
  CHECK(std::filesystem::exists(folder + "/m_3_proof.v"));

  for (const std::string file : {"Makefile", "Semantics.v", "m_proof.v", "m_statement.v"}) {
    const Scratch other;
    const std::string own = other.file(file, "mine\n");
    const Result result = run({"check", model, "--coq", other.path("")});
    CHECK(result.status == 2);
    CHECK(contains(result.err, "aggcheck did not write it"));
    CHECK(aggcheck::read_file(own) == "mine\n");
    CHECK_FALSE(std::filesystem::exists(other.path("library")));
  }
}

TEST_CASE("--coq gives status 3, the reason and no file for what it does not cover") {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"A(person)\n1/size(person) B ^ A(x)\n", "size"},
      {"#child R\nR(x,y) => R(y,x).\n", "no rule for"},
      {"sqrt(8) B ^ A(x)\n-2*sqrt(2) B ^ A(x)\n", "written differently"},
      {"#child B\n#hidden N\n1 B ^ EXIST>=40 x A(x)\n1 B ^ EXIST x N(x)\n", "too large"}};
  for (const auto& [model, reason] : refusals) {
    const Scratch scratch;
    const Result result = run_on("check", model, {"--coq", scratch.path("proof")});
    INFO(result.err);
    CHECK(result.status == 3);
    CHECK(contains(result.err, reason));
    CHECK_FALSE(std::filesystem::exists(scratch.path("proof")));
  }
}
