// Under --json, standard output holds one object however the command ends.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/program.hpp"

using namespace support;

TEST_CASE("an error in a model is JSON too, with the place that standard error gives") {
  const Scratch scratch;
  for (const std::string start : {"", "\xEF\xBB\xBF", "A(person)\r\n\r\n", "/* é */\t", "\r"}) {
    const std::string path = scratch.file("model.mln", start + "1 A(x) ^ ^ B\n");
    const Result result = run({"check", path, "--json"});
    const nlohmann::json error = result.json();
    CHECK(result.status == 2);
    CHECK(result.err == run({"check", path}).err);
    CHECK(error["schema"] == 1);
    CHECK(result.err.starts_with(fmt::format(
        "{}:{}:{}: error: {}\n", error["file"].get<std::string>(), error["line"].get<int>(),
        error["column"].get<int>(), error["error"].get<std::string>())));
    CHECK(contains(result.err, "hint: " + error["hint"].get<std::string>()));
  }
}

TEST_CASE("an error about a whole file has no line") {
  const nlohmann::json error = run({"check", "missing.mln", "--json"}).json();
  CHECK(error["file"] == "missing.mln");
  CHECK(error["line"].is_null());
  CHECK(error["column"].is_null());
}

TEST_CASE("an error in one of several files has a line of its own, with its place") {
  const Scratch scratch;
  const std::string part = scratch.file("part.mln", "A(person)\n1 A(x) ^ ^ B\n");
  const std::string path = scratch.file("model.mln", "#include \"part.mln\"\n");
  const Result result = run({"check", path, project_path("examples/or.mln"), "--json"});
  const std::size_t first_end = result.out.find('\n');
  const auto error = nlohmann::json::parse(result.out.substr(0, first_end));
  CHECK(result.status == 2);
  CHECK(error["file"] == path);
  CHECK(error["error_file"] == part);
  CHECK(error["line"] == 2);
  CHECK(nlohmann::json::parse(result.out.substr(first_end))["verdict"] == "dependent");
}

TEST_CASE("every command gives a usage error as JSON, and only when asked") {
  for (const aggcheck::cli::Command& command : aggcheck::cli::commands()) {
    INFO(command.name);
    const Result result = run({command.name, "--no-such-flag", "--json"});
    CHECK(result.status == 2);
    CHECK(result.json()["error"] == "unknown flag --no-such-flag");
    CHECK(result.err == "unknown flag --no-such-flag\nRun with --help for more information.\n");
  }
  CHECK(run({"--json"}).json()["file"].is_null());
  CHECK(run({"check", "--no-such-flag"}).out.empty());
  CHECK(run({"check", "--no-such-flag", "--", "--json"}).out.empty());
}

TEST_CASE("a limit is JSON too") {
  const Result result = run({"classify", "majority", "--timeout", "0", "--json"});
  CHECK(result.status == 3);
  CHECK(result.json()["verdict"] == "undecided");
  CHECK(result.json()["limit"] == "timeout");
}

TEST_CASE("the help groups the commands by job") {
  const std::string help = run({"--help"}).out;
  for (const char* group : {"Build:\n  compile", "Check and mend:\n  check", "Ask:\n  marginal",
                            "Understand:\n  explain", "Exchange:\n  export"}) {
    CHECK(contains(help, group));
  }
}
