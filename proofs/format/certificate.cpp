#include "proofs/format/certificate.hpp"

namespace aggcheck::proofs {

std::vector<std::string> axis_names(const UnaryForm& form, const Axes& axes) {
  std::vector<std::string> names;
  for (const Axis& axis : axes) {
    if (!axis.domain) {
      names.push_back(form.propositions[names.size()].name);
      continue;
    }
    std::string name = form.vocabulary.populations[*axis.domain].name + ":";
    for (std::size_t property = 0; property < axis.example.size(); ++property) {
      name += (axis.example[property] ? " " : " !") + form.properties[*axis.domain][property].name;
    }
    names.push_back(std::move(name));
  }
  return names;
}

}  // namespace aggcheck::proofs
