#include "proofs/kernel/tied_sizes.hpp"

#include "formulas/numbers/zero_test.hpp"

namespace aggcheck::proofs {
namespace {

/// How the groups of one population make up its size.
struct Tie {
  const SizeSymbol* size = nullptr;
  /// A group whose size varies, and the named members plus the sizes of the other groups.
  std::optional<AxisId> determined;
  Polynomial others;
};

std::map<DomainId, Tie> ties_in(const Cell& sizes, const Axes& axes) {
  std::map<DomainId, Tie> ties;
  for (AxisId axis = 0; axis < axes.size(); ++axis) {
    if (!axes[axis].size || axes[axis].group != axis) {
      continue;
    }
    Tie& tie = ties[*axes[axis].domain];
    if (tie.size == nullptr) {
      tie.size = &*axes[axis].size;
      tie.others = linear({}, Real(Integer(tie.size->named)));
    }
    if (sizes[axis].low == sizes[axis].high) {
      add_to(tie.others, linear({}, Real(Integer(sizes[axis].low))));
    } else if (tie.determined) {
      add_to(tie.others, linear({axis}));
    } else {
      tie.determined = axis;
    }
  }
  return ties;
}

Polynomial at_sizes(const Polynomial& polynomial, const Valuation& numbers) {
  Polynomial result;
  for (const auto& [degrees, coefficient] : polynomial) {
    add_to(result, {{degrees, substitute(coefficient, numbers)}});
  }
  return result;
}

}  // namespace

Form with_tied_sizes(const Form& form, const Cell& sizes, Space& space) {
  if (!has_sizes(space.axes)) {
    return form;
  }
  Valuation numbers;
  std::map<AxisId, Polynomial> images;
  for (const auto& [domain, tie] : ties_in(sizes, space.axes)) {
    if (tie.determined) {
      images[*tie.determined] = linear({}, tie.size->value);
      add_to(images[*tie.determined], tie.others, -1);
    } else {
      numbers[tie.size->name] = constant_term(tie.others).rational().value();
    }
  }
  space.budget.spend(10 * length(form));
  Form numbered;
  for (const auto& [exponent, coefficient] : form) {
    add_to(numbered, term(at_sizes(coefficient, numbers), at_sizes(exponent, numbers)));
  }
  const auto image = [&](AxisId axis) {
    return images.contains(axis) ? images.at(axis) : linear({axis});
  };
  return substitute(numbered, image, space.budget);
}

}  // namespace aggcheck::proofs
