#include "engine/verdicts/distortion/plan.hpp"

#include <algorithm>

namespace aggcheck::distortion {
namespace {

constexpr std::size_t most_remembered = 2000;
constexpr std::uint64_t cuts_for_rows = 20;

using Plans = std::vector<PlanPointer>;

void add_domains_of(const Plans& plans, std::set<DomainId>& domains) {
  for (const PlanPointer& plan : plans) {
    domains.insert(plan->domains().begin(), plan->domains().end());
  }
}

/// The propositions of a world, and the properties of each population's commonest type.
std::vector<Pin> pins_at(const ProductForm& product, const Point& point) {
  const UnaryForm& form = product.form;
  std::vector<Pin> pins;
  const auto add = [&](const Feature& feature, bool value) {
    if (feature.role != Role::summed) {
      pins.push_back({form.vocabulary.relations[feature.predicate].name, feature.arguments, value});
    }
  };
  std::map<DomainId, AxisId> commonest;
  for (AxisId axis = 0; axis < point.size(); ++axis) {
    if (const std::optional<DomainId>& domain = product.axes[axis].domain) {
      AxisId& best = commonest.try_emplace(*domain, axis).first->second;
      best = point[axis] > point[best] ? axis : best;
    } else {
      add(form.propositions[axis], point[axis] > 0);
    }
  }
  for (const auto& [domain, axis] : commonest) {
    for (std::size_t index = 0; index < form.properties[domain].size(); ++index) {
      add(form.properties[domain][index], product.axes[axis].example[index]);
    }
  }
  return pins;
}

class PipelinePlan : public Plan {
 public:
  PipelinePlan(std::unique_ptr<const SummedForm> form, Share share)
      : Plan({form->product().form.populations.begin(), form->product().form.populations.end()}),
        form_(std::move(form)),
        share_(std::move(share)) {}

  std::vector<Share> shares(const Point& sizes, Budget& budget) override {
    const auto [bounds, poles] = form_->extremes(sizes, cuts_for_rows, budget);
    Share share = share_;
    share.upper = bounds.upper;
    if (!poles || poles->highest == poles->lowest) {
      return {share};
    }
    const ProductForm& product = form_->product();
    share.raising = pins_at(product, poles->highest);
    share.lowering = pins_at(product, poles->lowest);
    Rows rows{assignment_at(product, poles->lowest), assignment_at(product, poles->highest)};
    if (bounds.lower) {
      rows.ratio = exp(poles->lowest_is_odd ? Ball() - *bounds.lower : *bounds.lower);
    }
    if (!poles->lowest_is_odd) {
      std::swap(rows.odd, rows.other);
    }
    share.rows = std::move(rows);
    return {share};
  }

  [[nodiscard]] const SummedForm* form() const override { return form_.get(); }

 private:
  Bounds work_out(const Point& sizes, std::uint64_t cuts, Budget& budget) override {
    return form_->extremes(sizes, cuts, budget).bounds;
  }

  std::unique_ptr<const SummedForm> form_;
  Share share_;
};

class PartsPlan : public Plan {
 public:
  PartsPlan(std::set<DomainId> domains, Plans parts, Plans errors)
      : Plan(std::move(domains)), parts_(std::move(parts)), errors_(std::move(errors)) {}

  std::vector<Share> shares(const Point& sizes, Budget& budget) override {
    std::vector<Share> all;
    for (const Plans* plans : {&parts_, &errors_}) {
      for (const PlanPointer& plan : *plans) {
        std::ranges::move(plan->shares(sizes, budget), std::back_inserter(all));
      }
    }
    return all;
  }

 private:
  Bounds work_out(const Point& sizes, std::uint64_t cuts, Budget& budget) override {
    const auto total = [&](const Plans& plans) {
      Bounds sum = exactly(Ball());
      for (const PlanPointer& plan : plans) {
        sum = added(sum, plan->bounds(sizes, cuts, budget));
      }
      return sum;
    };
    const Bounds of_parts = total(parts_);
    return blurred(of_parts, total(errors_).upper);
  }

  Plans parts_;
  Plans errors_;
};

class MembersPlan : public Plan {
 public:
  MembersPlan(std::set<DomainId> domains, Plans cases, DomainId domain, std::uint64_t named,
              bool at_once)
      : Plan(std::move(domains)),
        cases_(std::move(cases)),
        domain_(domain),
        named_(named),
        at_once_(at_once) {}

  std::vector<Share> shares(const Point& sizes, Budget& budget) override {
    std::vector<Share> all;
    for (std::size_t index = 0; index < cases_.size() && copies(index, sizes) > 0; ++index) {
      for (Share& share : cases_[index]->shares(sizes, budget)) {
        share.upper = times({.upper = share.upper}, copies(index, sizes)).upper;
        all.push_back(std::move(share));
      }
    }
    return all;
  }

 private:
  [[nodiscard]] std::uint64_t copies(std::size_t index, const Point& sizes) const {
    return index < named_ ? 1 : std::max(sizes[domain_], named_) - named_;
  }

  Bounds work_out(const Point& sizes, std::uint64_t cuts, Budget& budget) override {
    Bounds sum = exactly(Ball());
    for (std::size_t index = 0; index < cases_.size() && copies(index, sizes) > 0; ++index) {
      sum = added(sum, times(cases_[index]->bounds(sizes, cuts, budget), copies(index, sizes)));
    }
    return at_once_ ? sum : Bounds{.upper = sum.upper};
  }

  Plans cases_;
  DomainId domain_;
  std::uint64_t named_;
  bool at_once_;
};

class WeightsPlan : public Plan {
 public:
  /// The sum of the weights' magnitudes, for each list of populations that factors range over.
  using Magnitudes = std::map<std::vector<DomainId>, Ball>;

  WeightsPlan(std::set<DomainId> domains, Magnitudes magnitudes, Share share)
      : Plan(std::move(domains)), magnitudes_(std::move(magnitudes)), share_(std::move(share)) {}

  std::vector<Share> shares(const Point& sizes, Budget& budget) override {
    Share share = share_;
    share.upper = work_out(sizes, 0, budget).upper;
    return {share};
  }

 private:
  Bounds work_out(const Point& sizes, std::uint64_t /*cuts*/, Budget& budget) override {
    budget.spend(magnitudes_.size());
    Ball total;
    for (auto [ranges, magnitude] : magnitudes_) {
      for (const DomainId domain : ranges) {
        magnitude *= sizes[domain];
      }
      total += magnitude;
    }
    return {.upper = total};
  }

  Magnitudes magnitudes_;
  Share share_;
};

class FixedPlan : public Plan {
 public:
  FixedPlan(Bounds bounds, std::vector<Share> shares)
      : Plan({}), bounds_(std::move(bounds)), shares_(std::move(shares)) {}

  std::vector<Share> shares(const Point& /*sizes*/, Budget& /*budget*/) override { return shares_; }

 private:
  Bounds work_out(const Point& /*sizes*/, std::uint64_t /*cuts*/, Budget& /*budget*/) override {
    return bounds_;
  }

  Bounds bounds_;
  std::vector<Share> shares_;
};

}  // namespace

Bounds Plan::bounds(const Point& sizes, std::uint64_t cuts, Budget& budget) {
  budget.spend(5);
  Point key{domains_.empty() ? 0 : cuts};
  for (const DomainId domain : domains_) {
    key.push_back(sizes[domain]);
  }
  if (const auto found = known_.find(key); found != known_.end()) {
    return found->second;
  }
  if (known_.size() == most_remembered) {
    known_.clear();
  }
  return known_.emplace(std::move(key), work_out(sizes, cuts, budget)).first->second;
}

Share blank_share(const Problem& problem) {
  const auto first = std::ranges::find(problem.factors, Factor::Use::weighed, &Factor::use);
  return {summed_names(problem), first == problem.factors.end() ? Span() : first->span};
}

PlanPointer by_pipeline(const Problem& problem, Budget& budget) {
  return std::make_shared<PipelinePlan>(std::make_unique<const SummedForm>(problem, budget),
                                        blank_share(problem));
}

PlanPointer by_parts(Plans parts, Plans errors) {
  if (parts.size() == 1 && errors.empty()) {
    return parts[0];
  }
  std::set<DomainId> domains;
  add_domains_of(parts, domains);
  add_domains_of(errors, domains);
  return std::make_shared<PartsPlan>(std::move(domains), std::move(parts), std::move(errors));
}

PlanPointer by_members(Plans cases, DomainId domain, std::uint64_t named, bool at_once) {
  std::set<DomainId> domains{domain};
  add_domains_of(cases, domains);
  return std::make_shared<MembersPlan>(std::move(domains), std::move(cases), domain, named,
                                       at_once);
}

PlanPointer by_weights(const std::vector<Factor>& factors, std::vector<std::string> summed) {
  constexpr long precision = 192;
  std::set<DomainId> domains;
  WeightsPlan::Magnitudes magnitudes;
  for (const Factor& factor : factors) {
    std::vector<DomainId> ranges;
    std::ranges::transform(factor.variables, std::back_inserter(ranges), &Term::domain);
    domains.insert(ranges.begin(), ranges.end());
    const Ball weight = enclose(factor.weight.value(), precision);
    magnitudes[ranges] += max(weight, Ball() - weight);
  }
  return std::make_shared<WeightsPlan>(
      std::move(domains), std::move(magnitudes),
      Share{std::move(summed), factors.empty() ? Span() : factors[0].span});
}

PlanPointer at_all_sizes(Bounds bounds, std::vector<Share> shares) {
  return std::make_shared<FixedPlan>(std::move(bounds), std::move(shares));
}

}  // namespace aggcheck::distortion
