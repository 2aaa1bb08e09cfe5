#include <doctest/doctest.h>

#include "support/program.hpp"

using namespace support;

namespace {

Result compare(const std::string& old_model, const std::string& new_model) {
  const Scratch scratch;
  return run(
      {"equiv", "--json", scratch.file("old.mln", old_model), scratch.file("new.mln", new_model)});
}

}  // namespace

TEST_CASE("the textbook rewrites come out as expected") {
  const Result result = run({"expect", "--json", project_path("examples/rewrites.expect")});
  INFO(result.err);
  const nlohmann::json json = result.json();
  for (const auto& entry : json.at("results")) {
    CHECK_MESSAGE(entry["passed"] == true, entry["title"]);
  }
  CHECK(result.status == 0);
  CHECK(result.json()["passed"] >= 40);
}

TEST_CASE("a difference comes with the smallest world") {
  CHECK(
      compare("1 B <=> EXIST x A(x)", "1 A(x) => B\n1 B => EXIST x A(x)").json()["smallest_size"] ==
      2);
  CHECK(compare("A(p)\n1 B", "1 B ^ (A(x) v !A(x))").json()["smallest_size"] == 2);
  CHECK(compare("A(x).", "9 A(x)").json()["counterexample"]["kind"] == "possible");
}

TEST_CASE("shared formulas cancel, so the rest of a model may be anything") {
  const std::string base =
      "1 F(x,y) ^ F(y,z) => F(x,z)\nEXIST y F(x,y).\n0.5 F(x,y) ^ S(x) => S(y)\n";
  CHECK(compare(base, base + "B <=> EXIST x S(x).\n").status == 0);
  CHECK(compare(base, base + "1 S(x) => B\n").status == 1);
}

TEST_CASE("a file of expectations reports each entry, and fails if one does") {
  const Result result = run_on("expect",
                               "\xEF\xBB\xBF"
                               "EQUIVALENT Formulas: right\r\n\told !!P\r\n\tnew P\r\n"
                               "equivalent: wrong\r\n  old 1 P\r\n  new 2 P\r\n");
  CHECK(result.status == 1);
  CHECK(contains(result.out, "ok        right"));
  CHECK(contains(result.out, "FAILED    wrong"));
  CHECK(contains(result.out, "1 passed, 1 failed"));
}

TEST_CASE("an error in an expectation has its place in the file") {
  const Result result = run_on("expect", "// first\ndifferent: broken\n  old 1 P\n  new 1 (P\n");
  CHECK(result.status == 2);
  CHECK(contains(result.err, "model.mln:4:9: error"));
  CHECK(run_on("expect", "different: one side\n  new 1 P\n").status == 2);
  CHECK(run_on("expect", "").status == 2);
}

TEST_CASE("an expectation can name files beside it") {
  const Scratch scratch;
  static_cast<void>(scratch.file("or.mln", "B <=> EXIST x A(x).\n"));
  CHECK(run({"expect", scratch.file("all.expect", "dependent: OR\n  new-file or.mln\n")}).status ==
        0);
}

TEST_CASE("a comparison of conditionals says which predicates it compared") {
  const Scratch scratch;
  const auto compared = [&](const std::string& before, const std::string& after) {
    return run({"equiv", "--conditional", scratch.file("old.mln", before),
                scratch.file("new.mln", after)})
        .out;
  };
  const std::string both = "B <=> EXIST x (A(x) ^ T(x)).\n";
  CHECK(contains(compared("#hidden T\n" + both, both), "only one says so: T."));
  const std::string chained = "#child B C\nC <=> EXIST x A(x).\nB <=> C.\n";
  CHECK(contains(compared("#child B\nB <=> EXIST x A(x).\n", chained), "give B the same"));
}
