#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <utility>

#include "cli/commands/table.hpp"
#include "reports/error_json.hpp"

namespace aggcheck::cli {
namespace {

constexpr double longest_timeout = 1e9;

/// CLI11 takes whatever starts with a minus for a flag, `[a]*[b]` for a list, and the word after
/// `--flag=` for its value. A mark before such a text keeps it as it is.
constexpr char literal_mark = '\1';

void add_flag(CLI::App& parser, const Flag& flag) {
  if (flag.value.empty()) {
    parser.add_flag(flag.name)->description(flag.help);
    return;
  }
  CLI::Option* option = parser.add_option(flag.name)->description(flag.help);
  option->type_name(flag.value)->expected(flag.value.starts_with('[') ? 0 : 1, 1);
  option->check([&parser](const std::string& value) -> std::string {
    const bool is_flag = value.starts_with("--") && parser.get_option_no_throw(value) != nullptr;
    return is_flag ? "its value is missing before " + value : "";
  });
  if (flag.repeatable) {
    option->take_all();
  }
  if (!flag.choices.empty()) {
    option->check(CLI::IsMember(flag.choices));
  }
}

void add_command(CLI::App& app, const Job& job, const Command& command,
                 std::vector<std::string>& operands, double& seconds) {
  CLI::App& parser = *app.add_subcommand(command.name, command.summary)->group(job.title);
  parser.add_option(command.operands, operands, "- is standard input")
      ->type_name("")
      ->expected(command.fewest, command.most)
      ->required(command.fewest > 0);
  for (const Flag& flag : command.flags) {
    add_flag(parser, flag);
  }
  add_flag(parser, {.name = "--json", .help = "Print one JSON object"});
  const auto is_duration = [](const std::string& text) -> std::string {
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    const bool is_number = end != text.c_str() && *end == '\0';
    return is_number && value >= 0 && value <= longest_timeout ? ""
                                                               : "expected a number of seconds";
  };
  parser.add_option("--timeout", seconds, "Give up after this many seconds")
      ->type_name("S")
      ->check(is_duration);
  parser.footer("Example:\n  aggcheck " + command.example);
}

/// Operands with a minus are `-n1/n + 1`, since -h is the only short flag, and all after `--`.
std::vector<std::string> with_operands_marked(const std::vector<std::string>& arguments) {
  std::vector<std::string> marked;
  bool flags_ended = false;
  for (const std::string& argument : arguments) {
    if (argument == "--" && !flags_ended) {
      flags_ended = true;
      continue;
    }
    const bool looks_short = argument.starts_with('-') && !argument.starts_with("--");
    if (flags_ended || (looks_short && argument != "-h") || argument.starts_with('[')) {
      marked.push_back(literal_mark + argument);
    } else if (argument.starts_with("--") && argument.find('=') == argument.size() - 1) {
      marked.push_back(argument + literal_mark);
    } else {
      marked.push_back(argument);
    }
  }
  return marked;
}

std::vector<std::string> unmarked(std::vector<std::string> values) {
  for (std::string& value : values) {
    value.erase(0, value.starts_with(literal_mark) ? 1 : 0);
  }
  return values;
}

/// The flags that were given, less the switches that are turned off as in `--json=false`.
std::map<std::string, std::vector<std::string>> flags_of(const CLI::App& parser) {
  std::map<std::string, std::vector<std::string>> flags;
  for (const CLI::Option* option : parser.get_options()) {
    const bool is_switch = option->get_expected_max() == 0;
    if (option->count() > 0 && (!is_switch || option->as<bool>())) {
      flags[option->get_name()] = unmarked(option->results());
    }
  }
  return flags;
}

/// The value of an unknown flag passes for an operand, so CLI11 would complain of the operands.
std::optional<std::string> unknown_flag(const CLI::App& app) {
  for (const std::string& extra : app.remaining(true)) {
    if (extra.starts_with("--")) {
      return extra.substr(0, extra.find('='));
    }
  }
  for (const CLI::App* parser : app.get_subcommands()) {
    for (const CLI::Option* option : parser->get_options()) {
      if (!option->get_positional() ||
          std::cmp_less_equal(option->count(), option->get_expected_max())) {
        continue;
      }
      for (const std::string& operand : unmarked(option->results())) {
        if (operand.size() > 1 && operand.starts_with('-') &&
            operand.find_first_not_of("-abcdefghijklmnopqrstuvwxyz") == std::string::npos) {
          return operand;
        }
      }
    }
  }
  return std::nullopt;
}

Diagnostic usage_error(const CLI::App& app, const CLI::Error& error) {
  const std::optional<std::string> flag = unknown_flag(app);
  std::string message = flag ? "unknown flag " + *flag : error.what();
  if (!flag && app.get_subcommands().empty()) {
    const std::vector<std::string> words = app.remaining();
    message = words.empty() ? "a command is required" : "unknown command " + words.front();
  }
  std::erase(message, literal_mark);
  return {.message = message, .hint = "Run with --help for more information."};
}

/// For a command line that could not be parsed.
bool asks_for_json(const std::vector<std::string>& arguments) {
  const auto flags_end = std::ranges::find(arguments, "--");
  return std::find(arguments.begin(), flags_end, "--json") != flags_end;
}

std::string examples_of(const std::vector<Command>& table) {
  std::string text = "Examples:\n";
  for (const Command& command : table) {
    text += "  aggcheck " + command.example + "\n";
  }
  return text + "\nExit status: 0 yes or done, 1 no, 2 bad input or usage, 3 undecided.";
}

}  // namespace

std::variant<Request, Status> parse_arguments(std::vector<std::string> arguments,
                                              const Console& console) {
  const std::vector<Command> table = commands();
  Invocation invocation{.console = console};
  double seconds = 0;
  CLI::App app(
      "Checks Markov logic networks exactly, for all population sizes at once.\n"
      "A child is a predicate that is added to a model, and an aggregator gives its probability "
      "from its\n"
      "parents. A side effect is a change that the addition makes to the probabilities of the "
      "rest.\n",
      "aggcheck");
  app.set_version_flag("--version", "aggcheck " AGGCHECK_VERSION);
  for (const Job& job : jobs()) {
    for (const Command& command : job.commands) {
      add_command(app, job, command, invocation.operands, seconds);
    }
  }
  const bool wants_json = asks_for_json(arguments);
  app.require_subcommand(1)->footer(examples_of(table));
  try {
    arguments = with_operands_marked(arguments);
    std::ranges::reverse(arguments);
    app.parse(arguments);
    invocation.flags = flags_of(*app.get_subcommands().front());
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() == 0) {
      app.exit(error, console.out, console.err);
      return Status::yes;
    }
    const Diagnostic usage = usage_error(app, error);
    console.err << usage.message << '\n' << usage.hint << '\n';
    if (wants_json) {
      console.out << reports::error_line(usage, {.json = true});
    }
    return Status::bad_input;
  }
  const CLI::App& parser = *app.get_subcommands().front();
  invocation.operands = unmarked(std::move(invocation.operands));
  if (invocation.has("--timeout")) {
    invocation.timeout =
        std::chrono::duration_cast<Budget::Clock::duration>(std::chrono::duration<double>(seconds));
  }
  const Command& command = *std::ranges::find(table, parser.get_name(), &Command::name);
  return Request{.run = command.run, .invocation = std::move(invocation)};
}

}  // namespace aggcheck::cli
