#include "cli/questions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <ostream>
#include <span>
#include <sstream>

#include "formulas/questions/slips.hpp"
#include "formulas/reading/files.hpp"
#include "formulas/reading/includes.hpp"
#include "formulas/reading/unweighted.hpp"
#include "formulas/syntax/unicode.hpp"
#include "reports/readings.hpp"

namespace aggcheck::cli {
namespace {

constexpr const char* wipe_line = "\r\033[K";
constexpr std::array output_flags = {"--certificate", "--output", "--plot", "--smt2"};
constexpr std::size_t most_warnings = 10;

/// Whether the file, under whatever name, holds a part of the source that must be kept.
bool is_kept_in(const Source& source, InPlace in_place, const std::string& file) {
  std::vector<std::string> paths;
  if (in_place == InPlace::refused) {
    paths.push_back(source.name == "<stdin>" ? "/dev/stdin" : source.name);
  }
  for (const auto& [key, text] : source.includes) {
    paths.push_back(included_path(source.name, key));
  }
  return std::ranges::any_of(paths, [&](const std::string& path) {
    std::error_code missing;
    return std::filesystem::equivalent(path, file, missing);
  });
}

void print_diagnostic(const Console& console, std::string_view text) {
  console.err << text << (text.ends_with('\n') ? "" : "\n");
}

}  // namespace

std::vector<std::string> names_in(const Invocation& invocation, const std::string& flag) {
  std::vector<std::string> names;
  for (const std::string& value : invocation.values(flag)) {
    std::string list = plain_text(value);
    std::ranges::replace(list, ',', ' ');
    std::istringstream words(list);
    for (std::string name; words >> name;) {
      names.push_back(name);
    }
  }
  return names;
}

Flag dialect_flag(std::string name, std::string help) {
  return {.name = std::move(name),
          .value = "NAME",
          .help = std::move(help),
          .choices = {"native", "alchemy", "forclift", "pracmln", "probcog", "wfomc"}};
}

std::vector<Flag> reading_flags(std::vector<Flag> own) {
  own.push_back({"--set", "NAME=VALUE", "Give a parameter a value", true});
  own.push_back(
      {"--fixed", "DOMAIN", "Give a domain just its declared members, and not every size", true});
  own.push_back(
      dialect_flag("--dialect", "The grammar of the files; by default their features settle it"));
  own.back().choices.insert(own.back().choices.end(), {"wfomcs", "tuffy"});
  own.push_back(
      {"--unweighted", "", "Give each formula without a weight a parameter: w1, w2, ..."});
  return own;
}

std::vector<Flag> role_flags(std::vector<Flag> own) {
  own.push_back({"--child", "NAME", "A predicate that the formulas add to the model", true});
  own.push_back(
      {"--hidden", "NAME", "An added predicate that only serves to define a child", true});
  return reading_flags(std::move(own));
}

std::vector<Flag> addition_flags(std::vector<Flag> own) {
  own.push_back({"--base", "FILE", "The model that the formulas are added to"});
  own.push_back({"--split", "", "Take the formulas with no added predicate for the base"});
  return role_flags(std::move(own));
}

Source load(const Invocation& invocation, const std::string& path, InPlace in_place) {
  const Reading reading{invocation.value("--dialect").value_or(""), invocation.has("--unweighted")
                                                                        ? Unweighted::numbered
                                                                        : Unweighted::refused};
  Source source = load_source(path, to_string(reading));
  for (const std::string flag : output_flags) {
    const std::string output = invocation.value(flag).value_or("-");
    if (output != "-" && is_kept_in(source, in_place, output)) {
      throw InputError({.span = {.source = std::make_shared<const Source>(Source{.name = output})},
                        .message = "the output would replace this input",
                        .hint = "give " + flag + " another file"});
    }
  }
  return source;
}

std::map<std::string, std::string> settings_in(const Invocation& invocation) {
  std::map<std::string, std::string> settings;
  for (const std::string& value : invocation.values("--set")) {
    std::string list = plain_text(value);
    std::erase(list, ' ');
    std::istringstream items(list);
    for (std::string item; std::getline(items, item, ',');) {
      const std::size_t equals = item.find('=');
      if (equals == std::string::npos) {
        throw InputError({.span = {.source = std::make_shared<const Source>(Source{"--set", item})},
                          .message = "a setting needs a name and a value",
                          .hint = "write it as in --set w=1.5"});
      }
      settings[item.substr(0, equals)] = item.substr(equals + 1);
    }
  }
  return settings;
}

Question question_about(const Invocation& invocation, Source source, Question::Kind kind) {
  const std::optional<std::string> base = invocation.value("--base");
  const std::optional<std::string> spec = invocation.value("--spec");
  return {.kind = kind,
          .source = std::move(source),
          .other = base ? std::optional(for_base(load(invocation, *base))) : std::nullopt,
          .children = names_in(invocation, "--child"),
          .hidden = names_in(invocation, "--hidden"),
          .fixed = names_in(invocation, "--fixed"),
          .split = invocation.has("--split"),
          .settings = settings_in(invocation),
          .spec = spec ? std::optional(load(invocation, *spec)) : std::nullopt};
}

void print_notes(const Console& console, const PosedQuestion& posed) {
  for (const Model& model : posed.models) {
    for (const Diagnostic& note : model.notes) {
      print_diagnostic(console, render(note, "note"));
    }
  }
  for (const Diagnostic& note : posed.weights.notes()) {
    print_diagnostic(console, render(note, "note"));
  }
}

void warn(const Console& console, const std::vector<Diagnostic>& warnings) {
  const auto give = [&](const Diagnostic& warning) {
    std::string line = reports::one_line(warning, "warning");
    if (std::ranges::find(*console.warnings, line) == console.warnings->end()) {
      print_diagnostic(console, render(warning, "warning"));
      console.warnings->push_back(std::move(line));
    }
  };
  const std::size_t shown = std::min(warnings.size(), most_warnings);
  std::ranges::for_each(std::span(warnings).first(shown), give);
  if (shown < warnings.size()) {
    give({.message = counted(warnings.size() - shown, "more warning") + " not shown"});
  }
}

void require_distinct_outputs(const Invocation& invocation) {
  std::map<std::string, std::string> flag_of_file;
  for (const std::string flag : output_flags) {
    const std::string path = invocation.value(flag).value_or("");
    // A device or a pipe takes one text after the other.
    std::error_code missing;
    if (path.empty() || path == "-" || std::filesystem::is_other(path, missing)) {
      continue;
    }
    const auto [first, is_new] = flag_of_file.try_emplace(written_path(path), flag);
    if (!is_new) {
      throw InputError({.span = {.source = std::make_shared<const Source>(Source{.name = path})},
                        .message = fmt::format("{} and {} name the same file", first->second, flag),
                        .hint = "give each a file of its own"});
    }
  }
}

PosedQuestion pose_with_notes(const Invocation& invocation, Question question) {
  PosedQuestion posed = pose(std::move(question));
  print_notes(invocation.console, posed);
  warn(invocation.console, slips_in(posed));
  return posed;
}

ProgressLine::~ProgressLine() {
  if (shown_) {
    console_.err << wipe_line << std::flush;
  }
}

Progress ProgressLine::callback() {
  if (!console_.progress) {
    return {};
  }
  return [this](std::uint64_t size) {
    shown_ = true;
    console_.err << wipe_line << "searching worlds of " << counted(size, "individual")
                 << std::flush;
  };
}

Progress ProgressLine::counting_callback() {
  if (!console_.progress) {
    return {};
  }
  return [this](std::uint64_t percent) {
    shown_ = true;
    console_.err << wipe_line << "counting: " << percent << "% of a sum" << std::flush;
  };
}

void print_error(const Console& console, const InputError& error) {
  print_diagnostic(console, error.what());
}

}  // namespace aggcheck::cli
