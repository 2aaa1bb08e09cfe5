#include "formulas/nets/database.hpp"

#include <cln/integer.h>
#include <fmt/format.h>

#include <algorithm>

#include "formulas/questions/slips.hpp"
#include "formulas/reading/declarations.hpp"
#include "formulas/reading/terms.hpp"
#include "formulas/syntax/unicode.hpp"

namespace aggcheck {
namespace {

constexpr const char* line_hint =
    "a line holds one ground atom, such as Smart(Anna) or !Smart(Bob)";

/// The place of the functional argument, if there is one.
std::optional<std::size_t> value_place_of(const Predicate& predicate) {
  std::optional<std::size_t> found;
  for (std::size_t place = 0; place < predicate.slots.size(); ++place) {
    if (predicate.slots[place].values == Predicate::Values::any) {
      continue;
    }
    if (found) {
      throw InputError({predicate.span,
                        "a score with several functional arguments is not supported",
                        "join them into one argument, whose values are the tuples"});
    }
    found = place;
  }
  return found;
}

class DatabaseReader {
 public:
  DatabaseReader(Source source, const Model& model, const Vocabulary& vocabulary)
      : source_(std::make_shared<const Source>(std::move(source))),
        cursor_(source_),
        database_{.vocabulary = vocabulary},
        members_(vocabulary.populations.size()) {
    // There are no variables here, so a member may be spelled in any way that some tool allows.
    draft_.dialect.variables = Dialect::Variables::question_mark;
    for (const Relation& relation : vocabulary.relations) {
      const auto id = static_cast<PredicateId>(predicates_.size());
      const Predicate& predicate = *find_predicate(model, relation.name);
      const std::optional<std::size_t> place = value_place_of(predicate);
      predicates_.emplace(relation.name, id);
      database_.shapes.push_back({.value_place = place});
      if (place && predicate.slots[*place].values == Predicate::Values::at_most_one) {
        database_.partial.insert(id);
      }
    }
    for (DomainId domain = 0; domain < members_.size(); ++domain) {
      for (const std::string& name : vocabulary.populations[domain].named) {
        members_[domain].emplace(name, static_cast<std::uint32_t>(members_[domain].size()));
        lookalikes_.add_member(vocabulary.populations[domain].name, name, {});
      }
      if (const Domain* declared = find_domain(model, vocabulary.populations[domain].name)) {
        add_members(*declared);
      }
    }
    model_warnings_ = std::ssize(lookalikes_.warnings());
  }

  Database run() && {
    while (!cursor_.peek().is_end()) {
      if (take_domain(cursor_, draft_)) {
        add_members(draft_.model.domains.back());
      } else {
        take_fact();
      }
    }
    require_members();
    count_values();
    require_values();
    const std::vector<Diagnostic>& warnings = lookalikes_.warnings();
    database_.warnings.assign(warnings.begin() + model_warnings_, warnings.end());
    return std::move(database_);
  }

 private:
  Term member(DomainId domain, const std::string& name, const Span& span) {
    Population& population = database_.vocabulary.populations[domain];
    if (!members_[domain].contains(name)) {
      if (population.extent == Population::Extent::fixed) {
        throw InputError({span, fmt::format("'{}' is not a member of {}", name, population.name),
                          fmt::format("its members are {}", fmt::join(population.named, ", "))});
      }
      members_[domain].emplace(name, static_cast<std::uint32_t>(population.named.size()));
      population.named.push_back(name);
      lookalikes_.add_member(population.name, name, span);
    }
    return {Term::Kind::constant, domain, members_[domain].at(name)};
  }

  void add_members(const Domain& declared) {
    const std::vector<Population>& populations = database_.vocabulary.populations;
    const auto found = std::ranges::find(populations, declared.name, &Population::name);
    if (found == populations.end()) {
      throw InputError({declared.span, fmt::format("the model has no domain '{}'", declared.name),
                        "check the spelling, or remove the line"});
    }
    for (const std::string& name : declared.constants) {
      member(static_cast<DomainId>(found - populations.begin()), name, declared.span);
    }
  }

  /// `1`, `0`, `True` or `False`, if the cursor is at a truth value.
  std::optional<bool> take_truth() {
    const Token token = cursor_.peek();
    if (token.is_keyword("true") || token.is_keyword("false")) {
      return cursor_.next().is_keyword("true");
    }
    if (!token.is_number()) {
      return std::nullopt;
    }
    const Rational degree = cursor_.number();
    if (degree != 0 && degree != 1) {
      cursor_.fail(token, "soft evidence is not supported", "here every atom is true or false");
    }
    return degree == 1;
  }

  std::vector<Term> take_members(const Relation& relation, const Token& first) {
    std::vector<std::string> names;
    const Token open = cursor_.peek();
    if (!open.starts_line && cursor_.accept("(")) {
      while (!cursor_.peek().is(")") && (names.empty() || cursor_.accept(","))) {
        names.push_back(take_member(cursor_, draft_.dialect));
      }
      cursor_.close(open, "',' or ')'");
    }
    if (names.size() != relation.domains.size()) {
      throw InputError({cursor_.span_from(first),
                        fmt::format("'{}' takes {}, but is given {}", relation.name,
                                    counted(relation.domains.size(), "argument"), names.size()),
                        line_hint});
    }
    std::vector<Term> terms;
    terms.reserve(names.size());
    for (const std::string& name : names) {
      terms.push_back(member(relation.domains[terms.size()], name, cursor_.span_from(first)));
    }
    return terms;
  }

  [[nodiscard]] std::string spelling_hint(std::string_view unknown) const {
    for (const auto& [name, id] : predicates_) {
      if (folded(name) == folded(unknown)) {
        return fmt::format("letter case matters: the model has '{}'", name);
      }
    }
    return "check the spelling, or remove the line";
  }

  void take_fact() {
    const Token first = cursor_.peek();
    if (first.is("?")) {
      cursor_.fail(first, "an unknown atom is not supported", "a score is of one complete world");
    }
    if (first.text.starts_with('-')) {
      cursor_.fail(first, "several databases in one file are not supported",
                   "put each in a file of its own");
    }
    bool truth = !first.is_number() || take_truth().value();
    truth = truth != cursor_.accept("!");
    const Token name = cursor_.peek();
    const auto predicate = predicates_.find(take_name(cursor_, "a ground atom"));
    if (predicate == predicates_.end()) {
      cursor_.fail(name, fmt::format("the model has no predicate '{}'", cursor_.text_from(name)),
                   spelling_hint(cursor_.text_from(name)));
    }
    const PredicateId id = predicate->second;
    const std::vector<Term> arguments = take_members(database_.vocabulary.relations[id], name);
    const bool assigned = cursor_.accept("=");
    if (const std::optional<bool> stated =
            cursor_.peek().starts_line ? std::nullopt : take_truth()) {
      truth = truth == *stated;
    } else if (assigned) {
      cursor_.unexpected("True or False", line_hint);
    }
    cursor_.accept(".");
    expect_line_end(cursor_, line_hint);
    record(id, arguments, truth, cursor_.span_from(first));
  }

  void record(PredicateId id, const std::vector<Term>& arguments, bool truth, const Span& span) {
    draft_.grow(1 + arguments.size(), span);
    const auto [atom, value] = split_value(database_.shapes[id], id, arguments);
    if (stated_.try_emplace({id, arguments}, truth).first->second != truth ||
        (truth && database_.values.try_emplace(atom, value).first->second != value)) {
      throw InputError({span, "this contradicts an earlier line",
                        "an atom is true or false, and a functional argument has one value"});
    }
  }

  void require_members() const {
    for (const Relation& relation : database_.vocabulary.relations) {
      for (const DomainId domain : relation.domains) {
        const Population& population = database_.vocabulary.populations[domain];
        if (population.named.empty()) {
          throw InputError({{source_},
                            fmt::format("the database has no member of {}", population.name),
                            fmt::format("list them, as in '{} = {{Anna, Bob}}'", population.name)});
        }
      }
    }
  }

  void count_values() {
    const Vocabulary& vocabulary = database_.vocabulary;
    for (PredicateId id = 0; id < database_.shapes.size(); ++id) {
      NetNode& shape = database_.shapes[id];
      if (shape.value_place) {
        const DomainId domain = vocabulary.relations[id].domains[*shape.value_place];
        const std::size_t members = vocabulary.populations[domain].named.size();
        shape.values = static_cast<Value>(members + database_.partial.count(id));
      }
    }
  }

  void require_values() const {
    std::vector<Integer> given(database_.shapes.size());
    for (const auto& [atom, value] : database_.values) {
      given[atom.node] = given[atom.node] + 1;
    }
    for (PredicateId id = 0; id < given.size(); ++id) {
      const bool is_total = database_.shapes[id].value_place && !database_.partial.contains(id);
      if (is_total && given[id] != database_.groundings(id)) {
        throw InputError(
            {{source_},
             fmt::format("'{}' has a value for only {} of {} choices of its other arguments",
                         database_.vocabulary.relations[id].name, to_string(given[id]),
                         to_string(database_.groundings(id))),
             "a functional argument takes exactly one value for each"});
      }
    }
  }

  std::shared_ptr<const Source> source_;
  TokenCursor cursor_;
  Draft draft_;
  Database database_;
  std::map<std::string, PredicateId, std::less<>> predicates_;
  std::vector<std::map<std::string, std::uint32_t>> members_;
  std::map<NodeAtom, bool> stated_;
  Lookalikes lookalikes_;
  /// The first warnings are about the model alone, and are given when it is read.
  std::ptrdiff_t model_warnings_ = 0;
};

}  // namespace

Value Database::value_of(const NodeAtom& atom) const {
  if (const auto entry = values.find(atom); entry != values.end()) {
    return entry->second;
  }
  return partial.contains(atom.node) ? shapes[atom.node].values - 1 : 0;
}

Integer Database::groundings(PredicateId predicate) const {
  const std::vector<DomainId>& domains = vocabulary.relations[predicate].domains;
  Integer count = 1;
  for (std::size_t place = 0; place < domains.size(); ++place) {
    if (place != shapes[predicate].value_place) {
      count = count * Integer(vocabulary.populations[domains[place]].named.size());
    }
  }
  return count;
}

Database read_database(Source source, const Model& model, const Vocabulary& vocabulary) {
  return DatabaseReader(std::move(source), model, vocabulary).run();
}

}  // namespace aggcheck
