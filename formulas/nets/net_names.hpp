// The predicates, domains and constants of a net.
#pragma once

#include "formulas/nets/net_text.hpp"

namespace aggcheck {

class NetNames {
 public:
  /// Declares what the text uses without declaring, and checks each literal's arguments.
  /// `fixed` are the domains that keep their declared members.
  NetNames(const NetText& text, const std::vector<std::string>& fixed);

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const Vocabulary& vocabulary() const { return vocabulary_; }

  [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }

  /// Throws InputError if there is none of that name.
  [[nodiscard]] PredicateId predicate(const WrittenLiteral& literal) const;
  [[nodiscard]] std::optional<std::size_t> value_place(PredicateId predicate) const;
  /// Throws InputError at `span` if the domain has no such member.
  [[nodiscard]] Term constant(DomainId domain, const std::string& name, const Span& span) const;

 private:
  DomainId domain(const std::string& name);
  void declare(const Predicate& predicate);
  void fix(DomainId domain);
  void name_member(DomainId domain, const std::string& name);
  void use(const WrittenLiteral& literal, const std::string& loose_domain);

  Model model_;
  Vocabulary vocabulary_;
  std::map<std::string, DomainId> domains_;
  std::map<std::string, PredicateId> predicates_;
  std::map<std::pair<DomainId, std::string>, std::uint32_t> constants_;
  std::vector<Diagnostic> warnings_;
};

}  // namespace aggcheck
