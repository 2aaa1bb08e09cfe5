// `check --solve`, as a user meets it.
#include <doctest/doctest.h>

#include "support/program.hpp"

using namespace support;

namespace {

using SolvedValues = std::map<std::string, std::string>;
using SolvedList = std::vector<SolvedValues>;

const std::string weighted_or = "#param w\n#param c\nw B ^ EXIST x A(x)\nc EXIST x A(x)\n";

/// The report, once `check` has accepted each solution as it is printed.
nlohmann::json solve_for(const std::string& names, const std::string& model, int status,
                         const std::vector<std::string>& flags = {}) {
  const auto check = [&](std::vector<std::string> more) {
    more.insert(more.end(), flags.begin(), flags.end());
    return run_on("check", model, std::move(more));
  };
  const Result result = check({"--json", "--solve", names});
  INFO(model, result.out, result.err);
  REQUIRE(result.status == status);
  nlohmann::json report = result.json();
  for (const SolvedValues& solution : report["solutions"].get<SolvedList>()) {
    std::vector<std::string> settings;
    for (const auto& [name, value] : solution) {
      settings.insert(settings.end(), {"--set", std::string(name).append("=").append(value)});
    }
    CHECK(check(settings).status == 0);
  }
  return report;
}

SolvedList all_solutions(const std::string& names, const std::string& model, int status = 0,
                         const std::vector<std::string>& flags = {}) {
  const nlohmann::json report = solve_for(names, model, status, flags);
  CHECK_MESSAGE(report["complete"] == true, report.dump());
  return report["solutions"].get<SolvedList>();
}

SolvedList only(SolvedValues values) {
  return {std::move(values)};
}

}  // namespace

TEST_CASE("solving shows Theorem 2: without quantifiers the child ignores its parents") {
  const std::string family = "#param w\n#param v\n#param c\nw B ^ A(x)\nv B ^ !A(x)\nc A(x)\n";
  CHECK(all_solutions("w,v,c", family) == only({{"v", "w"}, {"c", "0"}}));
  CHECK(all_solutions("v,c", family + "0.7 B\n") == only({{"v", "w"}, {"c", "0"}}));
  CHECK(all_solutions("w,v,c,u", "#param u\n" + family + "u B ^ A(x) ^ A(y)\n") ==
        only({{"v", "w"}, {"c", "0"}, {"u", "0"}}));
  CHECK(all_solutions("c", "#param c\n1 B ^ A(x)\nc A(x)\n", 1).empty());
}

TEST_CASE("a compensating weight is found in terms of the others") {
  const SolvedList compensation = only({{"c", "log(2)-log(1+exp(w))"}});
  CHECK(all_solutions("c", weighted_or) == compensation);
  CHECK(all_solutions("c", weighted_or, 0, {"--set", "w=log(3)"}) == only({{"c", "-log(2)"}}));
  CHECK(all_solutions("c",
                      "#param w\n#param c\n#child H\nT(student,course)\nH(course)\n"
                      "w H(k) ^ EXIST s T(s,k)\nc EXIST s T(s,k)\n") == compensation);
  CHECK(all_solutions("c",
                      "#param w\n#param c\n#hidden N\nB <=> EXIST x N(x).\n"
                      "w N(x) ^ A(x)\nc A(x)\n") == compensation);
  CHECK(all_solutions("c", "#param c\n#child C\n1/size(person) C(x) ^ A(x)\nc A(x)\nA(person)\n", 1)
            .empty());
  CHECK(solve_for("w", weighted_or, 0)["conditions"][0][0] == "2-exp(c) > 0");
}

TEST_CASE("only the worlds that the base allows give equations") {
  const std::string model = "#param w\nEXIST x A(x).\nw B ^ EXIST x A(x)\n";
  CHECK(all_solutions("w", model, 0, {"--split"}) == only({}));
  CHECK(all_solutions("w", model, 1).empty());
}

TEST_CASE("all real roots are solutions, unless they are out of range or a weight is undefined") {
  const std::string squares = "#child C\n(w*w) C(x) ^ A(x)\n2 C(x) ^ !A(x)\n";
  CHECK(all_solutions("w", "#param w\n" + squares).size() == 2);
  CHECK(all_solutions("w", "#param w in (0,inf)\n" + squares) == only({{"w", "sqrt(2)"}}));
  CHECK(all_solutions("w", "#param w in [-1,1]\n" + squares, 1).empty());
  CHECK(all_solutions("w", "#param w\n" + squares + "1/(w*w-2) C(x) v !C(x)\n", 1).empty());
  CHECK(all_solutions("w", "#param w\n((w-1)*(w-1)) B ^ A(x)\n") == only({{"w", "1"}}));
  CHECK(all_solutions("w", "#param w\n((w-1)*(w-1-1e-40)) B ^ A(x)\n").size() == 2);
  CHECK(all_solutions("w", "#param w\n(w*w*w*w-w+1) B ^ A(x)\n", 1).empty());
  const std::string circle = "#param w\n#param v\n#child B C\n(w*w+v*v-5) B ^ A(x)\n";
  CHECK(all_solutions("w,v", circle + "(w*w*v*v-4) C ^ D(x)\n").size() == 8);
  CHECK(all_solutions("w,v", circle + "(w*w*v*v-7) C ^ D(x)\n", 1).empty());
  CHECK(all_solutions("w", "#param w\n(w+sqrt(w)-6) B ^ A(x)\n") == only({{"w", "4"}}));
}

TEST_CASE("the list is not complete where a root has no exact form") {
  const nlohmann::json quintic = solve_for("w", "#param w\n(w*(w*w*w*w*w-w-1)) B ^ A(x)\n", 0);
  CHECK(quintic["complete"] == false);
  CHECK(contains(quintic["unsolved"][0], "1.1673"));
  CHECK(solve_for("w", "#param w\n(w+exp(w)) B ^ A(x)\n", 3)["complete"] == false);
}

TEST_CASE("special values of the other parameters are never passed over") {
  const nlohmann::json logistic = solve_for("c", "#param w\n#param c\nw B ^ A(x)\nc A(x)\n", 3);
  CHECK(logistic["special_cases"][0]["values"] == SolvedValues{{"w", "0"}, {"c", "0"}});
  const nlohmann::json scaled = solve_for("c", "#param w\n#param c\n(c*w-w*w) B ^ A(x)\n", 0);
  CHECK(scaled["solutions"].get<SolvedList>() == only({{"c", "w"}}));
  CHECK(scaled["special_cases"][0]["values"] == SolvedValues{{"w", "0"}});
  CHECK(scaled["complete"] == false);
  CHECK(all_solutions("c", "#param w in (0,1)\n#param c\nw B ^ A(x)\nc A(x)\n", 1).empty());
}

TEST_CASE("--solve refuses what it cannot mean") {
  const Scratch scratch;
  for (const auto& [flags, message] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{"--solve", "z"}, "the parameters are c, w"},
           {{"--solve", ","}, "needs the name"},
           {{"--solve", "c", "--set", "c=1"}, "has given it a value"},
           {{"--solve", "c", "--certificate", scratch.path("proof")}, "does not go with"}}) {
    const Result result = run_on("check", weighted_or, flags);
    CHECK(result.status == 2);
    CHECK_MESSAGE(contains(result.err, message), result.err);
  }
}

TEST_CASE("a setting may hold other parameters") {
  const auto status = [](const std::string& model, const std::string& settings) {
    return run_on("check", model, {"--set", settings}).status;
  };
  CHECK(status(weighted_or, "c=log(2)-log(1+exp(w)),w=1.5") == 0);
  CHECK(status(weighted_or, "c=-w") == 1);
  CHECK(status(weighted_or, "c=w,w=c") == 2);
  CHECK(status("#param c in (0,1)\n" + weighted_or, "c=-exp(w)") == 2);
  CHECK(run_on("repair", weighted_or + "1 B ^ A(x)\n", {"--set", "w=c,c=1", "--epsilon", "0.1"})
            .status == 0);
}

TEST_CASE("a weight of zero is found even where the equation cannot be solved") {
  const nlohmann::json report = solve_for("w", "#child B\n#param w\nw B ^ A\nexp(w)-1 A\n", 0);
  CHECK(report["solutions"].get<SolvedList>() == only({{"w", "0"}}));
}

TEST_CASE("a solution says where the model's weights are defined") {
  const nlohmann::json report =
      solve_for("c", "#child B\n#param p\n#param c\nsqrt(p) B ^ A\nc A\n", 0);
  CHECK(report["conditions"][0] == nlohmann::json::array({"p >= 0"}));
}
