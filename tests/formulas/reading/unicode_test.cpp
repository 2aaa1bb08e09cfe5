#include "formulas/reading/reading.hpp"

using namespace aggcheck;
using namespace aggcheck::testing;

TEST_CASE("typeset text reads as its plain spelling") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"−1.5e−3\u2009¬A(x)", "-1.5e-3 !A(x)"},
      {"–2\u202FA(x)∨B ∧ C → D ↔ E", "-2 A(x) v B ^ C => D <=> E"},
      {"1\u3000A（x）", "1 A(x)"},
      {"1 Smo\u200Bkes(x) =\u2060> Can\u00ADcer(x)\u200E", "1 Smokes(x) => Cancer(x)"},
      {"// a\u20281 A // b\u20292 B // c\xC2\x85"
       "3 C",
       "1 A\n2 B\n3 C"},
      {"1 A(Zoe\u0301) ^ A(\"Zoe\u0301\") ^ A(“Zoé”\u200B)", "1 A(Zoé) ^ A(Zoé) ^ A(Zoé)"},
      {"#child Cafe\u0301\n1 Café ^ A(E\u0301mile)", "1 Café ^ A(\"Émile\")"},
      {"1 Proﬁt(x) // caf\xE9", "1 Profit(x)"},
  };
  for (const auto& entry : cases) {
    CHECK(reread(entry.first) == reread(entry.second));
  }
  CHECK(reread("\\forall X: (¬A(X)).", "wfomc") == reread("\\forall X: (~A(X)).", "wfomc"));
}

TEST_CASE("names that are different stay different") {
  const std::string text = "1 A(\"a−b\") ^ A(\"x²\") ^ A(\"a\u00A0b\")";
  CHECK(reread(text) == text);
}

TEST_CASE("a sign with no plain spelling is named, at its place") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"10² B", "'²' (U+00B2)"},
      {"½ B", "'½' (U+00BD)"},
      {"1 A \xC2\x81", "the control character U+0081"},
      {"// c\u2028−1 Zoe\u0301\u200B ∧ ¬)", "m.mln:2:11: error"},
      {"1 A\u2028−1 ¬A(x)\u2028B.", "\n  2 | −1 ¬A(x)\n    |     ^~~~\n"},
  };
  for (const auto& entry : cases) {
    check_says(error_in(entry.first), entry.second);
  }
}

TEST_CASE("an included file is found by the bytes of its name") {
  const Source source{
      .name = "a", .text = "#include \"e\u0301–1\"", .includes = {{"e\u0301–1", "1 B"}}};
  CHECK(statements_of(read_model(source)) == "1 B");
}
