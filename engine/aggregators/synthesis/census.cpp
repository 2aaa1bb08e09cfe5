#include "engine/aggregators/synthesis/census.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/algebra/notation.hpp"

namespace aggcheck::aggregators {
namespace {

/// Counts the tuples of some domains, as a polynomial in their sizes.
class Census {
 public:
  template <class Places>
  Polynomial tuples(const Places& places) {
    std::map<AxisId, std::uint32_t> powers;
    for (const auto& place : places) {
      const auto found = std::ranges::find(domains_, place.domain);
      ++powers[static_cast<AxisId>(found - domains_.begin())];
      if (found == domains_.end()) {
        domains_.push_back(place.domain);
      }
    }
    return Polynomial(Polynomial::Terms{{Powers(powers.begin(), powers.end()), Real(1)}});
  }

  Polynomial atoms(const std::vector<Predicate>& predicates) {
    Polynomial total;
    for (const Predicate& predicate : predicates) {
      total = total + tuples(predicate.slots);
    }
    return total;
  }

  [[nodiscard]] AxisNames size_names() const {
    AxisNames names;
    names.reserve(domains_.size());
    for (const std::string& domain : domains_) {
      names.push_back(fmt::format("size({})", domain));
    }
    return names;
  }

  [[nodiscard]] std::string price(const Polynomial& atoms, const Polynomial& formulas) const {
    constexpr std::uint64_t example = 100;
    const AxisNames names = domains_.size() == 1 ? AxisNames{"n"} : size_names();
    const Point sizes(domains_.size(), example);
    return fmt::format("The price is {} hidden atoms and {} ground formulas ({} and {} at size {})",
                       to_string(atoms, names), to_string(formulas, names),
                       to_string(evaluate(atoms, sizes)), to_string(evaluate(formulas, sizes)),
                       example);
  }

 private:
  std::vector<std::string> domains_;
};

}  // namespace

std::string atoms_of(const std::vector<Predicate>& predicates) {
  Census census;
  const Polynomial atoms = census.atoms(predicates);
  return to_string(atoms, census.size_names());
}

std::string price_of(const Encoding& encoding) {
  Census census;
  const Polynomial atoms = census.atoms(encoding.hidden);
  Polynomial formulas;
  for (const Passage& passage : encoding.passages) {
    for (const Statement& statement : passage.statements) {
      formulas = formulas + census.tuples(free_variables(statement.formula));
    }
  }
  return census.price(atoms, formulas);
}

}  // namespace aggcheck::aggregators
