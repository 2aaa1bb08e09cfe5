#include "formulas/reading/reading.hpp"

using namespace aggcheck;
using namespace aggcheck::testing;

TEST_CASE("connectives bind in the order ! ^ v => <=>") {
  CHECK(reread("!A ^ B v C => D <=> E.") == "((!A ^ B) v C => D) <=> E.");
  CHECK(reread("A <=> B => C v D ^ !E.") == "A <=> (B => C v (D ^ !E)).");
  CHECK(reread("A ^ (B ^ C) ^ D.") == "A ^ (B ^ C) ^ D.");
  CHECK(reread("!x = y v x != y v true ^ !false.") == "x != y v x != y v (true ^ !false).");
}

TEST_CASE("a chain of implications groups to the left, with a note") {
  CHECK(reread("A => B => C.") == "(A => B) => C.");
  check_says(notes_on("A => B => C."), "m.mln:1:8: note: 'a => b => c' is read as '(a => b) => c'");
  CHECK(notes_on("(A => B) => C.").empty());
}

TEST_CASE("a quantifier reaches to the end of the formula or bracket") {
  CHECK(reread("B ^ EXIST x A(x) v C.") == "B ^ (EXIST x (A(x) v C)).");
  CHECK(reread("(FORALL x A(x)) v C.") == "(FORALL x (A(x))) v C.");
  CHECK(reread("!EXIST x (A(x)) => C.") == "!(EXIST x (A(x) => C)).");
  CHECK(reread("EXIST x,y R(x,y).") == "(EXIST x (EXIST y (R(x, y)))).");
  CHECK(reread("EXIST x(A(x)).") == "(EXIST x (A(x))).");
  CHECK(reread("EXIST >= 3 x FORALL_OTHER y x = y.") == "(EXIST>=3 x (FORALL_OTHER y (x = y))).");
  CHECK(reread("EXIST<3 x A(x).\nEXIST>3 x A(x).") ==
        "(EXIST<=2 x (A(x))).; !(EXIST<=3 x (A(x))).");
}

TEST_CASE("a weight ends at the first space outside brackets") {
  for (const std::string line :
       {"w B", "w !B", "w v", "w v(x)", "w v v u", "-w B", "w-1 B", "1/3 B", "log(2)/2 A(x)",
        "log(w) B", "exp(w)*w B", "-log(2) (EXIST x (A(x)))", "2 (EXIST x (A(x))) ^ B", "2 1 = x",
        "w (EXIST x (A(x)))", "w*(1+w) B", "sqrt(2)-1 x != y", "1e-40 true"}) {
    CHECK(reread(line + "\n#param w") == line);
  }
  CHECK(reread("#param w\n(1 + w) B") == "1+w B");
  CHECK(reread("#param w\n(w) (B)") == "w B");
  CHECK(reread("#param w\nw (B) ^ C") == "w B ^ C");
  CHECK(reread("#param w\nlog( 1 - w ) B") == "log(1-w) B");
  CHECK(reread("log(2)B\nlog(2)(A v B)") == "log(2) B; log(2) A v B");
  CHECK(reread("#param w\nw (B)") == "w B");
  CHECK(reread("#param v\n1 A\nv B") == "1 A; v B");
  CHECK(reread("w B\nw*u (B v C)\nlog(u) B") == "w B; w*u B v C; log(u) B");
  CHECK(reread("+1. B\n.5 B\n1.E2 B\n2!B\n2*-3+1 B") == "1 B; 0.5 B; 100 B; 2 !B; 2*(-3)+1 B");
}

TEST_CASE("a formula that begins like a weight is a formula") {
  CHECK(reread("log(\"4a\") v (B ^ C).") == "log(\"4a\") v (B ^ C).");
  CHECK(reread("(A) v (B).") == "A v B.");
  CHECK(reread("A (x) => B.") == "A(x) => B.");
  CHECK(reread("A v (B ^ C).") == "A v (B ^ C).");
  CHECK(reread("log(x) v exp(x).") == "log(x) v exp(x).");
  CHECK(reread("1 = x v x = 2.") == "1 = x v x = 2.");
  CHECK(reread("(1 = x) v B.") == "1 = x v B.");
}

TEST_CASE("infinite weights make hard formulas") {
  CHECK(reread("inf A\n-inf A v B\n+INF B.\n-Inf (A)\ninf (A)") == "A.; !(A v B).; B.; !A.; A.");
}

TEST_CASE("keywords are taken in any letter case, but not where only a name can stand") {
  CHECK(reread("B V exist x Forall_Other y TRUE.") == "B v (EXIST x (FORALL_OTHER y (true))).");
  CHECK(reread("LOG(2) B") == "log(2) B");
  CHECK(reread("Exist(x) ^ forall ^ True(x).") == "Exist(x) ^ forall ^ True(x).");
  CHECK(reread("Exist v B.\nv(v) v V.") == "(EXIST v (B)).; v(v) v V.");
  CHECK(reread("Exist\nTrue\nExist v B v True.") == "Exist v B v True.");
  CHECK(reread("A(exist) ^ exist = true.") == "A(exist) ^ exist = true.");
  CHECK(model_of("#CHILD B\n#Param w IN (0,1)\nw B").children == std::vector<std::string>{"B"});
}

TEST_CASE("a formula goes on over a line break at a connective or inside brackets") {
  CHECK(reread("1 A ^\n B\n2 A\n v B\nA\n => B.\n3 (A\n)") == "1 A ^ B; 2 A v B; A => B.; 3 A");
  CHECK(reread("1 B\n(1+1) B") == "1 B; 1+1 B");
}

TEST_CASE("a file reads the same however it was saved") {
  const std::string clean = to_string(model_of("#child B\nA(person)\nB\n1.5 B ^ A(x)\nB."));
  for (const char* text : {"\xEF\xBB\xBF#child B\r\nA(person)\r\nB\r\n1.5 B ^ A(x)\r\nB.\r\n",
                           "#child\tB \rA( person )\rB()\r\t1.5\tB^A(x) // caf\xE9\rB .",
                           "/* a\n b */#child B\n\nA(person)\nB\n1.5\xC2\xA0"
                           "B /**/ ^ A(x)\nB.// end"}) {
    CHECK(to_string(model_of(text)) == clean);
  }
}

TEST_CASE("declarations and directives") {
  const std::string text =
      "#distinct\n#child B\n#hidden G\n#param a in (0,1]\n#param b in [-1/3,inf)\n#param c\n"
      "grade = {High, 2, \"so so\"}\nG(student, grade!)\nB\n\na G(s, \"so so\")\n";
  const Model model = model_of(text);
  CHECK(to_string(model) == text);
  CHECK(model.parameters[0].upper->included);
  CHECK_FALSE(model.parameters[1].upper);
  CHECK(model.predicates[0].slots[1].values == Predicate::Values::exactly_one);
  CHECK(model.domains[0].constants == std::vector<std::string>{"High", "2", "so so"});
}

TEST_CASE("domains are inferred") {
  const auto signature = [](const std::string& text) {
    return to_string(*find_predicate(model_of(text), "N"));
  };
  CHECK(signature("1 N(x, y)") == "N(individual, individual)");
  CHECK(signature("1 N(y)\nA(person)") == "N(person)");
  CHECK(signature("T(student, course)\n1 N(a, b)\nT(s, c) ^ d = c => N(d, s).") ==
        "N(course, student)");
  CHECK(signature("T(student, course)\ncourse = {Art}\n1 N(Art)") == "N(course)");
  CHECK(signature("G(student, grade!)\ngrade = {A, B}\n1 N(x)") == "N(student)");

  const Model shadowed = model_of("S(student)\nC(course)\nS(x) ^ EXIST x C(x).");
  const Formula& formula = shadowed.statements[0].formula;
  CHECK(formula.operands[0].arguments[0].domain == "student");
  CHECK(formula.operands[1].arguments[0].domain == "course");
  CHECK(free_variables(formula) == std::vector<Argument>{{"x", "student"}});
}

TEST_CASE("a file lists what it uses of the other's declarations") {
  const Source other{.text = "#param w\n#param u\nperson = {Al}\nA(person!)\nC(course)"};
  const Model model = read_models(other, {.text = "w (B) ^ A(x)"})[1];
  CHECK(to_string(model) == "#param w\nperson = {Al}\nB\nA(person)\n\nw B ^ A(x)\n");
  CHECK_THROWS_AS(static_cast<void>(read_models(other, {.text = "A(course)"})), InputError);
}

TEST_CASE("two files rely on each other's declarations") {
  const std::vector<Model> models =
      read_models({.text = "C(course)\n1 S(x)"}, {.text = "S(student)\n1 C(x)"});
  CHECK(to_string(models[0].predicates[1]) == "S(student)");
  CHECK(to_string(models[1].predicates[1]) == "C(course)");
}

TEST_CASE("bare formulas share their free variables") {
  const Model model = read_formulas({{.text = "x = x."}, {.text = "C(x)"}});
  CHECK(statements_of(model) == "x = x.; C(x).");
  CHECK(model.statements[0].formula.arguments[0] == model.statements[1].formula.arguments[0]);
}

TEST_CASE("a lone weight may have spaces") {
  CHECK(to_string(read_expression({.text = " 1 - log (2 * w) / 3"})) == "1-log(2*w)/3");
  CHECK_THROWS_AS(static_cast<void>(read_expression({.text = "1 2"})), InputError);
}

TEST_CASE("likely slips get a note") {
  check_says(notes_on("B\n1 B\nB"), "3:1: note: 'B' is read as declared a second time");
  check_says(notes_on("A(x)\n1 A(x)"), "a declaration, with a domain named 'x'");
  check_says(notes_on("A(person)."), "a hard formula, with a variable 'person'");
  check_says(notes_on("1 A(X)"), "'X' is read as a constant");
  check_says(notes_on("g = {High}\nG(g!)\n1 G(Hihg)"), "'Hihg' is added to the members of 'g'");
  check_says(notes_on("d = {bob}\n1 A(bob)"), "'bob' is read as a variable");
}
