#include "engine/verdicts/diagnosis/size_factor.hpp"

#include <algorithm>

namespace aggcheck {
namespace {

ClosedForm simplified(const ClosedForm& form) {
  ClosedForm result;
  for (const auto& [exponent, coefficient] : form.terms()) {
    Polynomial::Terms terms = coefficient.terms();
    for (auto& [powers, number] : terms) {
      number = simplify(number);
    }
    result += ClosedForm(Polynomial(std::move(terms)), exponent);
  }
  return result;
}

}  // namespace

std::vector<std::pair<Box, ClosedForm>> size_pieces(const Analysis& analysis, Budget& budget) {
  std::vector<std::pair<Box, ClosedForm>> pieces;
  const PartialForm& of_size = analysis.constancy.of_size;
  const auto add = [&](const Box& sizes, Diagram::Label label) {
    if (const std::optional<ClosedForm>& form = of_size.value(label)) {
      pieces.emplace_back(sizes, simplified(by_class(pin(*form, sizes), budget)));
    }
  };
  for_each_cell(of_size.diagram(), Box(analysis.product.axes.size()), add, budget);
  return pieces;
}

std::optional<SizeFactor> size_factor(const Step& proof, Budget& budget) {
  if (proof.rule != Step::Rule::cells) {
    return std::nullopt;
  }
  const ProductForm& product = proof.analysis->product;
  const std::vector<Population>& populations = product.form.vocabulary.populations;
  const auto has_names = [&](DomainId domain) { return !populations[domain].named.empty(); };
  const std::vector<std::uint64_t> two_each(populations.size(), 2);
  if (std::ranges::any_of(product.form.populations, has_names) ||
      untested_summed_atoms(product.form, two_each) != 0) {
    return std::nullopt;
  }
  SizeFactor factor{.names = AxisNames(product.axes.size())};
  for (AxisId axis = 0; axis < product.axes.size(); ++axis) {
    if (const std::optional<DomainId>& domain = product.axes[axis].domain) {
      factor.names[axis] =
          product.form.populations.size() == 1 ? "n" : "n_" + populations[*domain].name;
    }
  }
  factor.pieces = size_pieces(*proof.analysis, budget);
  return factor;
}

}  // namespace aggcheck
