#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>

namespace aggcheck::cli {
namespace {

constexpr double longest_timeout = 1e9;

void add_flag(CLI::App& parser, const Flag& flag) {
  if (flag.value.empty()) {
    parser.add_flag(flag.name)->description(flag.help);
    return;
  }
  CLI::Option* option = parser.add_option(flag.name)->description(flag.help);
  option->type_name(flag.value)->expected(flag.value.starts_with('[') ? 0 : 1, 1);
  if (flag.repeatable) {
    option->take_all();
  }
  if (!flag.choices.empty()) {
    option->check(CLI::IsMember(flag.choices));
  }
}

void add_command(CLI::App& app, const Command& command, std::vector<std::string>& operands,
                 double& seconds) {
  CLI::App& parser = *app.add_subcommand(command.name, command.summary);
  parser.add_option(command.operands, operands, "- is standard input")
      ->type_name("")
      ->expected(command.fewest, command.most)
      ->required(command.fewest > 0);
  for (const Flag& flag : command.flags) {
    add_flag(parser, flag);
  }
  add_flag(parser, {.name = "--json", .help = "Print one JSON object"});
  const auto is_duration = [](const std::string& text) -> std::string {
    const double value = std::strtod(text.c_str(), nullptr);
    return value >= 0 && value <= longest_timeout ? "" : "expected a number of seconds";
  };
  parser.add_option("--timeout", seconds, "Give up after this many seconds")
      ->type_name("S")
      ->check(is_duration);
  parser.footer("Example:\n  aggcheck " + command.example);
}

/// CLI11 takes whatever starts with a minus for a flag, so such operands get a mark before it.
/// They are `-n1/n + 1`, since -h is the only short flag, and all that follows `--`.
constexpr char operand_mark = '\1';

std::vector<std::string> with_operands_marked(const std::vector<std::string>& arguments) {
  std::vector<std::string> marked;
  bool flags_ended = false;
  for (const std::string& argument : arguments) {
    if (argument == "--" && !flags_ended) {
      flags_ended = true;
      continue;
    }
    const bool looks_short = argument.starts_with('-') && !argument.starts_with("--");
    const bool is_operand = flags_ended || (looks_short && argument != "-h");
    marked.push_back(is_operand ? operand_mark + argument : argument);
  }
  return marked;
}

std::vector<std::string> unmarked(std::vector<std::string> values) {
  for (std::string& value : values) {
    value.erase(0, value.starts_with(operand_mark) ? 1 : 0);
  }
  return values;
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
  CLI::App app("Checks Markov logic networks exactly, for all population sizes at once.",
               "aggcheck");
  app.set_version_flag("--version", "aggcheck " AGGCHECK_VERSION);
  for (const Command& command : table) {
    add_command(app, command, invocation.operands, seconds);
  }
  app.require_subcommand(1)->footer(examples_of(table));
  try {
    arguments = with_operands_marked(arguments);
    std::ranges::reverse(arguments);
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error, console.out, console.err) == 0 ? Status::yes : Status::bad_input;
  }
  const CLI::App& parser = *app.get_subcommands().front();
  for (const CLI::Option* option : parser.get_options()) {
    if (option->count() > 0) {
      invocation.flags[option->get_name()] = unmarked(option->results());
    }
  }
  invocation.operands = unmarked(std::move(invocation.operands));
  if (invocation.has("--timeout")) {
    invocation.timeout =
        std::chrono::duration_cast<Budget::Clock::duration>(std::chrono::duration<double>(seconds));
  }
  const Command& command = *std::ranges::find(table, parser.get_name(), &Command::name);
  return Request{.run = command.run, .invocation = std::move(invocation)};
}

}  // namespace aggcheck::cli
