#include "engine/verdicts/evaluation/worlds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "formulas/reading/terms.hpp"
#include "formulas/syntax/constants.hpp"

namespace aggcheck {
namespace {

constexpr std::size_t types_listed = 16;

/// A value for some of a domain's properties.
using Description = std::map<std::size_t, bool>;
/// How many values of an individual's summed properties give each 1-type.
using Multiplicities = std::map<std::vector<bool>, std::uint64_t>;

/// `A` rather than `A(_)`.
std::string short_name(const Feature& feature) {
  const std::string& name = feature.name;
  return name.ends_with("(_)") ? name.substr(0, name.size() - 3) : name;
}

bool holds(const FormulaGraph& graph, Node formula, const std::vector<bool>& atoms,
           Budget& budget) {
  budget.spend();
  const Gate& gate = graph.gate(formula);
  const auto operand_holds = [&](Node operand) { return holds(graph, operand, atoms, budget); };
  if (gate.kind == Gate::Kind::atom) {
    return atoms[gate.predicate] != formula.negated();
  }
  const bool value = gate.kind == Gate::Kind::equivalence
                         ? operand_holds(gate.operands[0]) == operand_holds(gate.operands[1])
                         : std::ranges::all_of(gate.operands, operand_holds);
  return value != formula.negated();
}

/// Calls `visit` with each way to set the properties at `places`.
template <class Visit>
void for_each_setting(std::vector<bool> values, const std::vector<std::size_t>& places,
                      Visit visit) {
  for (std::uint64_t bits = 0; bits < (std::uint64_t{1} << places.size()); ++bits) {
    for (std::size_t bit = 0; bit < places.size(); ++bit) {
      values[places[bit]] = ((bits >> bit) & 1U) != 0;
    }
    visit(values);
  }
}

class WorldReader {
 public:
  WorldReader(const std::string& text, const ProductForm& product, Budget& budget)
      : cursor_(std::make_shared<const Source>(Source{.name = "--counts", .text = text})),
        product_(product),
        form_(product.form),
        budget_(budget),
        types_(parent_types(product.axes)),
        point_(product.axes.size()) {}

  Point read() && {
    const Token first = cursor_.peek();
    if (first.is_end() && !world_axes(product_.axes).empty()) {
      throw InputError({.message = "eval needs --counts", .hint = hint()});
    }
    for (bool more = !first.is_end(); more; more = cursor_.accept(",")) {
      take_item();
    }
    if (!cursor_.peek().is_end()) {
      cursor_.unexpected("','", hint());
    }
    if (bare_counts_ > 0 && bare_counts_ < types_.size()) {
      fail(first, fmt::format("give {}, one for each type", counted(types_.size(), "count")));
    }
    require_complete(first);
    return std::move(point_);
  }

 private:
  [[nodiscard]] std::string hint() const {
    std::vector<std::string> items;
    for (const AxisId axis : world_axes(product_.axes)) {
      items.push_back(axis_label(product_, axis) +
                      (product_.axes[axis].domain ? " = 1" : " = true"));
    }
    if (items.empty()) {
      return "the formulas test no parent, so --counts can be left out";
    }
    const std::size_t left_out = items.size() - std::min(items.size(), types_listed);
    items.resize(items.size() - left_out);
    return fmt::format("write --counts '{}'{}{}", fmt::join(items, ", "),
                       left_out > 0 ? fmt::format(" and {} more", left_out) : "",
                       types_.empty() ? "" : "; counts in this order need no names");
  }

  [[noreturn]] void fail(const Token& first, std::string message) const {
    const Span span =
        first.offset == cursor_.peek().offset ? cursor_.span(first) : cursor_.span_from(first);
    throw InputError({.span = span, .message = std::move(message), .hint = hint()});
  }

  /// An atom, spelled as a feature's short name. Any variable stands for the individual.
  std::string take_atom() {
    if (!cursor_.peek().is_name()) {
      cursor_.unexpected("a count or a name", hint());
    }
    Feature feature{.name = std::string(take_name(cursor_, "a name"))};
    if (cursor_.accept("(") && !cursor_.accept(")")) {
      std::vector<std::string> names;
      for (bool more = true; more; more = cursor_.accept(",")) {
        const Argument argument = cursor_.accept("_") ? Argument() : take_argument(cursor_, {});
        names.push_back(argument.constant ? constant_text(argument.name) : "_");
      }
      cursor_.expect(")", hint());
      feature.name += fmt::format("({})", fmt::join(names, ","));
    }
    return short_name(feature);
  }

  /// N0,N1 is a world even where the formulas do not tell true parents from false ones.
  void take_bare_count() {
    const Token first = cursor_.peek();
    const std::uint64_t count = take_count(cursor_, hint());
    if (bare_counts_ == std::max<std::size_t>(types_.size(), 2)) {
      fail(first, fmt::format("give at most {}", counted(bare_counts_, "count")));
    }
    add_to_total(first, count);
    if (!types_.empty()) {
      point_[types_[std::min(bare_counts_, types_.size() - 1)]] += count;
    }
    ++bare_counts_;
  }

  void take_item() {
    const Token first = cursor_.peek();
    if (first.is_number() || first.is("-")) {
      take_bare_count();
      return;
    }
    std::map<std::string, bool> literals;
    for (bool more = true; more; more = cursor_.accept("^")) {
      const bool value = !cursor_.accept("!");
      if (literals.try_emplace(take_atom(), value).first->second != value) {
        fail(first, "nothing fits this description");
      }
    }
    const auto proposition =
        std::ranges::find(form_.propositions, literals.begin()->first, &Feature::name);
    if (literals.size() > 1 || proposition == form_.propositions.end() ||
        proposition->role == Role::summed) {
      const AxisId type = type_of(first, literals);
      cursor_.expect("=", hint());
      const std::uint64_t count = take_count(cursor_, hint());
      add_to_total(first, count);
      point_[type] += count;
      return;
    }
    const auto axis = static_cast<AxisId>(proposition - form_.propositions.begin());
    if (!given_.insert(axis).second) {
      fail(first, fmt::format("'{}' is given twice", proposition->name));
    }
    const bool stated = !cursor_.accept("=") || take_truth(cursor_, hint());
    point_[axis] = stated == literals.begin()->second ? 1 : 0;
  }

  /// Nothing unless each literal is of one of the domain's parents, or is the domain's own name.
  [[nodiscard]] std::optional<Description> describe(const std::map<std::string, bool>& literals,
                                                    DomainId domain) const {
    const std::vector<Feature>& properties = form_.properties[domain];
    Description description;
    for (const auto& [name, value] : literals) {
      const auto property = std::ranges::find(properties, name, short_name);
      if (property != properties.end() && property->role != Role::summed) {
        description[static_cast<std::size_t>(property - properties.begin())] = value;
      } else if (name != form_.vocabulary.populations[domain].name || !value) {
        return std::nullopt;
      }
    }
    return description;
  }

  AxisId type_of(const Token& first, const std::map<std::string, bool>& literals) {
    for (const DomainId domain : form_.populations) {
      if (const std::optional<Description> description = describe(literals, domain)) {
        const std::set<AxisId> types = types_fitting(*description, domain, product_, budget_);
        if (types.size() > 1) {
          fail(first, fmt::format("this fits {} types that the formulas tell apart", types.size()));
        }
        return *types.begin();
      }
    }
    fail(first, "this describes no individual by the parents that the formulas test");
  }

  void add_to_total(const Token& first, std::uint64_t count) {
    total_ += count;
    if (total_ > 10 * max_count) {
      fail(first, "the counts add up to more than 10^19");
    }
  }

  void require_complete(const Token& first) const {
    if (types_.empty() && bare_counts_ > 0 && total_ == 0) {
      fail(first, "a population needs at least one individual");
    }
    for (AxisId axis = 0; axis < form_.propositions.size(); ++axis) {
      if (product_.axes[axis].role != Role::summed && !given_.contains(axis)) {
        fail(first, fmt::format("'{}' needs a value", form_.propositions[axis].name));
      }
    }
    for (const DomainId domain : form_.populations) {
      const Population& population = form_.vocabulary.populations[domain];
      const auto has_members = [&](AxisId type) {
        return product_.axes[type].domain == domain && point_[type] > 0;
      };
      if (population.named.empty() && std::ranges::none_of(types_, has_members)) {
        fail(first,
             fmt::format("the population '{}' needs at least one individual", population.name));
      }
    }
  }

  TokenCursor cursor_;
  const ProductForm& product_;
  const UnaryForm& form_;
  Budget& budget_;
  std::vector<AxisId> types_;
  Point point_;
  std::set<AxisId> given_;
  std::size_t bare_counts_ = 0;
  std::uint64_t total_ = 0;
};

}  // namespace

std::set<AxisId> types_fitting(const Description& description, DomainId domain,
                               const ProductForm& product, Budget& budget) {
  const UnaryForm& form = product.form;
  std::map<AxisId, Multiplicities> of_parent;
  for (const Axis& axis : product.axes) {
    if (axis.domain == domain) {
      of_parent[axis.parent][axis.one_type] = axis.multiplicity;
    }
  }
  std::vector<bool> known(form.properties[domain].size());
  std::vector<std::size_t> summed;
  std::vector<std::size_t> open;
  for (std::size_t property = 0; property < known.size(); ++property) {
    if (description.contains(property)) {
      known[property] = description.at(property);
    } else {
      (form.properties[domain][property].role == Role::summed ? summed : open).push_back(property);
    }
  }
  std::set<AxisId> types;
  for_each_setting(known, open, [&](const std::vector<bool>& parents) {
    Multiplicities multiplicities;
    for_each_setting(parents, summed, [&](const std::vector<bool>& values) {
      std::vector<bool> one_type;
      one_type.reserve(form.unary_formulas.size());
      for (const UnaryFormula& unary : form.unary_formulas) {
        one_type.push_back(unary.domain == domain &&
                           holds(form.definitions, unary.definition, values, budget));
      }
      ++multiplicities[one_type];
    });
    budget.spend(of_parent.size());
    types.insert(
        std::ranges::find(of_parent, multiplicities,
                          [](const auto& entry) -> const Multiplicities& { return entry.second; })
            ->first);
  });
  return types;
}

std::uint64_t take_count(TokenCursor& cursor, const std::string& hint) {
  const Token token = cursor.peek();
  if (!token.is_number()) {
    cursor.unexpected("a count", hint);
  }
  const Rational count = cursor.number();
  if (cln::denominator(count) != 1 || count > Integer(max_count)) {
    cursor.fail(token, "a count is a whole number from 0 to 10^18", hint);
  }
  return cln::cl_I_to_ulong(cln::numerator(count));
}

bool take_truth(TokenCursor& cursor, const std::string& hint) {
  const Token token = cursor.peek();
  if (!token.is_keyword("true") && !token.is_keyword("false") && !token.is("0") && !token.is("1")) {
    cursor.unexpected("'true' or 'false'", hint);
  }
  cursor.next();
  return token.is_keyword("true") || token.is("1");
}

std::vector<AxisId> parent_types(const Axes& axes) {
  std::vector<AxisId> types;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (axes[axis].domain && axes[axis].parent == axis) {
      types.push_back(axis);
    }
  }
  return types;
}

std::vector<AxisId> world_axes(const Axes& axes) {
  std::vector<AxisId> found = parent_types(axes);
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (!axes[axis].domain && axes[axis].role != Role::summed) {
      found.push_back(axis);
    }
  }
  return found;
}

std::string axis_label(const ProductForm& product, AxisId axis) {
  const Axis& type = product.axes[axis];
  if (!type.domain) {
    return product.form.propositions[axis].name;
  }
  const std::vector<Feature>& properties = product.form.properties[*type.domain];
  std::vector<std::string> literals;
  for (std::size_t property = 0; property < properties.size(); ++property) {
    if (properties[property].role != Role::summed) {
      literals.push_back((type.example[property] ? "" : "!") + short_name(properties[property]));
    }
  }
  return literals.empty() ? product.form.vocabulary.populations[*type.domain].name
                          : fmt::format("{}", fmt::join(literals, " ^ "));
}

Point read_world(const std::string& text, const ProductForm& product, Budget& budget) {
  return WorldReader(text, product, budget).read();
}

}  // namespace aggcheck
