#include <doctest/doctest.h>

#include "formulas/reading/files.hpp"
#include "proofs/format/json.hpp"
#include "proofs/format/statement.hpp"
#include "proofs/kernel/verifier.hpp"
#include "support/program.hpp"

using namespace support;

TEST_CASE("a verdict on a file without weights is about all of them") {
  const std::string sound = "#hidden N\nA(person)\nN(person)\nN(x)\nB <=> EXIST x A(x) ^ N(x).\n";
  const Result result = run_on("check", sound, {"--unweighted"});
  CHECK(result.status == 0);
  CHECK(contains(result.out, "for all weights"));
  CHECK(contains(result.out, "w1 (line 4)"));
  CHECK(contains(run_on("check", sound).err, "--unweighted"));
  // With one weight for both signs, this would be dependent.
  const std::string both_signs = "A(person)\nB\n*A(x) ^ B\n";
  CHECK(run_on("check", both_signs, {"--unweighted"}).status == 1);
  CHECK(run_on("check", both_signs, {"--unweighted", "--set", "w1=2,w2=2"}).status == 0);
}

TEST_CASE("a certificate carries --unweighted") {
  const Scratch scratch;
  const std::string path = scratch.path("proof.json");
  const std::string base = scratch.file("base.mln", "A(x) => C(x)\n");
  REQUIRE(run_on("check", "A(x) ^ B\n", {"--unweighted", "--base", base, "--certificate", path})
              .status == 1);
  aggcheck::Budget budget;
  const aggcheck::proofs::Verified verified = aggcheck::proofs::verify(
      aggcheck::proofs::read_certificate(aggcheck::read_file(path)), budget);
  const std::string question =
      aggcheck::proofs::statement_of(verified.claim(), verified.posed(), aggcheck::Answer::yes)
          .qualifiers.at(0)
          .text;
  CHECK_MESSAGE(question.ends_with("base.mln --unweighted"), question);
}

TEST_CASE("what is written from a file without weights declares them") {
  const std::string model = "#child C\nA(x) => C(x)\n";
  for (const Result& result :
       {run_on("repair", model, {"--unweighted"}), run_on("normalize", model, {"--unweighted"}),
        run_on("export", model, {"--unweighted", "--to", "native"})}) {
    CHECK_MESSAGE(contains(result.out, "#param w1"), result.out, result.err);
    CHECK(run_on("check", result.out).status <= 1);
  }
}

TEST_CASE("a .wfomcs file has the partition function of its weighted models") {
  // Each of three rows has a true atom: (3^3 - 1)^3, with the factor 2 for each true one.
  const Scratch scratch;
  const std::string path =
      scratch.file("m.wfomcs", "\\forall X: (\\exists Y: (R(X,Y)))\nd = 3\n2 1 R\n");
  const Result result = run({"marginal", path, "--query", "R", "--partition"});
  CHECK_MESSAGE(contains(result.out, "17576"), result.out, result.err);
  CHECK(contains(result.out, "9/13"));
}

TEST_CASE("marginal asks for the weights that are still to be learnt") {
  const std::string model = "A(person)\nB\nA(x) ^ B\nA(x)\n";
  const auto ask = [&](const std::string& settings) {
    return run_on("marginal", model,
                  {"--unweighted", "--query", "B", "--size", "1", "--set", settings});
  };
  const Result partial = ask("w1=log(3)");
  CHECK(partial.status == 2);
  CHECK_MESSAGE(contains(partial.err, "needs a value for w2 (line 4)"), partial.err);
  CHECK(contains(ask("w1=log(3),w2=0").out, "2/3"));
}

TEST_CASE("repair keeps --unweighted where --dialect is only for the result") {
  const Result result = run_on("repair", "#child C\nA(x) => C(x)\n",
                               {"--unweighted", "--dialect", "wfomc", "--set", "w1=1"});
  CHECK_MESSAGE(!contains(result.err, "neither a weight"), result.err);
}

TEST_CASE("expect takes --unweighted") {
  const std::string entries =
      "equivalent: paired in order\nold A(x) => C(x)\nnew !A(x) v C(x)\n"
      "not-dependent: over a base\nold A(x) => C(x)\nnew A(x) ^ B\n";
  CHECK(run_on("expect", entries, {"--unweighted"}).status == 0);
  CHECK(run_on("expect", entries).status == 2);
}
