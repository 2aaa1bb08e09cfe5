// How the program ends when the machine, or the program itself, fails.
#include <doctest/doctest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <functional>

#include "formulas/process.hpp"
#include "formulas/reading/files.hpp"
#include "support/program.hpp"

using namespace support;

namespace {

struct FaultyBuffer : std::streambuf {
  int_type overflow(int_type /*letter*/) override { throw std::logic_error("unforeseen"); }
};

/// The exit status of a guarded process that does `work`; -1 if a signal ended it.
int status_of_process(const std::function<int()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    close(STDERR_FILENO);
    aggcheck::guard_process();
    std::_Exit(work());
  }
  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace

TEST_CASE("an unexpected exception is undecided, with its message") {
  FaultyBuffer buffer;
  std::ostream faulty(&buffer);
  faulty.exceptions(std::ios::badbit);
  std::ostringstream out;
  // The report goes to `err` when the certificate takes `out`.
  const auto status =
      aggcheck::cli::run({"check", project_path("examples/or.mln"), "--certificate", "-", "--json"},
                         {.out = out, .err = faulty});
  CHECK(status == aggcheck::cli::Status::undecided);
  CHECK(contains(out.str(), R"(unforeseen","limit":"internal error")"));
}

TEST_CASE("what would abort the process ends it with status 3") {
  CHECK(status_of_process([]() -> int { std::terminate(); }) == 3);
}

TEST_CASE("a limit on file size is an error that keeps the old file") {
  const Scratch scratch;
  const std::string path = scratch.file("proof.json", "old");
  CHECK(status_of_process([&] {
          const rlimit limit{10, 10};
          setrlimit(RLIMIT_FSIZE, &limit);
          return run({"check", project_path("examples/or.mln"), "--certificate", path}).status;
        }) == 2);
  CHECK(aggcheck::read_file(path) == "old");
}

TEST_CASE("a failed write to standard output is reported under that name") {
  const int status = status_of_process([] {
    close(STDOUT_FILENO);
    const Result result = run({"normalize", project_path("examples/or.mln"), "--output", "-"});
    return result.err.starts_with("<stdout>: error: cannot write") ? result.status : 0;
  });
  CHECK(status == 2);
}
