// `marginal` with formulas, `--given` and `--evidence`.
#include <fmt/format.h>

#include <iomanip>

#include "marginals/asking.hpp"
#include "support/cases.hpp"

using namespace support;

namespace {

/// Words, of which those in single quotation marks may have spaces.
std::vector<std::string> shell_words(const std::string& text) {
  std::vector<std::string> words;
  std::istringstream stream(text);
  for (std::string word; stream >> std::quoted(word, '\'');) {
    words.push_back(word);
  }
  return words;
}

/// `lines` are the evidence, if there are any.
Result ask_given(const std::string& model, const std::string& flags, const std::string& lines) {
  const Scratch scratch;
  std::vector<std::string> arguments = shell_words(flags);
  arguments.insert(arguments.begin(), {"marginal", scratch.file("subject", model)});
  if (!lines.empty()) {
    arguments.insert(arguments.end(), {"--evidence", scratch.file("known.db", lines)});
  }
  return run(arguments);
}

struct ConditionalCase {
  std::string model;
  std::string flags;
  std::string lines;
  int status = 0;
  /// A part of what is printed.
  std::string printed;
};

const std::string tied_model = "A(person)\nB(person)\nlog(3) A(x) ^ B(x)\n";
const std::string graded_model =
    "grade = {High, Low}\nGrade(person, grade!)\nGood\nlog(2) Good ^ Grade(x,High)\n"
    "log(1/2) Good ^ Grade(x,Low)\n";
const std::string caused_net = "#param p\nP(A) = p\nP(B | A) = 1\nP(B | !A) = 1/2\n";

}  // namespace

TEST_CASE("every counting case gives its answers") {
  for (const auto& file : files_in("tests/cases/counting", ".mln")) {
    std::ifstream lines(file);
    int answers = 0;
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("// answer:")) {
        continue;
      }
      const std::vector<std::string> words = shell_words(line);
      std::vector<std::string> arguments{"marginal", file, "--json"};
      for (auto word = words.begin() + 2; *word != "=>"; ++word) {
        arguments.push_back(word->ends_with(".db") ? (file.parent_path() / *word).string() : *word);
      }
      const Result result = run(arguments);
      INFO(file.string(), ": ", line, "\n", result.out, result.err);
      CHECK(result.status == 0);
      if (result.status == 0) {
        CHECK(result.json()["rows"][0]["probability"].get<double>() ==
              about(std::stod(words.back())));
      }
      ++answers;
    }
    CHECK(answers > 0);
  }
}

TEST_CASE("conditions give the right value, or say what is wrong") {
  const std::string& tied = tied_model;
  const std::vector<ConditionalCase> cases{
      {tied, "--query A(Ann) --given B(Ann)", "", 0, "3/4"},
      {tied, "--query A(Ann) --given B(Ann)", "", 0, "P(A(Ann) | B(Ann))"},
      {tied, "--query A --given B(Ann)", "", 0, "2/3"},
      {tied, "--query A --given B(Ann)", "", 0, "size of person: the least"},
      {tied + "person = {P, Q, R}", "--query A --json", "", 0, R"({"person":3})"},
      {tied + "person = {P, Q, R}", "--query A(S) --json", "", 0, R"({"person":4})"},
      {tied, "--query A --json", "person = {P, Q}\nA(P)", 0, R"({"person":"members"})"},
      {tied, "--query 'A(Ann) ^ A(Bob)' --size 9", "", 0, "4/9"},
      {tied, "--query 'EXIST x A(x)' --size 2", "", 0, "8/9"},
      {tied, "--query 'Ann = Bob'", "", 0, "0 "},
      {tied, "--query A(Ann) --closed B", "B(Bob)", 0, "1/2"},
      {tied, "--query A(Ann) --closed B", "?B(Ann)", 0, "2/3"},
      {tied, "--query A(Ann) --closed B", "?B(Ann)\r\nB(Ann)\r\n", 0, "3/4"},
      {tied, "--query 'EXIST x A(x)' --closed B --size 3", "B(Bob)", 0, "15/16"},
      {tied, "--query A(Ann) --given B(Ann) --csv", "", 0, "A(Ann),B(Ann),,"},
      {tied, "--query A(Ann) --given B(Ann) --json", "", 0, R"json("given":["B(Ann)"])json"},
      {tied, "--query A --given 'EXIST>=3 x B(x)' --size 2..3", "", 0, "impossible"},
      {tied + "B(x) => A(x).", "--query A", "B(Bob)\n!A(Bob)", 1, "the evidence is impossible"},
      {tied + "C\nC.", "--query A --given !C", "", 1, "the evidence is impossible"},
      {tied, "--query A", "B(Bob)\n!B(Bob)", 1, "contradicts an earlier line"},
      {graded_model, "--query Good", "Grade(Ann,High)\n!Grade(Bob,Low)", 0, "4/5"},
      {graded_model, "--query Good --closed Grade --size 2", "Grade(Ann,High)", 1, "impossible"},
      {"A(person)\nB(person)\nlog(size(person)) A(x) ^ B(x)", "--query A(Ann) --size 7", "B(Ann)",
       0, "7/8"},
      {caused_net, "--query A --given B --set p=1/2 --partition", "", 0, "2/3    0.75"},
      {caused_net, "--query A --given !B", "", 0, "0 "},
      {caused_net, "--query B --given !A", "", 0, "1/2"},
      {caused_net, "--query B --given 'A ^ !B'", "", 1, "impossible"},
      {"R(a, b)\nP(R(x,y)) = 1/2\nP(M) = majority of R(x,y)", "--query R --given M", "", 3,
       "counts over several variables"},
      {tied, "--query 'A(x) ^ B(x)'", "", 2, "'x' is free"},
      {tied, "--query A --given C(Ann)", "", 2, "no predicate 'C'"},
      {tied, "--query A --given 'B(Ann,Bob)'", "", 2, "takes 1 argument"},
      {tied, "--query A --closed B", "", 2, "needs --evidence"},
      {tied, "--query A --closed C", "B(Bob)", 2, "no predicate 'C'"},
      {tied, "--query A --size 2", "B(Ann)\nB(Bob)", 2, "person=3"},
      {tied, "--query A", "0.5 B(Ann)", 2, "known.db:1:1"},
      {graded_model, "--query Good --given Grade(Ann,Top)", "", 2, "not a member of grade"}};
  for (const ConditionalCase& asked : cases) {
    const Result result = ask_given(asked.model, asked.flags, asked.lines);
    INFO(asked.model, "\n", asked.flags, "\n", asked.lines, "\n", result.out, result.err);
    CHECK(result.status == asked.status);
    CHECK(contains(result.out + result.err, asked.printed));
  }
}

TEST_CASE("thousands of individuals with evidence of their own are ordinary") {
  std::string lines;
  for (int person = 1; person <= 3001; ++person) {
    lines += fmt::format("Grade({0},{1})\n{2}A({0})\n", person, person % 2 == 1 ? "High" : "Low",
                         person % 3 == 0 ? "!" : "");
  }
  for (const std::string flags : {"", "--fixed person", "--closed Grade,A"}) {
    const Result result = ask_given(graded_model + "person = {1,...,3001}\nA(person)\n1 A(x)\n",
                                    "--json --query Good " + flags, lines);
    INFO(flags, result.out, result.err);
    REQUIRE(result.status == 0);
    CHECK(result.json()["rows"][0]["probability"].get<double>() == about(2.0 / 3));
  }
}
