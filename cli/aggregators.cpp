#include "cli/aggregators.hpp"

#include <algorithm>
#include <ostream>

#include "engine/aggregators/classification/range.hpp"
#include "engine/algebra/affordable.hpp"
#include "formulas/aggregators/reader.hpp"
#include "formulas/reading/files.hpp"

namespace aggcheck::cli {
namespace {

bool is_in_range(const aggregators::Tree& tree, Budget& budget) {
  const auto check = [&](Budget& share) { return aggregators::check_range(tree, share); };
  return if_affordable(budget, Budget::default_steps / 8, check).value_or(false);
}

Real epsilon_in(const std::string& text, Budget& budget) {
  const aggregators::Tree tree = aggregators::read_aggregator({"--epsilon", text});
  const aggregators::Pieces pieces = pieces_of(tree, {aggregators::region_of({})}, budget);
  const std::optional<Real> value = pieces.size() == 1 ? pieces[0].value.constant() : std::nullopt;
  if (!value || sign(*value) != 1) {
    throw InputError(
        {.span = tree.span(),
         .message = "epsilon must be a positive number",
         .hint = "write it as in --epsilon 1e-6; without the flag the encoding is exact"});
  }
  return *value;
}

}  // namespace

GivenAggregator given_aggregator(const Invocation& invocation, Budget& budget) {
  const std::string& operand = invocation.operands[0];
  const aggregators::Tree tree =
      aggregators::read_aggregator({"aggregator", operand == "-" ? read_file(operand) : operand});
  GivenAggregator given{tree, std::string(tree.span().text()), is_in_range(tree, budget)};
  std::ranges::replace_if(
      given.text, [](unsigned char c) { return c < ' '; }, ' ');
  if (!given.in_range) {
    const Diagnostic note{.span = tree.span(),
                          .message =
                              "it could be neither proved nor refuted that this is defined "
                              "and lies in [0,1] at all counts",
                          .hint = "the answer assumes that it does"};
    invocation.console.err << render(note, "note") << '\n';
  }
  return given;
}

std::vector<Flag> encoding_flags(std::vector<Flag> own) {
  own.push_back({"--epsilon", "E", "Accept an error of at most E if no exact encoding exists"});
  own.push_back({"--allow-hidden", "", "Accept hidden unary predicates to make it exact"});
  own.push_back({"--allow-order", "", "Accept a hidden order too, at n^2 hidden atoms"});
  own.push_back({"--allow-size-weights", "", "Accept weights that depend on a population's size"});
  return own;
}

aggregators::Wishes wishes_of(const Invocation& invocation) {
  aggregators::Wishes wishes{.allow_order = invocation.has("--allow-order"),
                             .allow_size_weights = invocation.has("--allow-size-weights")};
  wishes.allow_hidden = wishes.allow_order || invocation.has("--allow-hidden");
  if (const std::optional<std::string> text = invocation.value("--epsilon")) {
    Budget budget = invocation.budget();
    wishes.epsilon = epsilon_in(*text, budget);
  }
  return wishes;
}

}  // namespace aggcheck::cli
