#include "engine/aggregators/synthesis/synthesis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/aggregators/classification/trees.hpp"
#include "engine/aggregators/synthesis/verification.hpp"
#include "engine/aggregators/synthesis/writer.hpp"

namespace aggcheck::aggregators {
namespace {

/// A text that is still to be checked.
struct Candidate {
  std::string body;
  Real tolerance;
  bool hidden = false;
};

std::optional<Candidate> tabulated(const Tree& aggregator, const Classification& found,
                                   const Real& tolerance, const Names& names, Budget& budget) {
  Table table{.by_size = found.saturation.least == 0U, .d = found.exactness.log_odds};
  std::vector<Tree> formulas;
  if (table.d) {
    formulas = {sigmoid_of_size(*table.d), sigmoid_of_size(Real(-1) * *table.d)};
  }
  const Cell within{Interval(), table.by_size ? Interval{0, 0} : Interval()};
  std::optional<std::vector<Tile>> tiles = tile(aggregator, formulas, tolerance, within, budget);
  if (!tiles) {
    return std::nullopt;
  }
  table.tiles = std::move(*tiles);
  return Candidate{.body = write_table(table, names), .tolerance = tolerance};
}

std::string heading(const Encoding& encoding, const Wishes& wishes) {
  std::string title = wishes.title.empty() ? "the aggregator" : wishes.title;
  std::ranges::replace_if(
      title, [](unsigned char c) { return c < ' '; }, ' ');
  const Names& names = wishes.names;
  const std::string accuracy =
      encoding.exact ? "exactly" : "within " + to_string(wishes.epsilon.value());
  std::string text = fmt::format("// P({}) is {}\n", names.child, title);
  text += fmt::format(
      "// Proved for all sizes: this holds {}, and adding {} has no side effect on {}.\n", accuracy,
      names.child, names.parent);
  text += fmt::format("// Of the n individuals, n1 have {} and n0 do not.", names.parent);
  if (encoding.saturation) {
    text += fmt::format(" The encoding is {}-saturated.", *encoding.saturation);
  }
  return text + "\n";
}

Synthesis checked(Synthesis result, const std::optional<Candidate>& candidate,
                  const Tree& aggregator, const Wishes& wishes, Budget& budget) {
  if (!candidate) {
    result.reason = "no table of cells could be proved to match the aggregator";
    return result;
  }
  const std::string text = wishes.preamble + candidate->body;
  const bool by_size = result.classification.saturation.least == 0U;
  const Tree wanted = by_size ? at(aggregator, Tree(Tree::Kind::n), Tree()) : aggregator;
  const Verification verified = verify(text, wanted, candidate->tolerance, wishes.names, budget);
  if (verified.matches != Answer::yes) {
    result.reason = verified.dependent == Answer::yes
                        ? "the encoding that was built could not be proved to match the aggregator"
                        : "the encoding that was built could not be proved dependent";
    return result;
  }
  Encoding encoding{.exact = candidate->tolerance == Real(),
                    .hidden = candidate->hidden,
                    .saturation = verified.saturation};
  encoding.text = heading(encoding, wishes) + text;
  result.found = Answer::yes;
  result.encoding = std::move(encoding);
  return result;
}

/// A divergence that rules epsilon out. The first one found need not be the widest.
std::optional<Divergence> beyond_epsilon(const Tree& aggregator, const Real& epsilon,
                                         Budget& budget) {
  const Pieces pieces = pieces_of(aggregator, domain_of(aggregator), budget);
  return convergence(aggregator, pieces, budget, epsilon).divergence;
}

Synthesis refused(Synthesis result, const Tree& aggregator, const Wishes& wishes, Budget& budget) {
  const Classification& found = result.classification;
  const Level level = found.with_quantifiers.level;
  result.found = level == Level::unknown ? Answer::undecided : Answer::no;
  result.reason = found.with_quantifiers.reason;
  if (level == Level::no && wishes.epsilon) {
    const std::optional<Divergence> wide = beyond_epsilon(aggregator, *wishes.epsilon, budget);
    result.found = wide ? Answer::no : Answer::undecided;
    result.reason = wide ? describe(*wide) : result.reason + "; whether one meets epsilon is open";
  }
  if (wishes.allow_hidden) {
    result.reason += "; no exact construction with hidden predicates is known to aggcheck";
  }
  if (found.convergence.converges == Answer::yes) {
    result.options.emplace_back("--epsilon E gives an encoding with an error of at most E");
  }
  if (found.mechanism) {
    result.options.emplace_back("--allow-hidden gives an exact encoding with one hidden predicate");
  }
  return result;
}

}  // namespace

Synthesis synthesize(const Tree& aggregator, const Wishes& wishes, Budget& budget) {
  Synthesis result{.classification = classify(aggregator, budget)};
  const Classification& found = result.classification;
  std::optional<Candidate> candidate;
  if (found.with_quantifiers.level == Level::exact) {
    candidate = tabulated(aggregator, found, 0, wishes.names, budget);
  } else if (wishes.allow_hidden && found.mechanism) {
    candidate = {.body = write_mechanism(*found.mechanism, wishes.names), .hidden = true};
  } else if (wishes.epsilon && found.convergence.converges == Answer::yes) {
    candidate = tabulated(aggregator, found, *wishes.epsilon, wishes.names, budget);
  } else {
    return refused(std::move(result), aggregator, wishes, budget);
  }
  return checked(std::move(result), candidate, aggregator, wishes, budget);
}

Synthesis synthesize(const Piecewise<Odds>& odds, const Wishes& wishes, Budget& budget) {
  return synthesize(tree_of(odds), wishes, budget);
}

}  // namespace aggcheck::aggregators
