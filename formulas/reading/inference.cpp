// Arguments that must have the same domain are merged into classes. A class gets its domain from a
// declaration, or else from a constant in it, or else is the only population.
#include "formulas/reading/inference.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

using Class = std::uint32_t;

/// Disjoint sets, of which some have a domain.
class Classes {
 public:
  Class fresh(const std::string* domain = nullptr) {
    parents_.push_back(static_cast<Class>(parents_.size()));
    domains_.push_back(domain);
    return parents_.back();
  }

  /// Null while it is not known.
  const std::string* domain(Class member) { return domains_[root(member)]; }
  void set_domain(Class member, const std::string* domain) { domains_[root(member)] = domain; }

  /// False, and no change, if they have different domains.
  bool merge(Class left, Class right) {
    const std::string* first = domain(left);
    const std::string* second = domain(right);
    if (first != nullptr && second != nullptr) {
      return first == second;
    }
    parents_[root(right)] = root(left);
    set_domain(left, first != nullptr ? first : second);
    return true;
  }

 private:
  Class root(Class member) {
    while (parents_[member] != member) {
      parents_[member] = parents_[parents_[member]];
      member = parents_[member];
    }
    return member;
  }

  std::vector<Class> parents_;
  std::vector<const std::string*> domains_;
};

class Inference {
 public:
  explicit Inference(Declared& declared) : declared_(declared) {}

  void constrain(DraftStatement& entry, bool keep_free_variables) {
    if (!keep_free_variables) {
      free_.clear();
    }
    entry_ = &entry;
    next_place_ = 0;
    visit(entry.statement.formula);
  }

  void solve() {
    follow_constants();
    const std::vector<const std::string*> all = populations();
    for (const Use& use : uses_) {
      if (classes_.domain(use.member) == nullptr) {
        classes_.set_domain(use.member, only_population(all, use));
      }
      use.argument->domain = *classes_.domain(use.member);
    }
    for (auto& [name, signature] : signatures_) {
      for (std::size_t index = 0; index < signature.slots.size(); ++index) {
        signature.predicate->slots[index].domain = *classes_.domain(signature.slots[index]);
      }
    }
  }

 private:
  struct Use {
    Argument* argument;
    Class member;
    DraftStatement::Place place;
    const DraftStatement* entry;
  };
  struct Signature {
    Predicate* predicate = nullptr;
    bool declared = false;
    std::vector<Class> slots;
  };
  using Binding = std::pair<std::string_view, Class>;

  void visit(Formula& formula) {
    const bool binds = is_quantifier(formula.kind);
    if (binds || formula.kind == Formula::Kind::atom || formula.kind == Formula::Kind::equality) {
      place_ = entry_->places.at(next_place_++);
    }
    if (formula.kind == Formula::Kind::atom) {
      visit_atom(formula);
    } else if (formula.kind == Formula::Kind::equality) {
      visit_equality(formula.arguments[0], formula.arguments[1]);
    } else if (binds) {
      bound_.emplace_back(formula.arguments.front().name, classes_.fresh());
      static_cast<void>(use(formula.arguments.front()));
    }
    for (Formula& operand : formula.operands) {
      visit(operand);
    }
    if (binds) {
      bound_.pop_back();
    }
  }

  Class class_of_variable(std::string_view name) {
    const auto named = [&](const Binding& binding) { return binding.first == name; };
    if (const auto inner = std::find_if(bound_.rbegin(), bound_.rend(), named);
        inner != bound_.rend()) {
      return inner->second;
    }
    const auto found = std::ranges::find_if(free_, named);
    return found != free_.end() ? found->second : free_.emplace_back(name, classes_.fresh()).second;
  }

  // One name may be a member of several domains, as numbers often are, so constants are not tied.
  Class use(Argument& argument) {
    const Class member = argument.constant ? classes_.fresh() : class_of_variable(argument.name);
    uses_.push_back({&argument, member, place_, entry_});
    return member;
  }

  void visit_equality(Argument& left, Argument& right) {
    const Class first = use(left);
    const Class second = use(right);
    if (!classes_.merge(first, second)) {
      throw InputError(
          {entry_->span_of(place_),
           fmt::format("'{}' is in '{}' and '{}' is in '{}', so they cannot be compared", left.name,
                       *classes_.domain(first), right.name, *classes_.domain(second)),
           "an equality stays within one domain"});
    }
  }

  const Signature& signature_of(const Formula& atom) {
    const auto [entry, is_new] = signatures_.try_emplace(atom.predicate);
    Signature& signature = entry->second;
    if (is_new) {
      const Predicate as_used{atom.predicate, std::vector<Predicate::Slot>(atom.arguments.size()),
                              entry_->span_of(place_)};
      const auto [known, undeclared] = declared_.predicates.try_emplace(atom.predicate, as_used);
      signature.predicate = &known->second;
      signature.declared = !undeclared;
      for (const Predicate::Slot& slot : known->second.slots) {
        signature.slots.push_back(
            classes_.fresh(undeclared ? nullptr : &declared_.domains.at(slot.domain).name));
      }
    }
    return signature;
  }

  [[noreturn]] void contradict(const Signature& signature, std::string message) const {
    const Span span = entry_->span_of(place_);
    const Predicate& predicate = *signature.predicate;
    const std::string place = place_name(predicate.span, span);
    throw InputError({span, std::move(message),
                      signature.declared
                          ? fmt::format("{} declares it as {}", place, to_string(predicate))
                          : fmt::format("{} uses it first, as {}", place, predicate.span.text())});
  }

  void visit_atom(Formula& atom) {
    const Signature& signature = signature_of(atom);
    if (signature.slots.size() != atom.arguments.size()) {
      contradict(signature,
                 fmt::format("'{}' takes {}, but is given {}", atom.predicate,
                             counted(signature.slots.size(), "argument"), atom.arguments.size()));
    }
    for (std::size_t index = 0; index < atom.arguments.size(); ++index) {
      const Class member = use(atom.arguments[index]);
      if (!classes_.merge(signature.slots[index], member)) {
        contradict(signature,
                   fmt::format("'{}' is in the domain '{}', but '{}' takes '{}' there",
                               atom.arguments[index].name, *classes_.domain(member), atom.predicate,
                               *classes_.domain(signature.slots[index])));
      }
    }
  }

  /// Gives a class without a domain that of a constant in it, if the constant has just one.
  void follow_constants() {
    std::map<std::string_view, std::set<const std::string*>> homes;
    for (const Use& use : uses_) {
      if (use.argument->constant && classes_.domain(use.member) == nullptr) {
        homes.try_emplace(use.argument->name);
      }
    }
    const auto add_home = [&](const std::string& constant, const std::string* domain) {
      if (const auto found = homes.find(constant); found != homes.end() && domain != nullptr) {
        found->second.insert(domain);
      }
    };
    for (const auto& [name, domain] : declared_.domains) {
      for (const std::string& member : domain.constants) {
        add_home(member, &domain.name);
      }
    }
    for (const Use& use : uses_) {
      add_home(use.argument->name, use.argument->constant ? classes_.domain(use.member) : nullptr);
    }
    for (const Use& use : uses_) {
      if (use.argument->constant && classes_.domain(use.member) == nullptr) {
        const auto& found = homes.at(use.argument->name);
        classes_.set_domain(use.member, found.size() == 1 ? *found.begin() : nullptr);
      }
    }
  }

  /// The domains, apart from those that list the values of a functional argument.
  [[nodiscard]] std::vector<const std::string*> populations() const {
    std::vector<const std::string*> names;
    for (const auto& [name, domain] : declared_.domains) {
      const bool lists_values = declared_.ranges.contains(name) && !domain.constants.empty();
      if (!lists_values || declared_.domains.size() == 1) {
        names.push_back(&domain.name);
      }
    }
    return names;
  }

  const std::string* only_population(const std::vector<const std::string*>& all, const Use& use) {
    const Span span = use.entry->span_of(use.place);
    if (all.size() > 1) {
      throw InputError({span,
                        fmt::format("cannot tell which domain '{}' is in", use.argument->name),
                        fmt::format("it could be '{}' or '{}'; use it in a declared predicate, or "
                                    "declare this one",
                                    *all[0], *all[1])});
    }
    if (!all.empty()) {
      return all.front();
    }
    const Domain implicit{.name = implicit_domain, .span = span};
    return &declared_.domains.try_emplace(implicit_domain, implicit).first->second.name;
  }

  Declared& declared_;
  Classes classes_;
  std::map<std::string_view, Signature> signatures_;
  std::vector<Use> uses_;
  std::vector<Binding> free_;
  std::vector<Binding> bound_;
  const DraftStatement* entry_ = nullptr;
  DraftStatement::Place place_;
  std::size_t next_place_ = 0;
};

}  // namespace

void infer_domains(std::vector<Draft>& drafts, Declared& declared, bool shared_variables) {
  Inference inference(declared);
  for (Draft& draft : drafts) {
    for (DraftStatement& entry : draft.statements) {
      inference.constrain(entry, shared_variables);
    }
  }
  inference.solve();
}

}  // namespace aggcheck
