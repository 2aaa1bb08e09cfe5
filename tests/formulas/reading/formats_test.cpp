#include "formulas/reading/reading.hpp"
#include "formulas/reading/unweighted.hpp"

using namespace aggcheck;
using namespace aggcheck::testing;

namespace {

std::string sentence_read(const std::string& text, const std::string& name = "m.wfomcs") {
  return statements_of(read_model({.name = name, .text = text}));
}

}  // namespace

TEST_CASE("each of Tuffy's features settles the dialect") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"*p(d)\n1 p(x)", "1 p(x)"},
      {"p(d who, e what!)\n1 p(x, y)", "1 p(x, y)"},
      {"@-1.5 p(x)", "-1.5 p(x)"},
      {"1 p(x), !q(x) => r(x) v s(x)", "1 p(x) ^ !q(x) => r(x) v s(x)"},
      {"p(x),\r\n q(x)\r\n => r(x).", "p(x) ^ q(x) => r(x)."},
      {"1 p(x,y), x != y => q(x)", "1 p(x, y) ^ x != y => q(x)"},
      {"1 EXIST y p(x,y), q(y) => r(x)", "1 (EXIST y (p(x, y) ^ q(y) => r(x)))"},
      {"1 p(x,y) v [x <> y AND NOT x = A || y = A]", "1 p(x, y) v ((x != y ^ x != A) v y = A)"},
      {"[Label] \"one\"\n1\np(x)", "1 p(x)"},
  };
  for (const auto& [text, statements] : cases) {
    CHECK(model_of(text).dialect == "tuffy");
    CHECK(reread(text) == statements);
    CHECK(reread(text, "tuffy") == statements);
  }
  CHECK(to_string(model_of("**p(d who, e what!)").predicates[0]) == "p(d, e!)");
}

TEST_CASE("the closed-world mark gets a note with the flag that it stands for") {
  check_says(notes_on("*p(d)\nq(d)\n*r(d)", "tuffy"), "--closed p,r");
  CHECK(model_of("*p(d)\n1 p(x)", "+unweighted").statements.size() == 1);
  check_says(error_in("*p(d)", "alchemy"), "--dialect tuffy");
}

TEST_CASE("what Tuffy has beyond clauses is refused by name") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"p(x) := q(x).", "2:6: error: a rule with"},
      {"@p(x) :- q(x).", "2:7: error: a rule with"},
      {"w: q(w) => p(x)", "2:1: error: a weight that is taken from a variable"},
      {"FD: a -> b", "2:1: error: a functional dependency"},
      {"1 +p(x) => q(x)", "2:3: error: a literal with '+'"},
      {"1 p(x), [contains(x, A)] => q(x)", "a function, here 'contains'"},
      {"1 p(x), [x > 2] => q(x)", "an order comparison"},
      {"1 p(x), x < y => q(y)", "an order comparison"},
      {"1 EXIST y q(y) v x = y v p(x)", "the existential variable 'y'"},
      {"1 p(x), q(x)", "2:7: error: a comma"},
      {"1 p(x) => q(x), r(x)", "2:15: error: a comma"},
      {"1 p(x) v q(x), r(x) => s(x)", "2:14: error: a comma"},
      {"1 p(x), q(x) v r(x) => s(x)", "2:7: error: a comma"},
  };
  for (const auto& [line, message] : cases) {
    check_says(error_in("*p(d)\n" + line), message);
  }
}

TEST_CASE("a .wfomcs file is a hard sentence, with factors, counts and evidence") {
  const std::string text =
      "\\forall X: (\\forall Y: ((r(X,Y) -> r(Y,X)) & ~r(X,X))) # a comment\n"
      "& \\forall X: (\\exists_{=1} Y: (r(X,Y) | q)) & ExactlyOne[a, b]\n"
      "d = 3\n2.5 1 r\n0 3 q\n1 |a| <= 2\n~a(d0)";
  const std::string statements =
      "r(x, y) => r(y, x).; !r(x, x).; (EXIST=1 y (r(x, y) v q)).; a(x) v b(x).; "
      "!(a(x) ^ b(x)).; log(2.5) r(x1, x2); !q.; log(3) !q; (EXIST<=2 x (a(x))).; !a(\"d0\").";
  CHECK(sentence_read(text) == statements);
  CHECK(sentence_read(text, "<stdin>") == statements);
  CHECK(reread(text, "wfomcs") == statements);
  CHECK(sentence_read("q\nd = {a}", "M.WFOMCS") == "q.");
  CHECK(model_of(text, "wfomcs").statements[2].span.line() == 2);
  check_says(error_in(text), "--unweighted");
}

TEST_CASE("what a .wfomcs file cannot mean is refused at its line") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"1 -1 a", "3:3: error: a negative factor"},
      {"2 a", "3:1: error: a predicate takes two factors"},
      {"2 1 c", "3:5: error: the sentence has no predicate 'c'"},
      {"2 1 a\n3 1 a", "4:1: error: 'a' has factors already"},
      {"|r| = 2", "3:1: error: this cardinality constraint on the relation 'r'"},
      {"|a| + |a| = 2", "on several predicates"},
      {"2 |a| = 2", "with a coefficient"},
      {"r(d0, d1)", "3:1: error: this is neither a line of factors nor evidence"},
  };
  for (const auto& [line, message] : cases) {
    check_says(error_in("\\forall X: (a(X) | r(X,X))\nd = 3\n" + line, "wfomcs"), message);
  }
  check_says(error_in("a(X)\nd = 3", "wfomcs"), "a free variable");
  check_says(error_in("\\forall X: (a(X))", "wfomcs"), "expected a connective or the domain");
  check_says(error_in("1 a(X)\nd = 3", "wfomcs"), "takes no weight");
}

TEST_CASE("each formula without a weight gets a parameter of its own") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"A(x) => B\n2 A(x)\nA(x) v B.\n!B", "w1 A(x) => B; 2 A(x); A(x) v B.; w2 !B"},
      {"A(person)\nB\nA(x)\nB\nA(Ann)", "w1 A(x); w2 B; w3 A(Ann)"},
      {"A(x) => B\nA(x)", "w1 A(x) => B; w2 A(x)"},
      {"#param w1\nw1 B\n!B", "w1 B; w2 !B"},
      {"d = {K, L}\nA(d)\nA(+x)\n*A(x)", "w1 A(K); w2 A(L); w3 A(x); w4 !A(x)"},
      {"r(x,y), x != y\nr(x,y), x != y.", "w1 r(x, y) ^ x != y; r(x, y) v !(x != y)."},
      {"a(X) | b(X)\nd = 2\na(d0)", "w1 a(x) v b(x); a(\"d0\")."},
      {"*p(d)\np(x), q(x) => r(x)", "w1 p(x) ^ q(x) => r(x)"},
  };
  for (const auto& [text, statements] : cases) {
    CHECK(reread(text, "+unweighted") == statements);
    check_says(error_in(text), "--unweighted");
  }
  CHECK(reread("a <=> b", "alchemy+unweighted") == "w1/2 !a v b; w1/2 !b v a");
  CHECK(with_lines(weights_to_learn(model_of("#param w\n!B\nw B\n!C", "+unweighted"))) ==
        "w1 (line 2), w2 (line 4)");
}

TEST_CASE("two versions share their parameters, and a base has others") {
  const Source added{.name = "new", .text = "!A(x) v B", .dialect = "+unweighted"};
  const auto old_one = [&](const char* reading) {
    const std::vector<Model> models =
        read_models({.name = "old", .text = "!A(x)", .dialect = reading}, added);
    CHECK(statements_of(models[1]) == "w1 !A(x) v B");
    return statements_of(models[0]);
  };
  CHECK(old_one("+unweighted") == "w1 !A(x)");
  CHECK(old_one("+unweighted-base") == "w2 !A(x)");
}
