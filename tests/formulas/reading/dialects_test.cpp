#include <array>

#include "formulas/reading/reading.hpp"

using namespace aggcheck;
using namespace aggcheck::testing;

TEST_CASE("a feature settles the dialect") {
  const std::vector<std::array<std::string, 3>> cases = {
      {"1 \\exists Y: (r(X,Y) | b(X))\nd = 3", "wfomc", "1 (EXIST y (r(x, y) v b(x)))"},
      {"# it's \"a\" note\n~a(X) & q -> b(X).", "wfomc", "!a(x) ^ q => b(x)."},
      {"1 p(?x, cup.n.01) ^ ?x=/=?Y", "pracmln", "1 p(x, \"cup.n.01\") ^ x != x'Y"},
      {"p(d, d?)\n1 a(x) v b(x) ^ c(x)", "pracmln", "1 (a(x) v b(x)) ^ c(x)"},
      {"#fixweight\n1 a(x)", "pracmln", "1 a(x)"},
      {"-float('inf') a(x)\nfloat(\"inf\") b(x)", "pracmln", "!a(x).; b(x)."},
      {"$p = 0.2\nlog(1 - $p) a(x)\n$p b(x)", "pracmln", "log(1-0.2) a(x); 0.2 b(x)"},
      {"count(p(x,y)|x)=2.", "pracmln", "(EXIST=2 y (p(x, y)))."},
      {"EXISTS y (r(x,y)) => c(x).", "probcog", "(EXIST y (r(x, y))) => c(x)."},
      {"p(d) 2.0 0\nq 1 0.5", "forclift", "log(2) p(x); p(x).; log(0.5) !q"},
      {"a(x) <= b(x) ^ c(x).", "forclift", "a(x) v !(b(x) ^ c(x))."},
      {"1 r(x,y), x != y\nr(x,y), x ≠ y.", "forclift", "1 r(x, y) ^ x != y; r(x, y) v !(x != y)."},
      {"d = 3 {A}\n/* a /* b */ c */ a(A).", "forclift", "a(A)."},
      {"d = {1,...,3}\np(d, d!)\nlog(1/3) p(x, 1)", "native", "log(1/3) p(x, 1)"},
  };
  for (const auto& [text, dialect, statements] : cases) {
    const Model model = model_of(text);
    CHECK(model.dialect == dialect);
    CHECK(statements_of(model) == statements);
    CHECK(reread(text, dialect) == statements);
  }
  check_says(notes_on("1 a(?x)"), "1:5: note: this settles the dialect: pracmln's PRAC grammar");
  check_says(error_in("1 a(?x)\n1 a(?x"), "because of the '?' on line 1");
  check_says(error_in("1 a(?x)", "native"), "expected a variable or a constant");
}

TEST_CASE("the same text has the meaning of its dialect") {
  const std::string mixed = "a(x) v b(x) ^ c(x).";
  CHECK(reread(mixed, "forclift") == "a(x) v (b(x) ^ c(x)).");
  CHECK(reread(mixed, "pracmln") == "(a(x) v b(x)) ^ c(x).");
  CHECK(reread(mixed, "ProbCog") == "(a(x) v b(x)) ^ c(x).");
  CHECK(reread("a(?x) v b(x) ^ c(?x).", "pracmln") == "a(x) v (b(\"x\") ^ c(x)).");
  const std::string reach = "EXIST y (r(x,y)) => c(x).";
  CHECK(reread(reach, "alchemy") == "(EXIST y (r(x, y) => c(x))).");
  CHECK(reread(reach, "pracmln") == "(EXIST y (r(x, y))) => c(x).");
  check_says(error_in("EXIST y r(x,y) => c(x).", "probcog"), "how far this quantifier reaches");
  CHECK(reread("$p = 1-0.25\n2*$p a(x)", "probcog") == "2*(1-0.25) a(x)");
  CHECK(reread("$p = (1-0.25)\n2*$p a(x)", "pracmln") == "2*(1-0.25) a(x)");
  check_says(error_in("$p = 1-0.25\n2*$p a(x)", "pracmln"), "different values");
}

TEST_CASE("a chain of arrows is grouped as its tool groups it, or refused") {
  CHECK(reread("a <= b <= c.", "forclift") == "a v !(b v !c).");
  CHECK(reread("(a <= b) <= c.", "forclift") == "(a v !b) v !c.");
  CHECK(reread("p -> (q -> r) <-> s -> t.", "wfomc") == "(p => (q => r)) <=> (s => t).");
  for (const char* text : {"p -> q -> r.", "1 p -> q -> r | s", "~(p & q -> ~r -> s)."}) {
    check_says(error_in(text, "wfomc"), "groups a chain");
  }
  for (const char* text : {"a <= b => c.", "a => b <= c."}) {
    check_says(error_in(text, "forclift"), "both '=>' and '<='");
  }
}

TEST_CASE("a macro has one value") {
  CHECK(reread("$w = 1\n$w a\n$w = 1.0\n$w b") == "1 a; 1 b");
  check_says(error_in("$w = 1\n$w a\n$w = 3\n$w b"), "3:2: error: '$w' is set again");
}

TEST_CASE("a variable with a plus is the one without only in some dialects") {
  const std::string head = "d = {K, L}\na(d)\nc(d)\n";
  const std::string tied = "2 a(K) ^ c(K); 2 a(L) ^ c(L)";
  const std::string free = "2 a(K) ^ c(x); 2 a(L) ^ c(x)";
  const std::string pairs = "2 a(K) ^ c(K); 2 a(K) ^ c(L); 2 a(L) ^ c(K); 2 a(L) ^ c(L)";
  const std::vector<std::array<std::string, 3>> cases = {
      {"2 a(+x) ^ c(x)", "native", tied},   {"2 a(+x) ^ c(x)", "alchemy", tied},
      {"2 a(+x) ^ c(x)", "pracmln", free},  {"2 a(+?x) ^ c(?x)", "pracmln", free},
      {"2 a(+x) ^ c(x)", "probcog", free},  {"2 a(+x) ^ c(x)", "forclift", free},
      {"2 a(+x) ^ c(+x)", "pracmln", tied}, {"2 a(+x) ^ c(+x)", "forclift", pairs},
  };
  for (const auto& [text, dialect, statements] : cases) {
    CHECK(reread(head + text, dialect) == statements);
  }
  check_says(notes_on(head + "2 a(+x) ^ c(x)"), "'+x' and 'x' are read as one variable");
  check_says(error_in(head + "1 r(+x, x)", "forclift"), "twice in one atom");
  check_says(error_in("1 p(+x)", "forclift"), "the template over '+x'");
}

TEST_CASE("a comment may hold a directive") {
  const Model model = model_of(
      "// aggcheck: #dialect alchemy\r\n//aggcheck:\t#child b\r\n// aggcheck: #param w\r\n"
      "// aggcheck: prose\r\n// see aggcheck: #child a\r\nw a <=> b\r\n");
  CHECK(model.dialect == "alchemy");
  CHECK(model.children == std::vector<std::string>{"b"});
  CHECK(statements_of(model) == "w/2 !a v b; w/2 !b v a");
  CHECK(reread("# aggcheck: #dialect wfomc\n# prose\n1 a(X)") == "1 a(x)");
  CHECK(reread("#dialect prac\n1 a(anna)", "pracmln") == "1 a(\"anna\")");
  CHECK(reread("#dialect alchemy\n2 a <=> b", "native") == "2 a <=> b");
  check_says(notes_on("#dialect alchemy\n1 a", "native"), "read as the native syntax instead");
  check_says(error_in("#dialect lomrf\n1 a"), "1:10: error: there is no dialect");
  check_says(error_in("#dialect alchemy\n1 a(?x)"), "expected a variable");
  check_says(error_in("// aggcheck: #chlid a\n1 a"), "no directive '#chlid'");
}

TEST_CASE("an ambiguous reading gets a note, unless the dialect was given") {
  const std::vector<std::array<std::string, 3>> cases = {
      {"a v b ^ c.", "1:3: note: 'a v b ^ c' is read as 'a v (b ^ c)'", "--dialect probcog"},
      {"EXIST y (r(y)) => c.", "1:16: note: the quantifier is read as reaching", "--dialect"},
      {"1 a <=> b", "1:1: note: the whole formula is read as carrying", "--dialect alchemy"},
      {"1 FORALL x a(x)", "the whole formula is read as carrying", "--dialect alchemy"},
  };
  for (const auto& [text, note, flag] : cases) {
    check_says(notes_on(text), note);
    check_says(notes_on(text), flag);
    CHECK(notes_on(text, "native").empty());
  }
  CHECK(notes_on("a v (b ^ c).\n(EXIST y (r(y))) => c.\n1 a ^ b => c\n1 a ^ !b").empty());
}

TEST_CASE("Python's float changes no weight") {
  CHECK(reread("a(d)\nlog(float(2)/3) a(x)\nfloat(1)/domSize(d) a(x)\nfloat('-.5') !a(x)") ==
        "log(2/3) a(x); 1/size(d) a(x); -0.5 !a(x)");
  CHECK(reread("a(d)\n1/float(1+domSize(d)) a(?x)") == "1/(1+size(d)) a(x)");
  CHECK(notes_on("float(2)/3 a(x)", "pracmln").empty());
  check_says(error_in("float('two') a(x)"), "float takes a number");
}

TEST_CASE("logx(0) is impossible") {
  CHECK(reread("logx(0) a(x)\nlogx(1-1.0) b(x)\nlogx(0.5) c(x)") ==
        "!a(x).; !b(x).; log(0.5) c(x)");
  check_says(notes_on("logx(0) a(x)"), "-100");
}

TEST_CASE("ranges and sizes give members") {
  using Names = std::vector<std::string>;
  CHECK(model_of("d = {1,...,3,\n 7}\nd = {7, A}").domains[0].constants ==
        Names{"1", "2", "3", "7", "A"});
  CHECK(model_of("d = 3 {A}").domains[0].constants == Names{"A", "d0", "d1"});
  CHECK(model_of("a(X).\nd = 2").domains[0].constants == Names{"d0", "d1"});
}

TEST_CASE("templates are written out with the full weight") {
  CHECK(reread("c = {R, G}\np(d, c)\n2 p(x, +k) => q(k)") ==
        "2 p(x, R) => q(R); 2 p(x, G) => q(G)");
  CHECK(reread("1 *a(x) v *(b ^ c)") ==
        "1 a(x) v (b ^ c); 1 a(x) v !(b ^ c); 1 !a(x) v (b ^ c); 1 !a(x) v !(b ^ c)");
}

TEST_CASE("WFOMC's constraints and evidence become hard formulas") {
  CHECK(reread("ExactlyOne[P, Q, R].") ==
        "P(x) v Q(x) v R(x).; !(P(x) ^ Q(x)).; !(P(x) ^ R(x)).; !(Q(x) ^ R(x)).");
  CHECK(reread("1 a(X)\nd = 3\n|a| <= 2\na(d0), ~a(d1)") ==
        "1 a(x); (EXIST<=2 x (a(x))).; a(\"d0\").; !a(\"d1\").");
  CHECK(reread("\\forall X: (\\exists_{=2} Y: (r(X,Y))).") == "(FORALL x (EXIST=2 y (r(x, y)))).");
}

TEST_CASE("Alchemy splits a weight over clauses") {
  const auto split = [](const char* text) { return reread(text, "alchemy"); };
  CHECK(split("3 q <=> EXIST x a(x)") == "3/2 !q v (EXIST x (a(x))); 3/2 !a(x) v q");
  CHECK(split("1 f(x,y) => (s(x) <=> s(y))") ==
        "1/2 !f(x, y) v !s(x) v s(y); 1/2 !f(x, y) v !s(y) v s(x)");
  CHECK(split("2 a ^ !b ^ (c v d)") == "2/2 c v d; 2/2 a ^ !b");
  CHECK(split("4 (a ^ b) v (!a ^ !b)") == "4/4 a v !a; 4/4 a v !b; 4/4 b v !a; 4/4 b v !b");
  CHECK(split("3 (a v b) ^ (b v a) ^ (c v c)") == "3/3 a v b; 3/3 b v a; 3/3 c");
  CHECK(split("1 FORALL x a(x)") == "1 a(x)");
  CHECK(split("1 a(x) v FORALL x b(x)") == "1 a(x) v b(x_1)");
  CHECK(split("1 !(a <=> b)") == "1/4 a v b; 1/4 a v !a; 1/4 !b v b; 1/4 !b v !a");
  CHECK(split("q <=> FORALL x a(x).") == "q <=> (FORALL x (a(x))).");
  for (const char* text :
       {"1 EXIST y r(x,y) ^ s(y)", "1 EXIST y FORALL x r(x,y)", "1 q ^ EXIST x a(x)"}) {
    check_says(error_in(text, "alchemy"), "depend on the population's size");
  }
}

TEST_CASE("what has no meaning here is refused by name") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"p(person)\nq(thing)\nperson motherOf(person)", "a function declaration"},
      {"1 p(motherOf(x))", "a function, here 'motherOf'"},
      {"1 f(x) = y", "a function, here 'f'"},
      {"#fuzzy\np(d)", "a fuzzy predicate"},
      {"#unique{+?a,+?b}", "#unique"},
      {"1 p|q(?x)", "a template over predicates"},
      {"LEQ(X,Y) -> a(X).", "the order axiom 'LEQ'"},
      {"1 p(x) ^ x < y", "an order comparison"},
      {"r(X,Y).\nd = 3\n|r| = 2", "not a counting quantifier"},
      {"a(X) | b(X).\nd = 3\n|a| - |b| = 0", "not a counting quantifier"},
      {"count(r(x,y)) = 2.", "not a counting quantifier"},
      {"p(d) 1.0 -1.0", "a negative factor"},
      {"p(x, +y) => q(x)", "this template has neither a weight"},
      {"r(d)\n1 r(Y)\n|r(x)| == 3", "3:1: error: a cardinality constraint"},
      {"r(d)\n1 r(x) ^ |r(x)| == 3", "2:10: error: a cardinality constraint"},
      {"#dialect alchemy\ncount(r(x,y)) = 2.", "2:1: error: a cardinality constraint"},
      {"p(d)\n1 p(x) ^ p(y) ^ x <= y", "2:19: error: an order comparison"},
      {"p(d)\nint min(int, int)", "2:1: error: a function declaration"},
      {"1 p(+x)", "has no members"},
      {"P(a(x) ^ b(x))=0.2", "a probability constraint"},
      {"Head(x) :- Body(x)", "a rule with ':-'"},
      {"1 p(t++)", "arithmetic"},
      {"1 p(x), x in d", "sub-domain"},
      {"#include \"f.cpp\"", "linked-in functions"},
      {"1 a(X) & b(x)", "'x' is not a member"},
      {"s = {N}\nt = {0}\nS(s, t)\n1 S(x, N)", "'N' is a member of 's'"},
  };
  for (const auto& [text, message] : cases) {
    check_says(error_in(text), message);
  }
}
