#include "cli/class_level.hpp"

#include "cli/reports/amounts.hpp"
#include "engine/counting/bayes_nets/net_marginal.hpp"
#include "engine/counting/marginals/equivalence.hpp"
#include "formulas/nets/probabilities.hpp"
#include "formulas/reading/reader.hpp"

namespace aggcheck::cli {

Flag frequency_flag() {
  return {"--frequency", "P", "The class-level value, in place of the model's own"};
}

std::optional<ClassLevel> class_level(const Invocation& invocation, const Subject& subject,
                                      const Query& query, Marginal& marginal, Budget& budget) {
  constexpr const char* given = "the given frequency";
  if (const std::optional<std::string> text = invocation.value("--frequency")) {
    const Expression written = read_expression({.name = "--frequency", .text = *text});
    return ClassLevel{amount_of(probability_of(written, subject.weights())), given};
  }
  if (const Net* net = subject.net()) {
    const NetNode& node = net->nodes[query.predicate];
    const Value value = split_value(node, query.predicate, query.arguments).second;
    if (node.frequencies.contains(value)) {
      return ClassLevel{amount_of(node.frequencies.at(value)), given};
    }
    return ClassLevel{amount_of(class_marginal(*net, query, budget)), "from the net's own graph"};
  }
  const std::optional<SizedValue> first =
      first_value(marginal, sizes_for(query, subject.vocabulary()), budget);
  if (!first) {
    return std::nullopt;
  }
  return ClassLevel{first->value,
                    "the marginal at " + sizes_text(first->sizes, subject.vocabulary())};
}

}  // namespace aggcheck::cli
