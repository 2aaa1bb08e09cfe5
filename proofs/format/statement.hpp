// What a valid certificate proves, with everything that narrows the claim.
#pragma once

#include "proofs/format/certificate.hpp"

namespace aggcheck::proofs {

/// Such as "set" and "w=0".
struct Qualifier {
  std::string label;
  std::string text;
};

/// Every text is one line, whatever names the certificate holds.
struct ProvedStatement {
  std::string headline;
  std::vector<Qualifier> qualifiers;
};

/// `has_world` says whether the formulas that are taken as given allow one.
[[nodiscard]] ProvedStatement statement_of(const Claim& claim, const PosedQuestion& posed,
                                           Answer has_world);

/// What is asked of which files, with the flags that the answer depends on.
[[nodiscard]] std::string question_text(const Question& question);

/// The parameters that no setting replaces.
[[nodiscard]] std::vector<std::string> open_parameters(const PosedQuestion& posed);

}  // namespace aggcheck::proofs
