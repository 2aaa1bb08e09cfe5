#include "cli/repair_trials.hpp"

#include <fmt/format.h>

#include <sstream>

#include "cli/aggregators.hpp"
#include "cli/models.hpp"
#include "cli/questions.hpp"
#include "engine/aggregators/repair/repair.hpp"
#include "formulas/syntax/dialect.hpp"
#include "reports/phrases.hpp"

namespace aggcheck::cli {
namespace {

using Flags = decltype(Invocation::flags);

constexpr std::uint64_t steps_per_trial = 8'000'000;

/// The flags of the check that shape its question, which the repair needs too.
Flags shaping_flags(const Invocation& check) {
  Flags flags;
  for (const Flag& flag : addition_flags()) {
    if (check.has(flag.name)) {
      flags[flag.name] = flag.value.empty() ? std::vector<std::string>() : check.values(flag.name);
    }
  }
  return flags;
}

std::string command_line(const Invocation& repairing) {
  std::vector<std::string> words{"aggcheck", "repair", reports::shell_word(repairing.operands[0])};
  for (const auto& [flag, values] : repairing.flags) {
    if (values.empty()) {
      words.push_back(flag);
    }
    for (const std::string& value : values) {
      words.insert(words.end(), {flag, reports::shell_word(value)});
    }
  }
  return fmt::format("{}", fmt::join(words, " "));
}

class RepairTrial {
 public:
  RepairTrial(const Invocation& check, const PosedQuestion& posed)
      : check_(check), posed_(posed), clock_(check.budget().deadline_only()) {}

  /// The command line, if it gives a model.
  [[nodiscard]] std::string with(Flags flags) {
    flags.merge(shaping_flags(check_));
    std::ostringstream unseen;
    const Invocation repairing{
        .console = {.out = unseen, .err = unseen}, .operands = check_.operands, .flags = flags};
    try {
      return gives_model(repairing) ? command_line(repairing) : "";
    } catch (const BudgetExceeded& limit) {
      if (limit.limit() == "translation" && flags.insert({"--to", {"native"}}).second) {
        return with(std::move(flags));
      }
      cut_short_ = true;
    } catch (const std::exception&) {
      // The command would fail in the same way, and the verdict stands without it.
      return "";
    }
    return "";
  }

  [[nodiscard]] bool cut_short() const { return cut_short_; }

 private:
  [[nodiscard]] bool gives_model(const Invocation& repairing) {
    const std::string dialect = repairing.value("--to").value_or(posed_.models[0].dialect);
    aggregators::Wishes wishes = wishes_of(repairing);
    wishes.splits_weights = dialect_named(dialect).splits_weights;
    // Each method of a repair copies its budget, so only a parent bounds them all.
    Budget total = clock_.share(steps_per_trial);
    const Budget budget = total.share(Budget::default_steps);
    const Repair result = repair(posed_, wishes, budget);
    if (result.written) {
      static_cast<void>(deliver_model(repairing, *result.written, dialect, result.notes, budget));
    }
    // A failure for want of steps is no refusal.
    total.spend();
    return result.written.has_value();
  }

  const Invocation& check_;
  const PosedQuestion& posed_;
  Budget clock_;
  bool cut_short_ = false;
};

}  // namespace

reports::RepairTrials try_repairs(const Invocation& check, const PosedQuestion& posed) {
  RepairTrial trial(check, posed);
  reports::RepairTrials trials{.exact = trial.with({})};
  // Every other trial would begin with the same work.
  if (!trials.exact.empty() || trial.cut_short()) {
    trials.cut_short = trial.cut_short();
    return trials;
  }
  for (const char* flag : {"--allow-size-weights", "--allow-hidden", "--allow-order"}) {
    if (trials.exact.empty()) {
      trials.exact = trial.with({{flag, {}}});
    }
  }
  trials.approximate = trial.with({{"--epsilon", {"0.01"}}});
  trials.cut_short = trial.cut_short();
  return trials;
}

}  // namespace aggcheck::cli
