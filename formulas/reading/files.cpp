#include "formulas/reading/files.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>

#include "formulas/reading/includes.hpp"
#include "formulas/syntax/input_limits.hpp"

namespace aggcheck {
namespace {

namespace fs = std::filesystem;

/// As many as Linux follows.
constexpr int most_links = 40;

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

std::string name_of(const std::string& path) {
  return path == "-" ? "<stdin>" : path;
}

[[noreturn]] void fail(const std::string& path, std::string message, std::string hint) {
  const auto source = std::make_shared<const Source>(Source{.name = name_of(path)});
  throw InputError({.span = {source}, .message = std::move(message), .hint = std::move(hint)});
}

[[noreturn]] void cannot_read(const std::string& path) {
  fail(path, fmt::format("cannot read the file: {}", std::strerror(errno)),
       "give the path of a readable file, or - for standard input");
}

[[noreturn]] void cannot_write(const std::string& path, int error) {
  fail(path == "-" ? "<stdout>" : path,
       fmt::format("cannot write the file: {}", std::strerror(error)),
       "check that its folder exists, that you may write there, and that the disk has room");
}

/// Makes an interrupt wait until the temporary file has been renamed or removed.
class DeferredSignals {
 public:
  DeferredSignals() {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &previous_);
  }
  DeferredSignals(const DeferredSignals&) = delete;
  DeferredSignals& operator=(const DeferredSignals&) = delete;
  ~DeferredSignals() { sigprocmask(SIG_SETMASK, &previous_, nullptr); }

 private:
  sigset_t previous_{};
};

bool put(std::FILE* file, std::string_view text) {
  return file != nullptr &&
         (text.empty() || std::fwrite(text.data(), 1, text.size(), file) == text.size()) &&
         std::fflush(file) == 0;
}

mode_t default_permissions() {
  const mode_t mask = umask(0);
  umask(mask);
  return 0666U & ~mask;
}

void replace(const std::string& path, std::string_view text, mode_t permissions) {
  // Replacing what a link points to keeps the link.
  const fs::path target = written_path(path);
  std::string temporary = target.parent_path() / ".aggcheck-XXXXXX";
  const DeferredSignals deferred;
  const int descriptor = mkstemp(temporary.data());
  if (descriptor < 0) {
    cannot_write(path, errno);
  }
  // Some file systems have no permissions, which is no reason to fail.
  fchmod(descriptor, permissions);
  const File file(fdopen(descriptor, "wb"));
  if (!put(file.get(), text) || fsync(descriptor) != 0 ||
      std::rename(temporary.c_str(), target.c_str()) != 0) {
    const int cause = errno;
    std::remove(temporary.c_str());
    cannot_write(path, cause);
  }
}

/// The standard stream that is open on the file, as with /dev/stdout; null if there is none.
std::FILE* standard_stream(const struct stat& file) {
  for (std::FILE* stream : {stdout, stderr}) {
    struct stat open {};
    if (fstat(fileno(stream), &open) == 0 && open.st_dev == file.st_dev &&
        open.st_ino == file.st_ino) {
      return stream;
    }
  }
  return nullptr;
}

}  // namespace

std::string read_file(const std::string& path) {
  const File opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* file = path == "-" ? stdin : opened.get();
  if (file == nullptr) {
    cannot_read(path);
  }
  std::string text;
  std::array<char, 1U << 16U> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), file)) {
    if (text.size() + size > max_input_bytes) {
      fail(path, fmt::format("the input is longer than {} MB", max_input_megabytes),
           "that is the limit on one file");
    }
    text.append(block.data(), size);
  }
  if (std::ferror(file) != 0) {
    cannot_read(path);
  }
  return text;
}

Source load_source(const std::string& path, const std::string& dialect) {
  Source root{.name = name_of(path), .text = read_file(path), .dialect = dialect};
  std::size_t bytes = root.text.size();
  std::vector<std::string> pending = {""};
  while (!pending.empty()) {
    const std::string includer = std::move(pending.back());
    pending.pop_back();
    const auto source =
        includer.empty() ? std::make_shared<const Source>(root) : included_source(root, includer);
    for (TokenCursor& cursor : find_directives(source, "include")) {
      const std::string key = take_include_key(cursor, includer);
      const std::string file = included_path(root.name, key);
      // The parser reports what is left out here, with its place.
      std::error_code missing;
      if (root.includes.contains(key) || is_foreign_include(key) ||
          !fs::is_regular_file(file, missing)) {
        continue;
      }
      bytes += root.includes.emplace(key, read_file(fs::path(".") / file)).first->second.size();
      if (bytes > max_input_bytes || root.includes.size() > max_includes) {
        fail(path, "the included files are too many or too long",
             fmt::format("the limits are {} files and {} MB", max_includes, max_input_megabytes));
      }
      pending.push_back(key);
    }
  }
  return root;
}

std::string written_path(const std::string& path) {
  std::error_code error;
  std::error_code missing;
  fs::path target = fs::absolute(path, error);
  for (int links = 0; !error && fs::is_symlink(target, missing); ++links) {
    if (links == most_links) {
      cannot_write(path, ELOOP);
    }
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  if (!error) {
    target = fs::weakly_canonical(target, error);
  }
  if (error) {
    cannot_write(path, error.value());
  }
  return target;
}

void write_file(const std::string& path, std::string_view text) {
  struct stat existing {};
  if (path != "-" && stat(path.c_str(), &existing) != 0) {
    replace(path, text, default_permissions());
  } else if (std::FILE* stream = path == "-" ? stdout : standard_stream(existing)) {
    if (!put(stream, text)) {
      cannot_write(path, errno);
    }
  } else if (!S_ISREG(existing.st_mode)) {
    const File device(std::fopen(path.c_str(), "wb"));
    if (!put(device.get(), text)) {
      cannot_write(path, errno);
    }
  } else if (access(path.c_str(), W_OK) != 0) {
    cannot_write(path, errno);
  } else {
    replace(path, text, existing.st_mode & 0777U);
  }
}

}  // namespace aggcheck
