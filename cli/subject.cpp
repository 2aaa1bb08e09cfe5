#include "cli/subject.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/questions.hpp"
#include "formulas/nets/net_reader.hpp"
#include "formulas/nets/net_text.hpp"
#include "formulas/reading/reader.hpp"
#include "formulas/reading/terms.hpp"
#include "formulas/reading/unweighted.hpp"

namespace aggcheck::cli {
namespace {

constexpr std::uint64_t largest_size = 1'000'000'000'000;
constexpr std::size_t most_sizes = 100'000;
constexpr const char* size_hint = "write 100, 1..100 or student=3,course=1";

Interval take_range(TokenCursor& cursor) {
  const Token first = cursor.peek();
  const std::uint64_t low = cursor.whole_number("the size", largest_size);
  const bool range = cursor.accept("..") || cursor.accept("...");
  const std::uint64_t high = range ? cursor.whole_number("the size", largest_size) : low;
  if (low == 0) {
    cursor.fail(first, "a population has at least one individual", size_hint);
  }
  if (high < low) {
    cursor.fail(first, "the range is empty", "write the smaller size first");
  }
  return {low, high};
}

/// The population that `name=` names, or else all open ones that are not taken.
std::vector<DomainId> take_populations(TokenCursor& cursor, const Vocabulary& vocabulary,
                                       const std::vector<bool>& taken) {
  const Token first = cursor.peek();
  const std::string_view name = first.is_name() ? take_name(cursor, "a population") : "";
  std::vector<DomainId> domains;
  std::vector<std::string> names;
  for (DomainId domain = 0; domain < taken.size(); ++domain) {
    const Population& population = vocabulary.populations[domain];
    if (population.extent == Population::Extent::open) {
      names.push_back(population.name);
      if (name.empty() ? !taken[domain] : name == population.name) {
        domains.push_back(domain);
      }
    }
  }
  if (name.empty()) {
    return domains;
  }
  if (domains.empty() || taken[domains[0]]) {
    cursor.fail(first,
                domains.empty() ? fmt::format("'{}' is not a population that can grow", name)
                                : fmt::format("'{}' has a size already", name),
                fmt::format("the populations are: {}", fmt::join(names, ", ")));
  }
  cursor.expect("=", size_hint);
  return domains;
}

}  // namespace

Flag frequency_flag() {
  return {"--frequency", "P", "The class-level value, in place of the model's own"};
}

Subject read_subject(const Invocation& invocation) {
  Question question =
      question_about(invocation, load(invocation, invocation.operands[0]), Question::Kind::model);
  std::optional<Expression> frequency;
  if (const std::optional<std::string> text = invocation.value("--frequency")) {
    frequency = read_expression({.name = "--frequency", .text = *text});
  }
  if (!is_net(question.source)) {
    return {pose_with_notes(invocation, std::move(question)), std::move(frequency)};
  }
  Net net = read_net(question);
  warn(invocation.console, net.warnings);
  for (const Diagnostic& note : net.model.notes) {
    invocation.console.err << render(note, "note") << '\n';
  }
  return {std::move(question), std::move(net), std::move(frequency)};
}

void require_learnt_weights(const Invocation& invocation, const Subject& subject) {
  const std::map<std::string, std::string> settings = settings_in(invocation);
  std::vector<Parameter> unset = weights_to_learn(subject.model());
  std::erase_if(unset, [&](const Parameter& weight) { return settings.contains(weight.name); });
  if (unset.empty()) {
    return;
  }
  std::string example = unset.front().name + "=1.5";
  example += unset.size() > 1 ? fmt::format(",{}=-0.5", unset[1].name) : "";
  throw InputError({unset.front().span,
                    fmt::format("a probability needs a value for {}", with_lines(unset)),
                    fmt::format("give the learnt weights as in --set {}", example)});
}

Source required_flag(const Invocation& invocation, const std::string& flag,
                     const std::string& example) {
  const std::optional<std::string> value = invocation.value(flag);
  if (!value) {
    throw InputError({.message = fmt::format("{} is required", flag),
                      .hint = fmt::format("give it as in {} {}", flag, example)});
  }
  return {.name = flag, .text = *value};
}

std::vector<Sizes> sizes_asked(const Invocation& invocation, const Vocabulary& vocabulary,
                               const Box& within) {
  std::vector<Sizes> all{corner(within)};
  if (!invocation.has("--size") && std::ranges::all_of(within, &Interval::single)) {
    return all;
  }
  TokenCursor cursor(std::make_shared<const Source>(required_flag(invocation, "--size", "1..10")));
  std::vector<bool> taken(within.size());
  do {
    const Token first = cursor.peek();
    const std::vector<DomainId> domains = take_populations(cursor, vocabulary, taken);
    const Interval range = take_range(cursor);
    if (range.high - range.low >= most_sizes / all.size()) {
      cursor.fail(first, fmt::format("these are more than {} sizes", most_sizes),
                  "that is the limit; ask for a shorter range, or for the greatest size alone");
    }
    if (domains.empty() && std::ranges::find(taken, true) != taken.end()) {
      cursor.fail(first, "every population has a size already", size_hint);
    }
    std::vector<Sizes> more;
    for (Sizes sizes : all) {
      for (std::uint64_t size = range.low; size <= range.high; ++size) {
        for (const DomainId domain : domains) {
          sizes[domain] = size;
          taken[domain] = true;
        }
        more.push_back(sizes);
      }
    }
    all = std::move(more);
  } while (cursor.accept(","));
  if (!cursor.peek().is_end()) {
    cursor.unexpected("',' or the end of the sizes", size_hint);
  }
  return all;
}

Budget overall_budget(const Invocation& invocation) {
  const auto& timeout = invocation.timeout;
  return Budget(unbounded, timeout ? std::optional(Budget::Clock::now() + *timeout) : std::nullopt);
}

}  // namespace aggcheck::cli
