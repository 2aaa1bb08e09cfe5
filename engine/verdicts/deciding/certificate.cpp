#include "engine/verdicts/deciding/certificate.hpp"

#include <algorithm>

#include "proofs/format/json.hpp"

namespace aggcheck {
namespace {

using proofs::Region;
using proofs::Rule;

Region region_of(const std::optional<Polynomial>& log_u, Budget& budget) {
  if (!log_u) {
    return {.kind = Region::Kind::zero};
  }
  Region region{.kind = Region::Kind::product};
  for (const auto& [k, log_theta] : binomial_coefficients(*log_u, budget)) {
    region.thetas.push_back({.k = k, .log = to_string(log_theta)});
  }
  return region;
}

/// The vertices of the diagram, each once and after those that it leads to.
std::vector<Region> regions_of(const Piecewise<std::optional<Polynomial>>& log_u, Budget& budget) {
  std::vector<Region> regions;
  std::map<Diagram::Link, std::size_t> positions;
  const std::function<std::size_t(Diagram::Link)> place = [&](Diagram::Link link) {
    if (const auto known = positions.find(link); known != positions.end()) {
      return known->second;
    }
    Region region{.kind = Region::Kind::cut};
    if (link.leaf) {
      region = region_of(log_u.value(link.index), budget);
    } else {
      const Diagram::Split& split = log_u.diagram().splits()[link.index];
      region.axis = split.axis;
      for (const Diagram::Branch& branch : split.branches) {
        region.from.push_back(branch.start);
        region.to.push_back(place(branch.target));
      }
    }
    regions.push_back(std::move(region));
    return positions[link] = regions.size() - 1;
  };
  place(log_u.diagram().root());
  return regions;
}

std::vector<std::size_t> positions_in(const Factor& factor, const std::vector<Term>& variables) {
  std::vector<std::size_t> positions;
  positions.reserve(variables.size());
  for (const Term variable : variables) {
    const auto found = std::ranges::find(factor.variables, variable);
    positions.push_back(static_cast<std::size_t>(found - factor.variables.begin()));
  }
  return positions;
}

std::vector<std::string> true_atoms_at(const UnaryForm& form, const Point& point) {
  std::vector<std::string> names;
  for (AxisId axis = 0; axis < point.size(); ++axis) {
    if (point[axis] > 0) {
      names.push_back(form.propositions[axis].name);
    }
  }
  return names;
}

/// The step without its premises.
proofs::Step written(const Step& step, Budget& budget) {
  proofs::Step result{.rule = step.rule,
                      .parts = step.parts,
                      .domain = step.index.domain,
                      .closed = {step.closed.begin(), step.closed.end()},
                      .axes = step.axes,
                      .ignored = step.ignored,
                      .counts = step.point,
                      .taken = step.taken};
  for (const std::optional<Term>& chosen : step.index.chosen) {
    const Factor& factor = step.problem.factors[result.chosen.size()];
    result.chosen.push_back(chosen ? std::optional(positions_in(factor, {*chosen})[0])
                                   : std::nullopt);
  }
  result.places = step.recursion.places;
  for (const Head& head : step.recursion.heads) {
    const Factor& factor = step.problem.factors[result.heads.size()];
    result.heads.push_back(head ? std::optional(positions_in(factor, *head)) : std::nullopt);
  }
  if (step.ground) {
    result.order = step.ground->order;
    for (const Point& point : step.analysis->violation->points) {
      result.true_atoms.push_back(true_atoms_at(step.analysis->product.form, point));
    }
  } else if (const std::shared_ptr<const Analysis>& analysis = step.analysis) {
    result.axes = proofs::axis_names(analysis->product.form, analysis->product.axes);
    result.cells = regions_of(analysis->product.log_u, budget);
    for (const Point& point : analysis->violation.value_or(Violation()).points) {
      result.worlds.push_back({point, to_string(g_at(*analysis, point))});
    }
  }
  return result;
}

/// Appends the step and all that it rests on, and returns its number.
std::size_t append(std::vector<proofs::Step>& steps, const Step& step, Budget& budget) {
  const std::size_t number = steps.size();
  steps.push_back(written(step, budget));
  for (const Step& premise : step.premises) {
    const std::size_t used = append(steps, premise, budget);
    steps[number].premises.push_back(used);
  }
  return number;
}

void claim_saturation(proofs::Certificate& certificate, const Saturation& saturation) {
  const auto conclude = [&](proofs::Step step) {
    certificate.conclusions.push_back(certificate.steps.size());
    certificate.steps.push_back(std::move(step));
  };
  if (!saturation.least && saturation.saturated != Answer::no) {
    return;
  }
  certificate.claim.saturation.emplace(saturation.least);
  conclude({.rule = saturation.least ? Rule::saturated : Rule::interior});
  if (saturation.least.value_or(0) > 0) {
    proofs::Step below{.rule = Rule::unsaturated};
    for (const Point& point : saturation.witnesses) {
      below.splits.emplace_back(point[n0_axis], point[n1_axis]);
    }
    conclude(std::move(below));
  }
}

}  // namespace

std::string certificate_of(const PosedQuestion& posed, const Verdict& verdict, Budget& budget) {
  proofs::Certificate certificate{.question = posed.question};
  certificate.claim.verdict =
      proofs::verdict_name(posed.question.kind, verdict.outcome.holds == Answer::yes);
  certificate.conclusions = {append(certificate.steps, verdict.outcome.proof.value(), budget)};
  if (verdict.aggregator && posed.small_sizes.empty()) {
    claim_saturation(certificate, verdict.aggregator->saturation);
  }
  if (!posed.specification.empty() && verdict.match && verdict.match->proof) {
    certificate.claim.matches_spec = verdict.match->matches == Answer::yes ? "yes" : "no";
    certificate.conclusions.push_back(append(certificate.steps, *verdict.match->proof, budget));
  }
  for (const Step& proof : verdict.cases) {
    certificate.conclusions.push_back(append(certificate.steps, proof, budget));
  }
  return proofs::write_certificate(std::move(certificate));
}

}  // namespace aggcheck
