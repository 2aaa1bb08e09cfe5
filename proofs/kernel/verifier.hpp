// The checker. It reads the texts again, states what the claim amounts to, and hands each step its
// goal, from the conclusions down, until none is left open.
#pragma once

#include "proofs/format/certificate.hpp"
#include "proofs/format/rejection.hpp"

namespace aggcheck::proofs {

/// Ample for whatever the engine can prove within its own budget.
inline constexpr std::uint64_t checking_steps = 10 * Budget::default_steps;

/// A claim that has been proved. Only `verify` can make one.
class Verified {
 public:
  [[nodiscard]] const Claim& claim() const { return claim_; }
  /// What the claim is about, as the checker read it.
  [[nodiscard]] const PosedQuestion& posed() const { return posed_; }

 private:
  friend Verified verify(const Certificate& certificate, Budget& budget);
  Verified(Claim claim, PosedQuestion posed) : claim_(std::move(claim)), posed_(std::move(posed)) {}

  Claim claim_;
  PosedQuestion posed_;
};

/// Throws Rejection unless the steps prove the claim, and BudgetExceeded if it cannot tell.
[[nodiscard]] Verified verify(const Certificate& certificate, Budget& budget);

}  // namespace aggcheck::proofs
