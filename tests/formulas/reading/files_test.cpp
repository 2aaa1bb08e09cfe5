#include "formulas/reading/files.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "formulas/reading/reading.hpp"

using namespace aggcheck;
using namespace aggcheck::testing;

namespace {

namespace fs = std::filesystem;

class Folder {
 public:
  Folder() { REQUIRE(mkdtemp(path_.data()) != nullptr); }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { fs::remove_all(path_); }

  std::string operator/(const std::string& name) const { return path_ + "/" + name; }
  [[nodiscard]] long entries() const { return std::distance(fs::directory_iterator(path_), {}); }

 private:
  std::string path_ = fs::temp_directory_path() / "aggcheck-test-XXXXXX";
};

}  // namespace

TEST_CASE("writing keeps a file's permissions and the links to it") {
  const Folder folder;
  write_file(folder / "a", "old");
  fs::permissions(folder / "a", fs::perms::owner_all);
  fs::create_symlink("a", folder / "link");
  write_file(folder / "link", "new");
  CHECK(read_file(folder / "a") == "new");
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(fs::status(folder / "a").permissions() == fs::perms::owner_all);
  CHECK(folder.entries() == 2);
}

TEST_CASE("writing goes through a link to a file that does not exist yet") {
  const Folder folder;
  fs::create_symlink("a", folder / "inner");
  fs::create_symlink("inner", folder / "link");
  write_file(folder / "link", "new");
  CHECK(read_file(folder / "a") == "new");
  CHECK(fs::is_symlink(folder / "link"));
  fs::create_symlink("circle", folder / "circle");
  CHECK_THROWS_AS(write_file(folder / "circle", ""), InputError);
}

TEST_CASE("a write that fails half way leaves the old file and nothing else") {
  const Folder folder;
  write_file(folder / "a", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit small{10, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  std::string error;
  try {
    write_file(folder / "a", std::string(100, 'x'));
  } catch (const InputError& failure) {
    error = failure.what();
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  check_says(error, "cannot write the file");
  CHECK(read_file(folder / "a") == "old");
  CHECK(folder.entries() == 1);
}

TEST_CASE("a pipe is written to, not replaced") {
  const Folder folder;
  REQUIRE(mkfifo((folder / "pipe").c_str(), 0600) == 0);
  const int reader = open((folder / "pipe").c_str(), O_RDONLY | O_NONBLOCK);
  write_file(folder / "pipe", "text");
  std::string received(8, ' ');
  CHECK(read(reader, received.data(), received.size()) == 4);
  close(reader);
  CHECK(fs::is_fifo(folder / "pipe"));
}

TEST_CASE("what cannot be read or written is bad input") {
  const Folder folder;
  CHECK_THROWS_AS(static_cast<void>(read_file(folder / "missing")), InputError);
  CHECK_THROWS_AS(static_cast<void>(read_file(folder / "")), InputError);
  CHECK_THROWS_AS(write_file(folder / "missing/a", ""), InputError);
  CHECK_THROWS_AS(write_file(folder / "", ""), InputError);
}

TEST_CASE("a loaded source holds its includes, so reading it needs no disk") {
  Source source;
  {
    const Folder folder;
    fs::create_directory(folder / "parts");
    write_file(folder / "m.mln", "1 A(x)\n#include \"parts/b.mln\"\n// #include \"m.mln\"\n4 B");
    write_file(folder / "parts/b.mln", "#include ../c-1.mln // unquoted\n3 B");
    write_file(folder / "c-1.mln", "A(person)\n2 B");
    source = load_source(folder / "m.mln");
  }
  CHECK(source.includes.size() == 2);
  const Model model = read_model(source);
  CHECK(statements_of(model) == "1 A(x); 2 B; 3 B; 4 B");
  CHECK(model.statements[2].span.source->name.ends_with("/parts/b.mln"));
}

TEST_CASE("a missing or circular include is an error at its line") {
  check_says(error_in("B.\n#include \"gone.mln\""), "2:1: error: cannot find the file 'gone.mln'");
  const Source circle{.name = "a", .text = "#include b", .includes = {{"b", "#include b"}}};
  CHECK_THROWS_WITH(static_cast<void>(read_model(circle)), doctest::Contains("includes itself"));
}
