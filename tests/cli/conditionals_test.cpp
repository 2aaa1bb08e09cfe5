// What `check` says that each child is, and `eval --of`.
#include <doctest/doctest.h>

#include "support/cases.hpp"

using namespace support;

namespace {

const std::string noisy_outbreak =
    "#child Outbreak\n#hidden Transmits\nInfected(person)\nVisits(person, venue)\n"
    "Transmits(person, venue)\nOutbreak(venue)\n"
    "Transmits(p,u) => Infected(p) ^ Visits(p,u).\n"
    "log(0.3) Infected(p) ^ Visits(p,u) ^ Transmits(p,u)\n"
    "log(0.7) Infected(p) ^ Visits(p,u) ^ !Transmits(p,u)\n"
    "Outbreak(u) <=> EXIST p Transmits(p,u).\n";
const std::string guarded_average =
    "#child Strain\n#hidden Pick\nOutbreak(venue)\nServes(hospital, venue)\n"
    "Pick(hospital, venue)\nStrain(hospital)\nPick(h,u) => Serves(h,u).\n"
    "(EXIST u Serves(h,u)) => (EXIST=1 u Pick(h,u)).\n"
    "Strain(h) <=> EXIST u (Pick(h,u) ^ Outbreak(u)).\n";
const std::string over_a = "#child B\nA(person)\nB\n";
const std::string with_n = "#hidden N\nN(person)\n" + over_a;
const std::string noisy_conjunction =
    with_n + "A(x) => N(x).\nlog(0.2) !A(x) ^ N(x)\nlog(0.8) !A(x) ^ !N(x)\nB <=> FORALL x N(x).\n";
const std::string two_children =
    "#child Any Mixed\nA(person)\nAny\nMixed\nAny <=> EXIST x A(x).\n"
    "log(3) Mixed <=> Any ^ EXIST x !A(x)\n";
const std::string graded =
    "#child Grade\n#fixed grade\ngrade = {High, Low}\nSmart(student)\nGrade(student, grade!)\n"
    "log(3) Smart(s) ^ Grade(s,High)\n";

}  // namespace

TEST_CASE("check says what each child is") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {noisy_outbreak,
       "Outbreak(u) is noisy-or(0.7): 1 - 0.7^k, where k persons have Infected(p) ^ "
       "Visits(p,u).\n"},
      {noisy_conjunction, "B is noisy-and(0.2): 0.2^k, where k persons have !A(x).\n"},
      {guarded_average, "Strain(h) is average when Serves(h,u): 0 if n0 = 0 and n1 = 0, else n1"},
      {over_a + "B <=> EXIST y A(y).\n",
       "B is or: 1 if k >= 1, else 0, where k persons have A(y)."},
      {over_a + "B <=> FORALL x A(x).\n", "B is and: 1 if k = 0, else 0, where k persons have !A"},
      {over_a + "B <=> EXIST>=3 x A(x).\n", "B is at-least(3): 1 if k >= 3, else 0"},
      {over_a + "B <=> EXIST<=2 x A(x).\n", "B is at-most(2): 1 if k <= 2, else 0"},
      {over_a + "B <=> EXIST=2 x A(x).\n", "B is exactly(2): 1 if k = 2, else 0"},
      {over_a + "log(3) B\n", "B is constant: 0.75.\n"},
      {over_a + "0.5 B ^ A(x)\n-1 B\n", "B is logistic: sigmoid(-1 + 0.5*k), where k persons"},
      // It is an OR up to four true parents, and so it has no name.
      {over_a + "B <=> (EXIST x A(x)) ^ !(EXIST=5 x A(x)).\n", "  k = 5: 0\n  k >= 6: 1\n"},
      {over_a + "B <=> A(x).\n", "  n0 >= 1 and n1 = 0: 0\n  That is for the parents' values that"},
      {"#child B\n#fixed grade\ngrade = {High, Mid, Low}\nGrade(grade!)\nB\n"
       "log(3) B ^ Grade(High)\nlog(4) B ^ Grade(Mid)\nlog(9) B ^ Grade(Low)\n",
       "B is a table:\n    Grade(Low): 0.9\n    Grade(Mid): 0.8\n    Grade(High): 0.75\n"},
      {with_n + "EXIST=1 x N(x).\nB => EXIST x (N(x) ^ A(x)).\nlog(0.5) EXIST x (N(x) ^ A(x))\n",
       "B has the probability 0.5*n1 / (n0 + n1), where"},
      {two_children, "Mixed has these probabilities, where k persons have !A(x):\n"},
      {graded, "Grade(s,High) is a table:\n    !Smart(s): 0.5\n    Smart(s): 0.75\n"},
      {"#child Exposed\nExposed(x) <=> EXIST y (Friends(x,y) ^ Smokes(y)).\n",
       "Exposed(x) is or: 1 if k >= 1, else 0, where k individuals have Smokes(y) ^ Friends(x,y)."},
      {"#child Exposed\nExposed(x) <=> EXIST y (y != x ^ Friends(x,y) ^ Exposed(y)).\n",
       "Exposed(x) is not described: "},
      {"#child Strain\n#hidden Pick\nOutbreak(venue)\nPick(venue)\nStrain(hospital)\n"
       "EXIST=1 u Pick(u).\nStrain(h) <=> EXIST u (Pick(u) ^ Outbreak(u)).\n",
       "those of Strain may still depend on each other"},
      {"#child C D\n#hidden H\nH\nC\nD\nlog(3) H\nC <=> H.\nD <=> H.\n",
       "C is constant: 0.75.\n    That is with H summed out;"},
      // D tells what H is, so the table is not the one that H's own weight gives.
      {"#child D C\n#hidden H\nH\nD\nC\nlog(3) H\nD <=> H.\nC <=> H ^ D.\n",
       "C is a table:\n    !D: 0\n    D: 1\n"},
  };
  for (const auto& entry : cases) {
    const std::string text = run_on("check", entry.first).out;
    INFO(entry.first, text);
    CHECK(contains(text, entry.second));
  }
}

TEST_CASE("the JSON has the conditionals, in a batch too") {
  const Scratch scratch;
  const std::string file = scratch.file("outbreak.mln", noisy_outbreak);
  const std::string batch = run({"check", file, file, "--json"}).out;
  const auto conditionals =
      nlohmann::json::parse(batch.substr(0, batch.find('\n')))["conditionals"];
  CHECK(conditionals == run({"check", file, "--json"}).json()["conditionals"]);
  REQUIRE(conditionals.size() == 1);
  CHECK(conditionals[0]["child"] == "Outbreak");
  CHECK(conditionals[0]["probability"] == "1 - 0.7^k");
  CHECK(conditionals[0]["name"] == "noisy-or(0.7)");
  CHECK(conditionals[0]["counts"][0]["formula"] == "Infected(p) ^ Visits(p,u)");
}

TEST_CASE("eval gives the probability of a chosen child") {
  // The model, the child, the counts, and the probability or the start of the error.
  const std::vector<std::array<std::string, 4>> cases{
      {noisy_outbreak, "Outbreak", "5,2", "0.51"},
      {noisy_outbreak, "Outbreak(u)", "k = 1", "0.3"},
      {noisy_conjunction, "B", "2,5", "0.04"},
      {guarded_average, "Strain", "1,3", "0.75"},
      {guarded_average, "Strain", "0,0", "0"},
      {two_children, "Mixed", "1,1,Any", "0.75"},
      {two_children, "Mixed", "k = 1, Any = false", "0.25"},
      {graded, "Grade(s,Low)", "Smart", "0.25"},
      {graded, "Grade", "Smart", "--of 'Grade' does not name one"},
      {two_children, "Mixed", "1,1", "--counts gives 'Any' no value"},
      {two_children, "A", "1,1", "--of names 'A', which is not added"},
      {noisy_outbreak, "Outbreak", "1,2,3", "this child has 1 count, not 3"},
  };
  for (const auto& entry : cases) {
    const Result result =
        run_on("eval", entry[0], {"--of", entry[1], "--counts", entry[2], "--json"});
    INFO(entry[0], entry[2], "\n", result.out, result.err);
    CHECK((result.status == 0 ? result.json()["exact_probability"] == entry[3]
                              : result.status == 2 && contains(result.err, "error: " + entry[3])));
  }
}
