// Making certificates inside a test, and asking the checker about them.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "engine/verdicts/deciding/certificate.hpp"
#include "proofs/format/json.hpp"
#include "proofs/kernel/verifier.hpp"

namespace proving {

using namespace aggcheck;
using proofs::Certificate;
using proofs::Rule;

inline Question addition(const std::string& model, const std::string& base = "") {
  return {.source = {.name = "model.mln", .text = model},
          .other = base.empty() ? std::nullopt : std::optional(Source{"base.mln", base})};
}

inline Question comparison(Question::Kind kind, const std::string& before,
                           const std::string& after) {
  return {.kind = kind, .source = {"new.mln", after}, .other = Source{"old.mln", before}};
}

inline std::string text_for(const Question& question) {
  const PosedQuestion posed = pose(question);
  Budget budget;
  const Verdict verdict = judge(posed, budget);
  REQUIRE_MESSAGE(verdict.outcome.proof.has_value(), verdict.outcome.obstacle.reason);
  return certificate_of(posed, verdict, budget);
}

inline Certificate certificate_for(const Question& question) {
  return proofs::read_certificate(text_for(question));
}

/// "valid", or else the rejection, after "step N: " or "claim: ".
inline std::string judgement(const Certificate& certificate) {
  try {
    Budget budget(proofs::checking_steps);
    static_cast<void>(proofs::verify(certificate, budget));
    return "valid";
  } catch (const proofs::Rejection& rejection) {
    const std::string place = rejection.step ? "step " + std::to_string(*rejection.step) : "claim";
    return place + ": " + rejection.what();
  }
}

/// The same, or the refusal after "malformed: ".
inline std::string judgement(const std::string& text) {
  try {
    return judgement(proofs::read_certificate(text));
  } catch (const proofs::Malformed& error) {
    return std::string("malformed: ") + error.what();
  }
}

/// The start of the judgement, as long as `expected`, for comparing with it.
template <class Proof>
void check_judgement(const Proof& proof, const std::string& expected) {
  const std::string whole = judgement(proof);
  CHECK_MESSAGE(whole.substr(0, expected.size()) == expected, whole);
}

}  // namespace proving
