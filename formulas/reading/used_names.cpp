#include "formulas/reading/used_names.hpp"

#include <fmt/format.h>

#include "formulas/reading/terms.hpp"
#include "formulas/reading/unweighted.hpp"
#include "formulas/syntax/unicode.hpp"

namespace aggcheck {
namespace {

template <typename Named>
NameSet names_of(const std::vector<Named>& list) {
  NameSet names;
  for (const Named& entry : list) {
    names.insert(entry.name);
  }
  return names;
}

class Listing {
 public:
  Listing(Draft& draft, const Declared& declared)
      : draft_(draft),
        model_(draft.model),
        declared_(declared),
        predicates_(names_of(model_.predicates)),
        parameters_(names_of(model_.parameters)) {}

  Members list() && {
    for (const Domain& domain : model_.domains) {
      know(domain);
    }
    const NameSet written_domains = names_of(model_.domains);
    const std::vector<Predicate> written = model_.predicates;
    for (const Predicate& predicate : written) {
      for (const Predicate::Slot& slot : predicate.slots) {
        static_cast<void>(domain(slot.domain));
      }
    }
    for (const DraftStatement& entry : draft_.statements) {
      if (entry.statement.weight) {
        visit(*entry.statement.weight);
      }
      if (!entry.unweighted) {
        check_hard_atom(entry.statement);
      }
      visit(entry.statement.formula, entry.statement.span);
    }
    for (const Predicate& predicate : written) {
      for (const Predicate::Slot& slot : predicate.slots) {
        if (!written_domains.contains(slot.domain)) {
          check_declaration(predicate, slot.domain);
        }
      }
    }
    check_roles();
    return std::move(members_);
  }

 private:
  struct Known {
    NameSet members;
    bool listed = false;
  };

  Known& know(const Domain& domain) {
    members_[domain.name] = domain.constants;
    const std::vector<std::string>& all = declared_.domains.at(domain.name).constants;
    return domains_[domain.name] = {NameSet(all.begin(), all.end()), !all.empty()};
  }

  Known& domain(const std::string& name) {
    const auto found = domains_.find(name);
    return found != domains_.end() ? found->second
                                   : know(model_.domains.emplace_back(declared_.domains.at(name)));
  }

  void visit(const Expression& weight) {
    const auto found = declared_.parameters.find(weight.parameter);
    if (found != declared_.parameters.end() && parameters_.insert(weight.parameter).second) {
      model_.parameters.push_back(found->second);
    }
    for (const Expression& operand : weight.operands) {
      visit(operand);
    }
  }

  void visit(const Formula& formula, const Span& span) {
    if (formula.kind == Formula::Kind::atom && predicates_.insert(formula.predicate).second) {
      model_.predicates.push_back(declared_.predicates.at(formula.predicate));
    }
    for (const Argument& argument : formula.arguments) {
      argument.constant ? visit_constant(argument, span) : visit_variable(argument, span);
    }
    for (const Formula& operand : formula.operands) {
      visit(operand, span);
    }
  }

  void visit_variable(const Argument& variable, const Span& span) {
    variables_.insert(variable.name);
    if (domain(variable.domain).members.contains(variable.name) &&
        draft_.dialect.variables == Dialect::Variables::lower_case) {
      draft_.note("member", {span,
                             fmt::format("'{}' is read as a variable, not as the member of '{}'",
                                         variable.name, variable.domain),
                             fmt::format("write \"{}\" for the member", variable.name)});
    }
  }

  void visit_constant(const Argument& constant, const Span& span) {
    constants_.insert(constant.name);
    Known& known = domain(constant.domain);
    if (!known.members.insert(constant.name).second) {
      return;
    }
    members_[constant.domain].push_back(constant.name);
    if (draft_.dialect.wfomc && (known.listed || !draft_.dialect_given)) {
      throw InputError({span, fmt::format("'{}' is not a member of the domain", constant.name),
                        "in WFOMC a variable is a capital letter"});
    }
    const bool letter = constant.name.size() == 1 && constant.name >= "X" && constant.name <= "Z";
    const bool bare = draft_.dialect.variables == Dialect::Variables::question_mark &&
                      constant.name.size() == 1 && constant.name >= "x" && constant.name <= "z";
    if (letter || bare) {
      draft_.note("letter", {span, fmt::format("'{}' is read as a constant", constant.name),
                             bare ? "in a file that has ?x, only such names are variables"
                                  : "a variable begins in lower case, except in --dialect wfomc"});
    } else if (known.listed) {
      refuse_member_of_other_domain(constant, span);
      draft_.note("unlisted", {span,
                               fmt::format("'{}' is added to the members of '{}'", constant.name,
                                           constant.domain),
                               "the declaration of the domain does not list it"});
    }
  }

  // Numbers are left alone, since they may well be in two domains.
  void refuse_member_of_other_domain(const Argument& constant, const Span& span) {
    if (homes_.empty()) {
      for (const auto& [name, other] : declared_.domains) {
        for (const std::string& member : other.constants) {
          homes_.emplace(member, name);
        }
      }
    }
    const auto home = homes_.find(constant.name);
    if (home != homes_.end() &&
        constant.name.find_first_not_of("0123456789") != std::string::npos) {
      throw InputError({span,
                        fmt::format("'{}' is a member of '{}', but stands where '{}' is expected",
                                    constant.name, home->second, constant.domain),
                        "check the order of the arguments, or list it in both domains"});
    }
  }

  /// A bare atom is a declaration, but may be a formula that lost its weight or full stop.
  void check_declaration(const Predicate& predicate, const std::string& domain) {
    if (constants_.contains(domain) && !begins_in_lower_case(domain)) {
      throw InputError({predicate.span, "this formula has neither a weight nor a full stop",
                        fmt::format("it is not a declaration, since '{}' is a constant; declare "
                                    "the predicate above it, and {}",
                                    domain, unweighted_hint)});
    }
    if (begins_in_upper_case(domain) || (domain.size() == 1 && variables_.contains(domain))) {
      draft_.note("declaration",
                  {predicate.span,
                   fmt::format("this is read as a declaration, with a domain named '{}'", domain),
                   "as a formula it would need a weight or a full stop"});
    }
  }

  /// The other way round: `A(person).` is a formula, but may be meant as a declaration.
  void check_hard_atom(const Statement& statement) {
    const Formula& atom = statement.formula;
    if (statement.weight || atom.kind != Formula::Kind::atom || atom.arguments.empty() ||
        predicates_.contains(atom.predicate)) {
      return;
    }
    if (const Argument& first = atom.arguments.front(); !first.constant && first.name.size() > 2) {
      draft_.note("hard atom",
                  {statement.span,
                   fmt::format("this is read as a hard formula, with a variable '{}'", first.name),
                   "a declaration has no full stop"});
    }
  }

  void check_roles() {
    const NameSet children(model_.children.begin(), model_.children.end());
    const NameSet hidden(model_.hidden.begin(), model_.hidden.end());
    for (const Span& role : draft_.roles) {
      const std::string name = plain_text(role.text());
      if (!declared_.predicates.contains(name)) {
        throw InputError({role, fmt::format("the model has no predicate '{}'", name),
                          "#child and #hidden take the names of its predicates"});
      }
      if (children.contains(name) && hidden.contains(name)) {
        throw InputError({role, fmt::format("'{}' is both a child and hidden", name),
                          "name it in just one of #child and #hidden"});
      }
      if (predicates_.emplace(name).second) {
        const Predicate& named = declared_.predicates.find(name)->second;
        model_.predicates.push_back(named);
        for (const Predicate::Slot& slot : named.slots) {
          static_cast<void>(domain(slot.domain));
        }
      }
    }
    for (std::vector<std::string>* names : {&model_.children, &model_.hidden}) {
      NameSet seen;
      std::erase_if(*names, [&](const std::string& name) { return !seen.insert(name).second; });
    }
  }

  Draft& draft_;
  Model& model_;
  const Declared& declared_;
  NameSet predicates_;
  NameSet parameters_;
  NameSet variables_;
  NameSet constants_;
  std::map<std::string, Known> domains_;
  /// A domain that lists each member, once that is needed.
  std::map<std::string_view, std::string_view> homes_;
  Members members_;
};

}  // namespace

Members list_used_names(Draft& draft, const Declared& declared) {
  return Listing(draft, declared).list();
}

}  // namespace aggcheck
