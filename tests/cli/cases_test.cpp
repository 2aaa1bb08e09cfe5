#include "support/cases.hpp"

#include <doctest/doctest.h>

using namespace support;

TEST_CASE("every case gives the fields that it expects") {
  for (const std::string folder :
       {"tests/cases/core", "tests/cases/general", "tests/cases/orders", "tests/cases/specs"}) {
    for (const auto& file : files_in(folder, ".mln")) {
      auto arguments = arguments_for("check", file);
      arguments.emplace_back("--json");
      const Result result = run(arguments);
      INFO(file.string(), ": ", result.out, result.err);
      const auto expectations = annotation(file, "expect");
      REQUIRE(!expectations.empty());
      for (const std::string& expectation : expectations) {
        CHECK_MESSAGE(meets(result.json(), expectation), expectation);
      }
    }
  }
}
