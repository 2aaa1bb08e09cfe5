#include "cli/command.hpp"

#include <utility>

namespace aggcheck::cli {

Status status_of(Answer answer) {
  if (answer == Answer::undecided) {
    return Status::undecided;
  }
  return answer == Answer::yes ? Status::yes : Status::no;
}

std::optional<std::string> Invocation::value(const std::string& flag) const {
  const std::vector<std::string> given = values(flag);
  return given.empty() ? std::nullopt : std::optional(given.back());
}

std::vector<std::string> Invocation::values(const std::string& flag) const {
  return has(flag) ? flags.at(flag) : std::vector<std::string>();
}

reports::Style Invocation::style() const {
  if (json()) {
    return {.json = true, .warnings = std::exchange(*console.warnings, {})};
  }
  return {.colour = console.colour};
}

Budget Invocation::budget() const {
  return Budget(Budget::default_steps,
                timeout ? std::optional(Budget::Clock::now() + *timeout) : std::nullopt);
}

}  // namespace aggcheck::cli
