#include "proofs/format/certificate.hpp"

#include <fmt/format.h>

namespace aggcheck::proofs {
namespace {

/// The format writes a constant without quotation marks, unlike the reports.
std::string axis_atom(const Feature& feature, const Vocabulary& vocabulary) {
  std::vector<std::string> names;
  for (const Term term : feature.arguments) {
    const bool named = term.kind == Term::Kind::constant;
    names.push_back(named ? vocabulary.populations[term.domain].named[term.index] : "_");
  }
  const std::string& name = vocabulary.relations[feature.predicate].name;
  return names.empty() ? name : fmt::format("{}({})", name, fmt::join(names, ","));
}

}  // namespace

std::vector<std::string> axis_names(const UnaryForm& form, const Axes& axes) {
  std::vector<std::string> names;
  for (const Axis& axis : axes) {
    if (!axis.domain) {
      names.push_back(axis_atom(form.propositions[names.size()], form.vocabulary));
      continue;
    }
    std::string name = form.vocabulary.populations[*axis.domain].name + ":";
    for (std::size_t property = 0; property < axis.example.size(); ++property) {
      name += axis.example[property] ? " " : " !";
      name += axis_atom(form.properties[*axis.domain][property], form.vocabulary);
    }
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace aggcheck::proofs
