// The predicates, domains and constants of a net.
#pragma once

#include <map>

#include "formulas/logic/problem.hpp"
#include "formulas/nets/net_text.hpp"

namespace aggcheck {

/// The atoms of the rows, the aggregators and the guards.
[[nodiscard]] std::vector<WrittenLiteral> literals_of(const NetText& text);

class NetNames {
 public:
  /// A file of its own may use what it does not declare. A net about a model has only the names
  /// of that model, and one on top of a base has those and its own nodes.
  enum class Home { own_file, model, base };

  /// Declares what the text uses without declaring, and checks each literal's arguments.
  /// `fixed` are the domains that keep their declared members.
  NetNames(const NetText& text, Model declarations, Home home,
           const std::vector<std::string>& fixed = {});

  /// With every domain and predicate of the net, and the values of each node listed.
  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }

  [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }

  /// Throws InputError if there is none of that name.
  [[nodiscard]] PredicateId predicate(const WrittenLiteral& literal) const;
  [[nodiscard]] PredicateId predicate(const std::string& name) const {
    return predicates_.at(name);
  }
  [[nodiscard]] bool is_declared(PredicateId predicate) const { return predicate < declared_; }
  /// The functional argument of a predicate in a table. Throws InputError if it has several.
  [[nodiscard]] std::optional<std::size_t> value_place(PredicateId predicate) const;
  /// Throws InputError at `span` if the domain has no such member.
  [[nodiscard]] Term constant(DomainId domain, const std::string& name, const Span& span) const;
  [[nodiscard]] DomainId domain_named(const std::string& name) const { return domains_.at(name); }

  /// Adds the domains and constants of a formula whose domains are known.
  void add_arguments(const Formula& formula, const Span& span);

 private:
  DomainId domain(const std::string& name, const Span& span = {});
  void declare(const Predicate& predicate);
  void fix(DomainId domain);
  void name_member(DomainId domain, const std::string& name);
  void declare_if_new(const WrittenLiteral& literal, const std::string& loose_domain);
  void use(const WrittenLiteral& literal);
  void list_values(const WrittenLiteral& literal);

  Model model_;
  Home home_;
  std::size_t declared_;
  Vocabulary vocabulary_;
  std::map<std::string, DomainId> domains_;
  std::map<std::string, PredicateId> predicates_;
  std::map<std::pair<DomainId, std::string>, std::uint32_t> constants_;
  std::vector<Diagnostic> warnings_;
};

}  // namespace aggcheck
