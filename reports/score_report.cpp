#include "reports/score_report.hpp"

#include <nlohmann/json.hpp>

#include <fmt/format.h>

#include "reports/advice.hpp"

namespace aggcheck::reports {
namespace {

constexpr const char* closed_world = "Atoms that the database does not list are false.";

ExactOrBall share_of(const Frequency& frequency) {
  return amount_of(Real(Rational(frequency.true_atoms) / frequency.atoms));
}

std::string likelihood_text(const LogLikelihood& likelihood) {
  if (likelihood.limit) {
    return fmt::format("undecided: {} (limit: {})", likelihood.limit->what(),
                       likelihood.limit->limit());
  }
  return likelihood.value ? decimal_text(*likelihood.value)
                          : "-inf, as the model gives the database probability zero";
}

std::string score_text(const Score& score, const Database& database) {
  TextTable table{{"predicate", "true", "atoms", "frequency", "marginal"}};
  for (const Frequency& frequency : score.marginals.frequencies) {
    table.push_back({frequency.name, to_string(frequency.true_atoms), to_string(frequency.atoms),
                     decimal_text(share_of(frequency)),
                     decimal_text(frequency.marginal.value_or(ExactOrBall()))});
  }
  const std::optional<BudgetExceeded>& limit =
      score.marginals.mll.limit ? score.marginals.mll.limit : score.cll.limit;
  return fmt::format(
      "Sizes: {}. {}\n\n{}\nmarginal log-likelihood (MLL):    {}\n"
      "conditional log-likelihood (CLL): {}\n"
      "Each sums, over all atoms, the log of the probability of the atom's value: MLL with nothing "
      "given,\nand CLL given all the other atoms.\n{}",
      sizes_text(sizes_of(database), database.vocabulary), closed_world, aligned(table),
      likelihood_text(score.marginals.mll), likelihood_text(score.cll),
      limit ? "\n" + steps_text({what_to_try(limit->limit())}) : "");
}

Json score_json(const Score& score, const Database& database) {
  Json fields{{"sizes", sizes_json(sizes_of(database), database.vocabulary)},
              {"frequencies", Json::object()},
              {"marginals", Json::object()},
              {"mll", number_json(score.marginals.mll.value)},
              {"cll", number_json(score.cll.value)},
              {"notes", Json::array({closed_world})}};
  for (const Frequency& frequency : score.marginals.frequencies) {
    fields["frequencies"][frequency.name] = number_json(share_of(frequency));
    fields["marginals"][frequency.name] = number_json(frequency.marginal);
  }
  for (const auto& [name, likelihood] :
       {std::pair("MLL", score.marginals.mll), std::pair("CLL", score.cll)}) {
    if (!likelihood.value) {
      fields["notes"].push_back(fmt::format("{} is {}", name, likelihood_text(likelihood)));
    }
    if (likelihood.limit) {
      fields.update(Json{{"verdict", "undecided"}, {"limit", likelihood.limit->limit()}});
    }
  }
  return fields;
}

}  // namespace

std::string score_report(const Score& score, const Database& database, const Style& style) {
  return style.json ? json_line(score_json(score, database), style) : score_text(score, database);
}

}  // namespace aggcheck::reports
