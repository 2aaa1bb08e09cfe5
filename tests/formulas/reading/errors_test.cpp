#include "formulas/reading/reading.hpp"

using namespace aggcheck;
using namespace aggcheck::testing;

TEST_CASE("an error shows the place, the cause and a hint") {
  CHECK(error_in("Smokes(person)\r\nFriends(person, person)\r\n1.5\tSmokes(x) => Friends(x)\r\n") ==
        "m.mln:3:18: error: 'Friends' takes 2 arguments, but is given 1\n"
        "  3 | 1.5 Smokes(x) => Friends(x)\n"
        "    |                  ^~~~~~~~~~\n"
        "  hint: line 2 declares it as Friends(person, person)");
  CHECK(error_in("\xEF\xBB\xBF"
                 "1,5 B") ==
        "m.mln:1:2: error: a number has a decimal comma\n"
        "  1 | 1,5 B\n"
        "    |  ^\n"
        "  hint: write it with a point: 1.5");
}

TEST_CASE("bad input is named") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "1:1: error: the file is empty"},
      {"// nothing\n", "the file is empty"},
      {std::string("B\0.\0", 4), "1:1: error: this is a binary file"},
      {"\x89PNG", "the byte 0x89"},
      {"1 (A ^ B\n2 C", "1:3: error: this '(' is never closed"},
      {"B <=> (A(x).", "1:7: error: this '(' is never closed"},
      {"A(x.", "1:2: error: this '(' is never closed"},
      {"log(2 B", "the bracket '(' before it is still open"},
      {"1 A ^ B)", "1:8: error: this bracket closes nothing"},
      {"B. /* more", "1:4: error: this comment is never closed"},
      {"B <=> A(x)", "1:1: error: this formula has neither a weight nor a full stop"},
      {"A(person)\nA(x)", "neither a weight nor a full stop"},
      {"A(Bob)\n1 N(Bob)", "neither a weight nor a full stop"},
      {"1 B.", "a weight or a full stop, not both"},
      {"not B.", "'not' is read as a weight"},
      {"1.5\nB", "this weight has no formula"},
      {"1 B ^", "1:6: error: expected a formula, but found the end of the text"},
      {"A(x) B(x).", "1:6: error: expected a connective"},
      {"A(x) & B.", "formulas are written with ! ^ v"},
      {"1 ∃x A(x)", "formulas are written with ! ^ v"},
      {"log(0,5) B", "decimal comma"},
      {"-0,5 B", "decimal comma"},
      {"1.2.3 B", "this is not a number"},
      {"1 - 2 B", "spaces only inside brackets"},
      {"log(2) / 2 B", "spaces only inside brackets"},
      {"#param w\n2w (B)", "this name runs into the weight"},
      {"EXIST x y R(x,y).", "write a quantifier as in"},
      {"1 p(x), q(x) v r(x)", "a comma between formulas"},
      {"2^3 B", "cannot hold a power"},
      {"sin(2) B", "cannot use the function 'sin'"},
      {"2*inf B", "an infinite weight cannot be part"},
      {"1 A(x)\n1 A(x, y)", "line 1 uses it first, as A(x)"},
      {"S(s)\nC(c)\n1 S(x) ^ C(x)", "3:10: error: 'x' is in the domain 's', but 'C' takes 'c'"},
      {"S(s)\nC(c)\n1 S(x) ^ C(y) ^ x = y", "cannot be compared"},
      {"S(s)\nC(c)\n1 S(x) ^ y = z", "3:10: error: cannot tell which domain 'y' is in"},
      {"EXIST X A(X).", "a quantifier binds a variable"},
      {"EXIST>=2 x,y R(x,y).", "takes one variable"},
      {"EXIST>=1.5 x A(x).", "whole number"},
      {"FORALL=2 x A(x).", "FORALL cannot count"},
      {"1 A(t-1)", "arithmetic in an argument"},
      {"#child C\nB.", "1:8: error: the model has no predicate 'C'"},
      {"#child B\n#hidden B\nB.", "both a child and hidden"},
      {"#child\nB.", "#child needs a name"},
      {"#chlid B\nB.", "there is no directive '#chlid'"},
      {"# a comment\nB.", "a comment begins with //"},
      {"#param w in (1,0)", "the range is empty"},
      {"#param w in (0,1)\n#param w", "declared again with another range"},
  };
  for (const auto& [text, message] : cases) {
    check_says(error_in(text), message);
  }
}

TEST_CASE("nesting is read up to the limit and refused beyond it") {
  const auto nested = [](std::size_t depth) {
    return std::vector<std::string>{repeated("(", depth) + "B" + repeated(")", depth) + ".",
                                    repeated("!", depth) + "B.",
                                    repeated("B => ", depth) + "B.",
                                    repeated("B <=> ", depth) + "B.",
                                    repeated("EXIST x ", depth) + "B.",
                                    repeated("B ^ (", depth) + "B" + repeated(")", depth) + ".",
                                    repeated("exp(", depth) + "1" + repeated(")", depth) + " B"};
  };
  for (const std::string& text : nested(500)) {
    CHECK(reread(reread(text)) == reread(text));
  }
  for (const std::size_t depth : {501U, 20'000U}) {
    for (const std::string& text : nested(depth)) {
      check_says(error_in(text), "the nesting is deeper than the limit of 500");
    }
  }
  check_says(error_in(repeated("-", 20'000) + "1 B"), "the nesting is deeper");
  check_says(error_in(repeated("B <= ", 20'000) + "B.", "forclift"), "the nesting is deeper");
}

TEST_CASE("a long chain does not nest") {
  const Model model = model_of(repeated("1+", 20'000) + "1 " + repeated("B ^ ", 20'000) + "B");
  CHECK(model.statements[0].formula.operands.size() == 20'001);
  CHECK(model.statements[0].weight->operands.size() == 20'001);
}

TEST_CASE("the other limits") {
  std::string clause = "B";
  for (int variable = 0; variable < 200; ++variable) {
    clause += " v A(x" + std::to_string(variable) + ")";
  }
  CHECK(error_in(clause + ".").empty());
  check_says(error_in(clause + " v A(y)."), "more than 200 variables");
  check_says(error_in("1e999999999 B"), "1:1: error: a number's exponent is beyond 10000");
  check_says(error_in(repeated("7", 10'001) + " B"), "more than 10000 digits");
  CHECK(error_in("EXIST=1000000000 x A(x).").empty());
  check_says(error_in("EXIST=1000000001 x A(x)."), "over the limit of 1000000000");
  check_says(error_in("d = {1,...,999999999}"), "more than 1000000 members");
}

TEST_CASE("a very long line is clipped around the place") {
  const std::string error = error_in(repeated("B ^ ", 5000) + ") " + repeated("^ B", 5000));
  check_says(error, "m.mln:1:20001: error:");
  check_says(error, "| ...B ^ B");
  CHECK(error.size() < 500);
}
