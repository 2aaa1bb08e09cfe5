#include "engine/aggregators/synthesis/size_encodings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engine/algebra/notation.hpp"
#include "formulas/numbers/evaluation.hpp"
#include "formulas/syntax/size_names.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck::aggregators {
namespace {

constexpr std::uint64_t most_early_sizes = 2000;
constexpr std::uint64_t steps_per_early_size = 200;

/// Sizes at which the probability is one expression in n.
struct SizeStretch {
  Interval sizes;
  Expression probability;
};

/// Cells on which the aggregator is one function of n.
struct SizedCell {
  Cell cell;
  std::vector<SizeStretch> stretches;
};

Expression whole_expression(std::uint64_t number) {
  return {.number = Integer(number)};
}

Expression chain_of(Expression::Kind kind, std::vector<Expression> operands) {
  const Rational neutral = kind == Expression::Kind::product ? 1 : 0;
  std::erase_if(operands, [&](const Expression& part) { return rational_value(part) == neutral; });
  if (operands.size() <= 1) {
    return operands.empty() ? Expression{.number = neutral} : operands[0];
  }
  return {.kind = kind, .operands = std::move(operands)};
}

Expression plus_of(Expression left, Expression right) {
  return chain_of(Expression::Kind::sum, {std::move(left), std::move(right)});
}

Expression minus_of(Expression left, Expression right) {
  return plus_of(std::move(left), applied(Expression::Kind::negation, std::move(right), {}));
}

Expression over(Expression above, Expression below) {
  if (rational_value(below) == Rational(1)) {
    return above;
  }
  return {
      .kind = Expression::Kind::product,
      .operands = {std::move(above), applied(Expression::Kind::reciprocal, std::move(below), {})}};
}

/// Stands for the size until the site is known.
const Expression& size_n() {
  static const Expression n = size_expression("n");
  return n;
}

/// The variable is n, on the axis of n0.
Expression in_n(const Polynomial& polynomial) {
  std::vector<Expression> terms;
  for (const auto& [powers, coefficient] : polynomial.terms()) {
    const bool negative = sign(coefficient) == -1;
    std::vector<Expression> factors{to_expression(negative ? -coefficient : coefficient)};
    factors.insert(factors.end(), powers.empty() ? 0 : powers[0].second, size_n());
    const Expression term = chain_of(Expression::Kind::product, std::move(factors));
    terms.insert(terms.begin(), negative ? applied(Expression::Kind::negation, term, {}) : term);
  }
  return chain_of(Expression::Kind::sum, std::move(terms));
}

Expression in_n(const ClosedForm& form) {
  std::vector<Expression> terms;
  for (const auto& [exponent, coefficient] : form.terms()) {
    const Expression growth = exponent.terms().empty()
                                  ? whole_expression(1)
                                  : applied(Expression::Kind::exp, in_n(exponent), {});
    const bool negative = coefficient.is_constant() && sign(coefficient.constant_term()) == -1;
    const Expression term =
        chain_of(Expression::Kind::product, {in_n(Real(negative ? -1 : 1) * coefficient), growth});
    terms.push_back(negative ? applied(Expression::Kind::negation, term, {}) : term);
  }
  return chain_of(Expression::Kind::sum, std::move(terms));
}

std::optional<Expression> in_n(const Value& value) {
  using Operation = Expression::Kind;
  std::vector<Expression> parts;
  for (const Value& operand : value.operands) {
    const std::optional<Expression> part = in_n(operand);
    if (!part) {
      return std::nullopt;
    }
    parts.push_back(*part);
  }
  switch (value.kind) {
    case Value::Kind::quotient:
      return over(in_n(value.quotient.numerator), in_n(value.quotient.denominator));
    case Value::Kind::sum:
      return chain_of(Operation::sum, parts);
    case Value::Kind::product:
      return chain_of(Operation::product, parts);
    case Value::Kind::power:
      parts[0] = applied(Operation::log, parts[0], {});
      return applied(Operation::exp, chain_of(Operation::product, {parts[1], parts[0]}), {});
    case Value::Kind::exp:
      return applied(Operation::exp, parts[0], {});
    case Value::Kind::log:
      return applied(Operation::log, parts[0], {});
    case Value::Kind::sigmoid:
      parts[0] = applied(Operation::exp, applied(Operation::negation, parts[0], {}), {});
      return over(whole_expression(1), plus_of(whole_expression(1), parts[0]));
    default:
      return std::nullopt;
  }
}

Expression with_n(const Expression& probability, const Expression& size) {
  return with_values(probability, {{size_n().parameter, size}});
}

/// Nothing where it is undefined.
std::optional<Real> value_for(const Expression& probability, std::uint64_t size) {
  try {
    return numbers::evaluate(with_n(probability, whole_expression(size)), {}).value;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// `of_size` is a function of n0, which stands for n.
std::optional<std::vector<SizeStretch>> stretches_of(const Tree& of_size, std::uint64_t least,
                                                     Budget& budget) {
  Pieces tail = pieces_of(of_size, {ray({least, 0}, {1, 0})}, budget);
  std::erase_if(tail, [](const Piece& piece) { return piece.region.finite(); });
  if (tail.size() != 1 || !tail[0].certain || tail[0].region.direction()[0] != 1 ||
      tail[0].region.base[0] - least > most_early_sizes) {
    return std::nullopt;
  }
  const std::optional<Expression> formula = in_n(pinned(tail[0].value, tail[0].region, budget));
  if (!formula) {
    return std::nullopt;
  }
  std::vector<SizeStretch> stretches{{{.low = tail[0].region.base[0]}, *formula}};
  for (std::uint64_t size = stretches[0].sizes.low; size-- > least;) {
    budget.spend(steps_per_early_size);
    const std::optional<Real> wanted = value_at(of_size, {size, 0}, budget);
    if (!wanted) {
      return std::nullopt;
    }
    const std::optional<Real> continued = value_for(stretches.back().probability, size);
    if (continued && is_zero(*continued - *wanted) == Answer::yes) {
      stretches.back().sizes.low = size;
    } else {
      stretches.push_back({Interval{size, size}, to_expression(*wanted)});
    }
  }
  std::ranges::reverse(stretches);
  return stretches;
}

/// Adds a row or a column, or widens the one before it if the two have one formula throughout.
void add_line(std::vector<SizedCell>& cells, SizedCell line, std::size_t across) {
  const auto formula_of = [](const SizedCell& own) {
    return own.stretches.size() == 1 ? to_string(own.stretches[0].probability) : "";
  };
  if (!cells.empty() && cells.back().cell[1 - across] == line.cell[1 - across] &&
      !formula_of(line).empty() && formula_of(line) == formula_of(cells.back())) {
    cells.back().cell[across].high = line.cell[across].high;
  } else {
    cells.push_back(std::move(line));
  }
}

/// The rows below the saturation, the columns above them, and the interior as the last column.
std::optional<std::vector<SizedCell>> cells_for(const Tree& aggregator, std::uint64_t saturation,
                                                Budget& budget) {
  const Tree n(Tree::Kind::n0);
  std::vector<SizedCell> cells;
  for (std::uint64_t line = 0; line <= 2 * saturation; ++line) {
    const bool is_row = line < saturation;
    const std::uint64_t count = is_row ? line : line - saturation;
    const Interval own{count, count == saturation ? unbounded : count};
    const Cell cell = is_row ? Cell{Interval(), own} : Cell{own, Interval{.low = saturation}};
    const Tree fixed(real_of(count));
    const auto stretches =
        stretches_of(is_row ? at(aggregator, n - fixed, fixed) : at(aggregator, fixed, n - fixed),
                     std::max<std::uint64_t>(1, cell[0].low + cell[1].low), budget);
    if (!stretches) {
      return std::nullopt;
    }
    add_line(cells, {cell, *stretches}, is_row ? 1 : 0);
  }
  return cells;
}

/// Whether the expression is a probability at the sizes below its own too. A weight must be
/// defined even at a size at which its formula cannot hold.
bool is_probability_below(const SizeStretch& stretch) {
  for (std::uint64_t size = 1; size < stretch.sizes.low; ++size) {
    const std::optional<Real> value = value_for(stretch.probability, size);
    if (!value || sign(*value).value_or(-1) < 0 || sign(1 - *value).value_or(-1) < 0) {
      return false;
    }
  }
  return true;
}

/// max(size, least), which is their mean plus half their distance.
Expression at_least_of(const Expression& size, std::uint64_t least) {
  const Expression excess = minus_of(size, whole_expression(least));
  const Expression distance =
      applied(Expression::Kind::sqrt, chain_of(Expression::Kind::product, {excess, excess}), {});
  return over(chain_of(Expression::Kind::sum, {size, whole_expression(least), distance}),
              whole_expression(2));
}

class SizeEncoder {
 public:
  explicit SizeEncoder(const Site& site) : site_(site) {}

  [[nodiscard]] Passage passage_for(const SizedCell& own, const SizeStretch& stretch) const {
    // The cell itself rules out the sizes below its first stretch.
    const Interval sizes{&stretch == &own.stretches.front() ? 0 : stretch.sizes.low,
                         stretch.sizes.high};
    const Conjuncts condition = count_in(own.cell[0], with_value(site_.parent, false)) +
                                count_in(own.cell[1], site_.parent) +
                                count_in(sizes, either_way(site_.parent));
    const std::string place = to_string(Box{own.cell[0], own.cell[1], sizes}, {"n0", "n1", "n"});
    const Expression n{.kind = Expression::Kind::parameter, .parameter = "n"};
    Passage passage{.comments = {fmt::format("P({}) = {}{}{}.", to_string(site_.child),
                                             to_string(with_n(stretch.probability, n)),
                                             place.empty() ? "" : " where ", place)}};
    Expression size = size_expression(site_.counted.domain);
    if (!sized_domains(stretch.probability).empty() && !is_probability_below(stretch)) {
      size = at_least_of(size, stretch.sizes.low);
      passage.comments.push_back(
          fmt::format("The weights have max(n, {}) for n, so that they are defined at all sizes.",
                      stretch.sizes.low));
    }
    passage.statements = statements_for(with_n(stretch.probability, size), condition);
    return passage;
  }

 private:
  [[nodiscard]] Conjuncts count_in(const Interval& count, const Formula& body) const {
    return count_between(count.low, count.bounded() ? std::optional(count.high) : std::nullopt,
                         site_.counted, body);
  }

  [[nodiscard]] std::vector<Statement> statements_for(const Expression& probability,
                                                      const Conjuncts& condition) const {
    const std::optional<Rational> plain = rational_value(probability);
    if (plain == Rational(0) || plain == Rational(1)) {
      const Formula certain = with_value(site_.child, plain == Rational(1));
      return {{.formula = condition.empty() ? certain
                                            : joined(Formula::Kind::implication,
                                                     conjunction_of(condition), certain)}};
    }
    const auto weighted = [&](const Expression& factor, bool value) {
      return Statement{
          .weight = applied(Expression::Kind::log, factor, {}),
          .formula = conjunction_of(Conjuncts{with_value(site_.child, value)} + condition)};
    };
    return {weighted(probability, true),
            weighted(plain ? to_expression(1 - Real(*plain))
                           : minus_of(whole_expression(1), probability),
                     false)};
  }

  const Site& site_;
};

}  // namespace

std::optional<Encoding> encode_with_size_weights(const Tree& aggregator, std::uint64_t saturation,
                                                 const Site& site, Budget& budget) {
  if (site.guard || !site.also_counted.empty()) {
    return std::nullopt;
  }
  const std::optional<std::vector<SizedCell>> cells = cells_for(aggregator, saturation, budget);
  if (!cells) {
    return std::nullopt;
  }
  const SizeEncoder encoder(site);
  Encoding encoding;
  for (const SizedCell& own : *cells) {
    for (const SizeStretch& stretch : own.stretches) {
      encoding.passages.push_back(encoder.passage_for(own, stretch));
    }
  }
  return encoding;
}

}  // namespace aggcheck::aggregators
