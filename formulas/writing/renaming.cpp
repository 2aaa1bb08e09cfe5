#include "formulas/writing/renaming.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "formulas/syntax/size_names.hpp"

namespace aggcheck {
namespace {

constexpr std::size_t max_noted_names = 8;

bool is_word_character(unsigned char c) {
  return std::isalnum(c) != 0 || c == '_';
}

std::string in_lower_case(std::string_view name) {
  std::string result;
  std::ranges::transform(name, std::back_inserter(result),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return result;
}

bool is_among(std::string_view name, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, name) != words.end();
}

/// Words that the tool's grammar takes for something else, or that it has built in.
bool is_reserved(const Dialect& dialect, std::string_view name) {
  if (dialect.wfomc) {
    return false;
  }
  if (name == "v" || is_among(in_lower_case(name), {"exist", "exists", "forall"})) {
    return true;
  }
  return dialect.splits_weights &&
         is_among(name, {"greaterThan", "lessThan", "greaterThanEq", "lessThanEq", "substr", "succ",
                         "plus", "minus", "times", "dividedBy", "mod", "concat", "int", "string"});
}

bool is_reserved_for_predicates(const Dialect& dialect, std::string_view name) {
  if (dialect.wfomc) {
    return name.starts_with("PRED") || is_among(name, {"LEQ", "CIRCULAR_PRED", "ExactlyOne"}) ||
           is_among(in_lower_case(name.substr(0, name.find('_'))), {"true", "false"});
  }
  // A line that begins `P(` is a probability constraint.
  return dialect.python ? is_among(name, {"P", "R", "SE", "count"})
                        : dialect.forclift && name == "eq";
}

/// What one kind of name looks like in a dialect.
struct NameRule {
  enum class Sort { predicate, domain, constant };
  enum class Initial { letter, lower_case, upper_case, letter_or_digit };

  Sort sort = Sort::predicate;
  Initial initial = Initial::letter;
  /// What may stand between two letters or digits.
  std::string_view marks;
};

NameRule rule_for(NameRule::Sort sort, const Dialect& dialect) {
  using Initial = NameRule::Initial;
  const std::string_view hyphen = dialect.wfomc || dialect.name == "probcog" ? "" : "-";
  if (sort == NameRule::Sort::predicate) {
    return {sort, Initial::letter, hyphen};
  }
  if (sort == NameRule::Sort::domain) {
    return {sort, Initial::lower_case, dialect.python ? "" : hyphen};
  }
  if (dialect.variables == Dialect::Variables::question_mark) {
    return {sort, Initial::letter_or_digit, "-.:;/~$"};
  }
  return {sort, dialect.wfomc ? Initial::lower_case : Initial::upper_case, hyphen};
}

bool begins_well(const NameRule& rule, std::string_view name) {
  const auto first = static_cast<unsigned char>(name.front());
  switch (rule.initial) {
    case NameRule::Initial::letter:
      return std::isalpha(first) != 0;
    case NameRule::Initial::lower_case:
      return std::islower(first) != 0;
    case NameRule::Initial::upper_case:
      return std::isupper(first) != 0 || name.find_first_not_of("0123456789") == std::string::npos;
    default:
      return std::isalnum(first) != 0;
  }
}

/// The new names of one kind of thing.
class Renaming {
 public:
  /// No name may be one of `others`, which name things of another kind.
  Renaming(NameRule::Sort sort, const Dialect& dialect, const NameSet& names, NameSet others)
      : rule_(rule_for(sort, dialect)), dialect_(dialect), taken_(std::move(others)) {
    std::vector<std::string> unfit;
    for (const std::string& name : names) {
      if (!fits(name) || !taken_.insert(name).second) {
        unfit.push_back(name);
      }
    }
    for (const std::string& name : unfit) {
      changes_.emplace(name, unused(stem_for(name)));
    }
  }

  [[nodiscard]] const NameChanges::Table& changes() const { return changes_; }
  [[nodiscard]] const NameSet& taken() const { return taken_; }

  void add_note(std::string_view noun, std::vector<Diagnostic>& notes) const {
    if (changes_.empty()) {
      return;
    }
    std::vector<std::string> shown;
    for (const auto& [before, after] : changes_) {
      if (shown.size() == max_noted_names) {
        shown.emplace_back("and so on");
        break;
      }
      shown.push_back(fmt::format("'{}' is written '{}'", before, after));
    }
    notes.push_back({.message = fmt::format("{} cannot take the name of {}: {}", dialect_.title,
                                            counted(changes_.size(), noun), fmt::join(shown, ", ")),
                     .hint = "use the new names in evidence and queries too"});
  }

 private:
  [[nodiscard]] bool fits(std::string_view name) const {
    if (name.empty() || !begins_well(rule_, name) || is_reserved(dialect_, name) ||
        (rule_.sort == NameRule::Sort::predicate && is_reserved_for_predicates(dialect_, name))) {
      return false;
    }
    bool after_mark = false;
    for (const char c : name) {
      const bool mark = !is_word_character(static_cast<unsigned char>(c));
      if (mark && (after_mark || rule_.marks.find(c) == std::string_view::npos)) {
        return false;
      }
      after_mark = mark;
    }
    return !after_mark;
  }

  /// A name that fits, and is close to the given one.
  [[nodiscard]] std::string stem_for(std::string_view name) const {
    std::string stem;
    for (const char c : name) {
      if (is_word_character(static_cast<unsigned char>(c))) {
        stem += c;
      } else if (!stem.ends_with('_')) {
        stem += '_';
      }
    }
    const bool lower = rule_.initial == NameRule::Initial::lower_case;
    if (!stem.empty() && !begins_well(rule_, stem)) {
      const auto first = static_cast<unsigned char>(stem.front());
      stem.front() = static_cast<char>(lower ? std::tolower(first) : std::toupper(first));
    }
    if (!stem.empty() && begins_well(rule_, stem + "_")) {
      if (fits(stem)) {
        return stem;
      }
      if (fits(stem + "_")) {
        return stem + "_";
      }
    }
    return (lower ? "n_" : "N_") + stem;
  }

  std::string unused(const std::string& stem) {
    std::size_t& repeats = repeats_[stem];
    std::string name = stem;
    while (!taken_.insert(name).second) {
      name = fmt::format("{}_{}", stem, ++repeats + 1);
    }
    return name;
  }

  NameRule rule_;
  const Dialect& dialect_;
  NameSet taken_;
  NameChanges::Table changes_;
  std::map<std::string, std::size_t> repeats_;
};

void change_name(std::string& name, const NameChanges::Table& table) {
  if (const auto change = table.find(name); change != table.end()) {
    name = change->second;
  }
}

void change_each_name(std::vector<std::string>& names, const NameChanges::Table& table) {
  for (std::string& name : names) {
    change_name(name, table);
  }
}

void change_names(Formula& formula, const NameChanges& changes) {
  change_name(formula.predicate, changes.predicates);
  for (Argument& argument : formula.arguments) {
    change_name(argument.domain, changes.domains);
    if (argument.constant) {
      change_name(argument.name, changes.constants);
    }
  }
  for (Formula& operand : formula.operands) {
    change_names(operand, changes);
  }
}

NameChanges::Table inverse_table(const NameChanges::Table& table) {
  NameChanges::Table result;
  for (const auto& [before, after] : table) {
    result.emplace(after, before);
  }
  return result;
}

}  // namespace

NameChanges name_changes_for(const Dialect& dialect, const Model& model,
                             std::vector<Diagnostic>& notes) {
  NameSet predicate_names;
  NameSet domain_names;
  NameSet constant_names;
  for (const Predicate& predicate : model.predicates) {
    predicate_names.insert(predicate.name);
  }
  for (const Domain& domain : model.domains) {
    domain_names.insert(domain.name);
    constant_names.insert(domain.constants.begin(), domain.constants.end());
  }
  for (const Statement& statement : model.statements) {
    for (const Argument& constant : named_constants(statement.formula)) {
      constant_names.insert(constant.name);
    }
  }
  // Alchemy tells what a word is by looking it up, so there one name stands for one thing.
  const auto clashing = [&](const Renaming& earlier) {
    return dialect.splits_weights ? earlier.taken() : NameSet{};
  };
  const Renaming predicates(NameRule::Sort::predicate, dialect, predicate_names, {});
  const Renaming domains(NameRule::Sort::domain, dialect, domain_names, clashing(predicates));
  const Renaming constants(NameRule::Sort::constant, dialect, constant_names, clashing(domains));
  predicates.add_note("predicate", notes);
  domains.add_note("domain", notes);
  constants.add_note("constant", notes);
  return {predicates.changes(), domains.changes(), constants.changes()};
}

NameChanges inverse(const NameChanges& changes) {
  return {inverse_table(changes.predicates), inverse_table(changes.domains),
          inverse_table(changes.constants)};
}

Model with_names(Model model, const NameChanges& changes) {
  for (Domain& domain : model.domains) {
    change_name(domain.name, changes.domains);
    change_each_name(domain.constants, changes.constants);
  }
  for (Predicate& predicate : model.predicates) {
    change_name(predicate.name, changes.predicates);
    for (Predicate::Slot& slot : predicate.slots) {
      change_name(slot.domain, changes.domains);
    }
  }
  std::map<std::string, Expression> sizes;
  for (const auto& [before, after] : changes.domains) {
    sizes.emplace(size_name(before), size_expression(after));
  }
  for (Statement& statement : model.statements) {
    change_names(statement.formula, changes);
    if (statement.weight) {
      statement.weight = with_values(std::move(*statement.weight), sizes);
    }
  }
  for (SpecNode& node : model.specification) {
    change_name(node.predicate, changes.predicates);
    for (Formula* formula : formulas_in(node)) {
      change_names(*formula, changes);
    }
    for (std::vector<Argument>* variables : {&node.index, &node.counted}) {
      for (Argument& variable : *variables) {
        change_name(variable.domain, changes.domains);
      }
    }
  }
  change_each_name(model.children, changes.predicates);
  change_each_name(model.hidden, changes.predicates);
  change_each_name(model.fixed, changes.domains);
  return model;
}

}  // namespace aggcheck
