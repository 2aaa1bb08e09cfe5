// Projectivity as a comparison of two models over the same individuals: the model itself, and the
// model with one more individual, the newcomer, whose atoms are summed out.
#pragma once

#include "formulas/logic/importer.hpp"
#include "formulas/questions/question.hpp"

namespace aggcheck {

/// The one model of the question. If its weights have sizes, a copy follows for each of its
/// domains, with the weights that it has when that domain has one more member. Throws InputError
/// for a net, and if the question names a population that cannot grow.
[[nodiscard]] std::vector<Model> larger_models(const Question& question, std::vector<Model> models);

/// The one among those that has the weights after the growth that is asked about.
[[nodiscard]] const Model& larger_model(const PosedQuestion& posed);

/// The same product for a population with one more member. Variables still range over the old
/// members alone; the newcomer's atoms are those of new summed predicates.
[[nodiscard]] std::vector<Factor> with_newcomer(Importer& importer,
                                                const std::vector<Factor>& factors,
                                                const std::string& population);

/// A question of projectivity that names no population compares the model with itself. Its answer
/// is yes only if that to each of these is, one for each open population. Others have none.
[[nodiscard]] std::vector<PosedQuestion> growth_cases(const PosedQuestion& posed);

}  // namespace aggcheck
