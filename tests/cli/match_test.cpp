// `check` against a specification, and `equiv --conditional` with hidden predicates on both sides.
#include <doctest/doctest.h>

#include "support/cases.hpp"

using namespace support;

namespace {

std::string spec_case(const std::string& name) {
  return project_path("tests/cases/specs/" + name + ".mln");
}

/// A noisy-or in which each true parent passes, or is blocked, with these odds.
std::string passing_or(const std::string& odds) {
  return "#child B\n#hidden H\nH(x) => A(x).\nlog(" + odds + ") H(x)\nB <=> EXIST x H(x).\n";
}

std::string blocking_or(const std::string& odds) {
  return "#child B\n#hidden H\nlog(" + odds + ") H(x)\nB <=> EXIST x (A(x) ^ !H(x)).\n";
}

Result compare_conditionals(const std::string& old_text, const std::string& new_text) {
  const Scratch scratch;
  return run({"equiv", "--conditional", "--json", scratch.file("old.mln", old_text),
              scratch.file("new.mln", new_text)});
}

}  // namespace

TEST_CASE("a mismatch is the smallest, and has both probabilities") {
  struct Row {
    const char* name;
    int size;
    const char* model;
    const char* specified;
  };
  for (const Row& row :
       {Row{"swapped", 2, "0.7", "0.3"}, Row{"shared-selector", 4, "0.5", "0.25"},
        Row{"at-least-50", 50, "0", "1"}, Row{"parity", 5, "0", "1"},
        Row{"diagonal", 1, "0.5", "0.75"}, Row{"distorted-parent", 1, "0.5", "3/8"},
        Row{"capped", 31, "2147483647/2147483648", "1073741823/1073741824"}}) {
    INFO(row.name);
    const Result result = run({"check", spec_case(row.name), "--json"});
    const nlohmann::json mismatch = result.json()["mismatch"];
    CHECK(result.status == 1);
    CHECK(mismatch["size"] == row.size);
    CHECK(mismatch["proved_smallest"] == true);
    CHECK(mismatch["model"]["exact"] == row.model);
    CHECK(mismatch["specified"]["exact"] == row.specified);
  }
}

TEST_CASE("the status of check is the worse of its two answers") {
  CHECK(run({"check", spec_case("noisy-or")}).status == 0);
  CHECK(run({"check", spec_case("logistic")}).status == 1);
  CHECK(run({"check", spec_case("late-parity")}).status == 3);
  const Result batch = run({"check", spec_case("noisy-or"), spec_case("swapped")});
  CHECK(batch.status == 1);
  CHECK(contains(batch.out, "dependent; matches its specification\n"));
  CHECK(contains(batch.out, "dependent; does not match its specification, with 1 person, 1 venue"));
  const std::string entry = "dependent: or\nnew B <=> EXIST x A(x).\nnew #spec P(B) = ";
  CHECK(run_on("expect", entry + "or of A(x)\n").status == 0);
  CHECK(run_on("expect", entry + "and of A(x)\n").status == 1);
}

TEST_CASE("a mismatch in a long chain names only the last node that is wrong") {
  constexpr int nodes = 60;
  std::ostringstream model;
  model << "#spec P(N0) = 1/2\n";
  for (int node = 1; node < nodes; ++node) {
    const std::string child = "N" + std::to_string(node);
    const std::string parent = "N" + std::to_string(node - 1);
    model << "#spec P(" << child << " | " << parent << ") = 3/4\n#spec P(" << child << " | !"
          << parent << ") = 1/4\n"
          << (node <= 40 ? "log(4) " : "log(3) ") << child << " <=> " << parent << "\n";
  }
  const nlohmann::json mismatch = run_on("check", model.str(), {"--json"}).json()["mismatch"];
  CHECK(mismatch["children"] == nlohmann::json{{"N40", true}});
  CHECK(mismatch["inputs"]["atoms"].contains("N39"));
}

TEST_CASE("two conditionals are compared with each model's hidden predicates summed out") {
  CHECK(compare_conditionals(passing_or("3"), blocking_or("1/3")).status == 0);
  const Result result = compare_conditionals(passing_or("3"), blocking_or("3"));
  CHECK(result.status == 1);
  CHECK(result.json()["smallest_size"] == 1);
  CHECK(result.json()["mismatch"]["old"]["exact"] == "0.75");
  CHECK(result.json()["mismatch"]["new"]["exact"] == "0.25");
  // A child that both define alike need not have a closed sum.
  const std::string shared = "#child C\n1 C(x) ^ C(y) ^ B\n";
  CHECK(compare_conditionals(passing_or("3") + shared, blocking_or("1/3") + shared).status == 0);
  // Parents that only one model rules out have a conditional in the other alone.
  const std::string rules_out = "B v (EXIST x H(x)).\n";
  CHECK(compare_conditionals(passing_or("3") + rules_out, blocking_or("1/3")).status == 1);
}
