// The numbers of a net, which must be probabilities.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "formulas/numbers/weights.hpp"
#include "formulas/syntax/model.hpp"

namespace aggcheck {

/// Those of the rows and the defaults, without those that are only implied.
[[nodiscard]] std::vector<const Expression*> written_probabilities(
    const Specification& specification);

/// Adds the parameter, or narrows the one of its name to the values that both allow.
void add_parameter(std::vector<Parameter>& parameters, const Parameter& parameter);

/// Writes the value wherever the model's weights or its specification have the parameter.
void replace_parameter(Model& model, const std::string& name, const Expression& value);

/// Holds within [0,1] each parameter that is itself a probability, in the model's specification or
/// among `more`. Returns those that had other values too.
std::vector<Parameter> keep_to_probabilities(Model& model,
                                             const std::vector<const Expression*>& more = {});

/// The parameters of a question that has these weights and this specification, with samples at
/// which its numbers, and `more`, are probabilities. The base of an aggregator's power is kept
/// positive unless it is set. Throws InputError if a row is proved not to be a distribution.
[[nodiscard]] Weights weights_with(std::vector<Parameter> parameters,
                                   std::vector<const Expression*> weights,
                                   const std::map<std::string, std::string>& settings,
                                   const Specification& specification,
                                   const std::vector<const Expression*>& more = {});

/// Throws InputError if the value is proved to lie outside [0,1].
[[nodiscard]] Real probability_of(const Expression& written, const Weights& weights);

}  // namespace aggcheck
