#include <doctest/doctest.h>

#include "engine/aggregators/synthesis/translation.hpp"
#include "formulas/reading/files.hpp"
#include "formulas/reading/reader.hpp"
#include "support/program.hpp"

using namespace support;

TEST_CASE("an exported file needs no flags, and keeps its verdict and its specification") {
  const std::string model =
      "#spec P(B) = or of A(x)\nA(person)\nC(person)\n0.5 A(x) <=> C(x)\n#addition\n"
      "N <=> EXIST x A(x).\nB <=> N.\n#hidden N\n";
  for (const char* dialect : {"native", "alchemy", "forclift", "pracmln", "probcog", "wfomc"}) {
    const Result result = run_on("export", model, {"--to", dialect, "--json"});
    INFO(dialect, result.out, result.err);
    REQUIRE(result.status == 0);
    CHECK(result.json()["rounded"] == false);
    CHECK(result.json()["proved"] == true);
    const Result checked = run_on("check", result.json()["model"], {"--json"});
    CHECK(checked.json()["verdict"] == "dependent");
    CHECK(checked.json()["matches_spec"] == "yes");
  }
}

TEST_CASE("export writes the flags into the file") {
  const Result result =
      run_on("export", "#param w\nd = {K, L}\nA(d)\nC(d)\nN(d)\nw A(x) ^ C(x) ^ N(x)\n",
             {"--to", "forclift", "--child", "C", "--hidden", "N", "--fixed", "d", "--set", "w=2"});
  for (const char* part : {"#child C\n", "#hidden N\n", "#fixed d\n", "\n2 A(x) ^", "--alchemy"}) {
    CHECK_MESSAGE(contains(result.out, part), result.out, result.err);
  }
  CHECK(contains(run_on("export", "#param w\nw B", {"--to", "alchemy"}).err, "--set w="));
  CHECK(run_on("export", "1 B").status == 2);
  CHECK(run_on("export", "1 B", {"--to", "tuffy"}).status == 2);
}

TEST_CASE("export bounds what the rounding costs, in the file too") {
  const Result result = run_on("export", "A(person)\n1/3 A(x)", {"--to", "alchemy", "--json"});
  CHECK(result.json()["rounded"] == true);
  CHECK(result.json()["rounding"]["exponent"] == "3.4e-18*size(person)");
  CHECK(result.json()["rounding"]["exponent_at_members"] == "3.4e-15");
  CHECK(contains(result.json()["model"], "exp(3.4e-18*size(person))"));
}

TEST_CASE("any soft formula can be written for Alchemy, and is proved to mean the same") {
  for (const char* model :
       {"log(2) B ^ (A(x) v C(x))\n1/3 R(x,y) => (A(x) <=> A(y))\n2 B ^ EXIST x (A(x) ^ C(x))",
        "1 EXIST>=2 x A(x)\n#addition\nB <=> EXIST x A(x).", "1 B <=> FORALL x A(x)"}) {
    const Result result = run_on("export", model, {"--to", "alchemy", "--json"});
    INFO(model, result.out, result.err);
    REQUIRE(result.status == 0);
    CHECK(result.json()["proved"] == true);
    CHECK(run_on("check", result.json()["model"], {"--json"}).json()["verdict"] ==
          run_on("check", model, {"--json"}).json()["verdict"]);
  }
}

TEST_CASE("a text that is not the model does not pass") {
  using namespace aggcheck;
  const Model model = read_model({.text = "#child B\n1/3 A(x) v B\n#addition\n2 A(x) ^ B"});
  const PrintedModel printed = print_in_dialect(model, "forclift");
  const auto after = [&](const std::string& part, const std::string& other) {
    PrintedModel changed = printed;
    changed.text.replace(changed.text.rfind(part), part.size(), other);
    Budget budget;
    return aggregators::check_translation(model, changed, budget).same;
  };
  CHECK(after("A(x) ^ B", "B ^ A(x)") == Answer::yes);
  CHECK(after("A(x) ^ B", "A(x) v B") == Answer::no);
  CHECK(after("33 A", "34 A") == Answer::no);
  CHECK(after("2 A", "3 A") == Answer::no);
  CHECK(after("#child B", "#child A") == Answer::no);
  CHECK(after("// aggcheck: #addition", "") == Answer::no);
}

TEST_CASE("export never replaces its input, nor writes a file that it refuses") {
  const Scratch scratch;
  const std::string path = scratch.file("m.mln", "1 A(x) ^ x != y\n");
  const std::string other = scratch.file("other.mln", "kept");
  CHECK(run({"export", path, "--to", "alchemy", "--output", path}).status == 2);
  CHECK(run({"export", path, "--to", "wfomc", "--output", other}).status == 2);
  CHECK(aggcheck::read_file(path) == "1 A(x) ^ x != y\n");
  CHECK(aggcheck::read_file(other) == "kept");
  CHECK(run({"export", path, "--to", "forclift", "--output", other}).out.empty());
  CHECK(run({"equiv", path, other}).status == 0);
}

TEST_CASE("Alchemy's new predicate has only the arguments that it needs") {
  const Result result =
      run_on("export", "#child S\n-log(2) S(x,y) ^ EXIST=2 z R(x,z)\n", {"--to", "alchemy"});
  CHECK_MESSAGE(contains(result.out, " S(x, y) ^ Whole1(x)\n"), result.out, result.err);
}
