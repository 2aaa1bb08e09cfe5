#include "formulas/questions/fixed_domains.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace aggcheck {
namespace {

/// A domain for which one file lists members, with those and any that the file's formulas add.
struct Declaration {
  const Domain* domain = nullptr;
  std::set<std::string> members;
};

using Declarations = std::multimap<std::string, Declaration>;

std::map<std::string, Declaration> declarations_in(const Model& model) {
  std::map<std::string, Declaration> listed;
  for (const Domain& domain : model.domains) {
    if (!domain.constants.empty()) {
      listed[domain.name] = {&domain, {domain.constants.begin(), domain.constants.end()}};
    }
  }
  if (listed.empty()) {
    return listed;
  }
  for (const Statement& statement : model.statements) {
    for (const Argument& constant : named_constants(statement.formula)) {
      if (const auto entry = listed.find(constant.domain); entry != listed.end()) {
        entry->second.members.insert(constant.name);
      }
    }
  }
  return listed;
}

/// Gives the domain its declared members and no others. False if none are declared.
bool fix_domain(Importer& importer, const Declarations& declarations, const std::string& name) {
  const DomainId domain = importer.domain(name);
  const auto [first, last] = declarations.equal_range(name);
  for (auto declared = first; declared != last; ++declared) {
    if (declared->second.members != first->second.members) {
      throw InputError({.span = declared->second.domain->span,
                        .message = fmt::format("the two files give '{}' different members", name),
                        .hint = "a domain that keeps its members must be the same in both"});
    }
    for (const std::string& member : declared->second.domain->constants) {
      static_cast<void>(importer.constant(domain, member));
    }
    importer.vocabulary().populations[domain].extent = Population::Extent::fixed;
  }
  return first != last;
}

}  // namespace

void fix_domains(Importer& importer, const Question& question, const std::vector<Model>& models) {
  Declarations declarations;
  for (const Model& model : models) {
    declarations.merge(declarations_in(model));
  }
  const auto fix_all = [&](const std::vector<std::string>& names, std::string_view asked_by) {
    for (const std::string& name : names) {
      if (!fix_domain(importer, declarations, name)) {
        throw InputError({.span = {.source = std::make_shared<const Source>(question.source)},
                          .message = fmt::format("{} {}: no members are declared", asked_by, name),
                          .hint = fmt::format("list them, as in '{} = {{Anna, Bob}}'", name)});
      }
    }
  };
  fix_all(question.fixed, "--fixed");
  for (const Model& model : models) {
    fix_all(model.fixed, "#fixed");
  }
  std::set<std::string> seen;
  for (const Model& model : models) {
    for (const Predicate& predicate : model.predicates) {
      for (const Predicate::Slot& slot : predicate.slots) {
        if (slot.values != Predicate::Values::any && seen.insert(slot.domain).second) {
          // Without members, the values of a function are a population like any other.
          static_cast<void>(fix_domain(importer, declarations, slot.domain));
        }
      }
    }
  }
}

}  // namespace aggcheck
