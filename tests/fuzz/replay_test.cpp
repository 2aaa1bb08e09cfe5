// The fuzzer's targets on its seeds, so that neither falls behind the readers.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "formulas/reading/files.hpp"
#include "support/paths.hpp"
#include "support/scratch.hpp"
#include "targets.hpp"

TEST_CASE("every target accepts most of its seeds, and finds no fault in any") {
  const support::Scratch scratch;
  const std::string command =
      fmt::format("'{}' '{}' '{}'", support::project_path("tests/fuzz/seed.sh").string(),
                  support::build_path("aggcheck").string(), scratch.path(""));
  REQUIRE(std::system(command.c_str()) == 0);
  for (const std::string target :
       {"model", "net", "database", "evidence", "aggregator", "expectations", "certificate"}) {
    int accepted = 0;
    int refused = 0;
    for (const auto& seed : std::filesystem::directory_iterator(scratch.path(target))) {
      INFO(seed.path().string());
      ++(fuzz::accepts(target, aggcheck::read_file(seed.path())) ? accepted : refused);
    }
    INFO(target);
    CHECK(accepted > refused);
  }
}

TEST_CASE("a fuzzed expectation cannot have a file opened") {
  const support::Scratch scratch;
  CHECK(fuzz::accepts("expectations", "dependent: t\nnew B <=> A.\nnew #child B"));
  const std::string model = scratch.file("model.mln", "B <=> A.\n#child B");
  CHECK_FALSE(fuzz::accepts("expectations", "dependent: t\nNew-File " + model));
}
