// What a question means is shared by the engine and the checker, so neither can catch a slip in it.
#include <doctest/doctest.h>

#include "support/program.hpp"

using namespace support;

namespace {

int status_with(const std::string& command, const std::string& other, const std::string& model,
                const std::string& flag = "--json") {
  const Scratch scratch;
  const std::string first = scratch.file("other.mln", other);
  const std::string second = scratch.file("model.mln", model);
  return command == "check" ? run({"check", "--base", first, second}).status
                            : run({"equiv", flag, first, second}).status;
}

}  // namespace

TEST_CASE("naming a constant does not fix a domain that lists no members") {
  CHECK(run_on("check", "Grade(student,grade!)\n1 B ^ Grade(s,High)\n").status == 1);
  CHECK(run_on("check", "grade = {High}\nGrade(student,grade!)\n1 B ^ Grade(s,High)\n").status ==
        0);
  CHECK(run_on("check", "#child B\nMother(person,person!)\n1 B ^ Smokes(x) ^ x != Anna\n").status ==
        1);
  CHECK(status_with("equiv", "G(s,g!)\n1 G(x,H)\n", "G(s,g!)\n5 G(x,H)\n") == 1);
  CHECK(run_on("check", "A(p)\n1 B ^ A(Anna)\n", {"--fixed", "p"}).status == 2);
}

TEST_CASE("two files must agree on the members of a fixed domain") {
  const std::string rest = "G(s,g!)\n1 G(x,H)\n";
  CHECK(status_with("equiv", "g = {H,L}\n" + rest, "g = {H,L,M}\n" + rest) == 2);
  CHECK(status_with("equiv", "g = {H,L}\n" + rest, "g = {H,L}\n0 G(x,M)\n" + rest) == 2);
  CHECK(status_with("equiv", "g = {H,L}\n" + rest, "g = {L,H}\n" + rest) == 0);
}

TEST_CASE("a base's proposition is not the child of an addition that is all hidden") {
  CHECK(status_with("check", "A(p)\nRain\n", "#hidden N\n1 N(x) ^ Rain\n") == 1);
  CHECK(status_with("check", "A(p)\n1 Rain\n", "#hidden N\nN(x) <=> A(x) ^ Rain.\n") == 0);
}

TEST_CASE("constants that simplify away still rule a saturation out") {
  const std::string model =
      "B <=> (FORALL x,y x = y) ^ EXIST x A(x).\nA(Anna) v !A(Anna) v A(Bob).\n";
  CHECK(!run_on("check", model, {"--json"}).json().contains("saturation"));
}

TEST_CASE("conditionals are compared where both are defined") {
  CHECK(status_with("equiv", "1 B ^ A(x)\n", "1 B ^ A(x)\nA(x).\n", "--conditional") == 0);
  CHECK(status_with("equiv", "1 B ^ A(x)\n", "2 B ^ A(x)\nA(x).\n", "--conditional") == 1);
}

TEST_CASE("a certificate never replaces a model") {
  const Scratch scratch;
  const std::string first = scratch.file("first.mln", "1 B\n");
  CHECK(run({"check", "--certificate", first, scratch.file("second.mln", "2 B\n")}).status == 2);
  CHECK(run({"check", first}).status == 0);
}

TEST_CASE("a comparison says that it does not sum out the old model's hidden predicates") {
  const Scratch scratch;
  const std::string plain = scratch.file("plain.mln", "1 A(x)\n");
  const std::string first = scratch.file("first.mln", "1 A(x)\n1 N(x)\n");
  const std::string second = scratch.file("second.mln", "#hidden N\n1 A(x)\n2 N(x)\n");
  const std::string note = "Compared although hidden: N.";
  CHECK(contains(run({"equiv", first, second, "--hidden", "N"}).out, note));
  CHECK(contains(run({"equiv", second, first}).out, note));
  CHECK(!contains(run({"equiv", plain, second}).out, "although hidden"));
}

TEST_CASE("a functional argument constrains only the file that marks it") {
  const std::string marked = "G(s,g!)\n1 G(x,H)\n";
  CHECK(status_with("equiv", "1 A(x)\n", "A(person!)\n5 A(x)\n") == 1);
  CHECK(status_with("equiv", "A(person!)\n5 A(x)\n", "1 A(x)\n") == 1);
  CHECK(status_with("equiv", "A(person!)\n1 A(x)\n", "A(person!)\n5 A(x)\n") == 0);
  CHECK(status_with("equiv", "A(person!)\n", "A(person)\nEXIST=1 x A(x).\n") == 0);
  CHECK(status_with("equiv", "G(s,g)\nEXIST=1 y G(x,y).\n1 G(x,H)\n", marked) == 0);
  CHECK(status_with("check", "1 A(x)\n", "A(person!)\nB\n1 B ^ A(x)\n") == 1);
  CHECK(status_with("check", "A(person!)\n", "1 B ^ A(x)\n") == 0);
  CHECK(status_with("check", "A(person!)\n", "A(person)\n1 B ^ A(x)\n") == 0);
  const std::string child = "#child C\n1 C(x) ^ A(x)\n";
  CHECK(status_with("equiv", child, "A(person!)\n" + child, "--conditional") == 0);
  CHECK(status_with("equiv", child, "C(person!)\n" + child, "--conditional") == 1);
}

TEST_CASE("a hard formula is over the parents alone only if it is written so") {
  const std::string model = "#child B\n1 B ^ A(x)\n";
  CHECK(status_with("equiv", model, model + "B ^ !B.\n", "--conditional") == 1);
  CHECK(status_with("equiv", model, model + "A(x) => B ^ !B.\n", "--conditional") == 1);
}

TEST_CASE("a verdict about no world at all says so") {
  const auto warns = [](const std::string& base) {
    const Result result = run_on("check", "#child B\n1 B ^ A(x)\n" + base, {"--split"});
    CHECK(result.status == 0);
    return contains(result.out, "no world is possible");
  };
  CHECK(warns("A(x).\n!A(x).\n"));
  CHECK(warns("false.\n"));
  CHECK(!warns("A(x).\n"));
  CHECK(!warns("A(x).\nEXIST>=1000 x A(x).\n"));
}
