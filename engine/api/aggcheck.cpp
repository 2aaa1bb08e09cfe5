#include "engine/api/aggcheck.hpp"

#include "engine/verdicts/deciding/certificate.hpp"
#include "engine/verdicts/deciding/counterexample.hpp"
#include "proofs/format/json.hpp"
#include "proofs/kernel/verifier.hpp"

namespace aggcheck::api {
namespace {

using Kind = Question::Kind;

Result result_of(const PosedQuestion& posed, const aggcheck::Verdict& verdict) {
  Result result{.reason = verdict.outcome.proof ? "" : verdict.outcome.obstacle.reason};
  if (verdict.outcome.holds == Answer::yes) {
    result.verdict = Verdict::yes;
  } else if (verdict.outcome.holds == Answer::no && !posed.refutable) {
    const Mismatch& found = verdict.match->mismatch.value();
    result.verdict = Verdict::no;
    result.smallest_size = found.size;
    result.sizes.insert(found.sizes.begin(), found.sizes.end());
  } else if (verdict.outcome.holds == Answer::no) {
    const Counterexample found = counterexample_of(*verdict.outcome.proof, posed.weights);
    result.verdict = Verdict::no;
    result.smallest_size = found.size;
    result.sizes.insert(found.sizes.begin(), found.sizes.end());
  }
  if (verdict.aggregator) {
    const Saturation& saturation = verdict.aggregator->saturation;
    result.saturation = saturation.least;
    if (saturation.depends_on_parents != Answer::undecided) {
      result.depends_on_parents = saturation.depends_on_parents == Answer::yes;
    }
  }
  return result;
}

Question question_of(Kind kind, const std::string& text, const std::optional<std::string>& other,
                     const Options& options) {
  return {
      .kind = kind,
      .source = {"<model>", text, options.dialect},
      .other = other ? std::optional(Source{"<old model>", *other, options.dialect}) : std::nullopt,
      .children = options.children,
      .hidden = options.hidden,
      .fixed = options.fixed,
      .split = options.split && kind == Kind::dependence,
      .settings = options.set};
}

Result answer(Kind kind, const std::string& text, const std::optional<std::string>& other,
              const Options& options) {
  const auto deadline =
      options.timeout ? std::optional(Budget::Clock::now() + *options.timeout) : std::nullopt;
  try {
    Budget budget(Budget::default_steps, deadline);
    const PosedQuestion posed = pose(question_of(kind, text, other, options));
    const aggcheck::Verdict verdict = judge(posed, budget);
    Result result = result_of(posed, verdict);
    if (options.certificate && verdict.outcome.proof) {
      Budget for_writing(Budget::default_steps, deadline);
      result.certificate = certificate_of(posed, verdict, for_writing);
    }
    return result;
  } catch (const InputError& error) {
    throw Error(error.what());
  } catch (const BudgetExceeded& limit) {
    return {.reason = limit.what()};
  }
}

}  // namespace

Result check(const std::string& model, const Options& options) {
  return answer(Kind::dependence, model, options.base, options);
}

Result same_distribution(const std::string& old_model, const std::string& new_model,
                         const Options& options) {
  return answer(Kind::distribution, new_model, old_model, options);
}

Result same_conditional(const std::string& old_model, const std::string& new_model,
                        const Options& options) {
  return answer(Kind::conditional, new_model, old_model, options);
}

Result same_formula(const std::string& first, const std::string& second, const Options& options) {
  return answer(Kind::formulas, second, first, options);
}

Verdict verify(const std::string& certificate) {
  try {
    Budget budget(proofs::checking_steps);
    static_cast<void>(proofs::verify(proofs::read_certificate(certificate), budget));
    return Verdict::yes;
  } catch (const proofs::Malformed& malformed) {
    throw Error(malformed.what());
  } catch (const proofs::Rejection&) {
    return Verdict::no;
  } catch (const BudgetExceeded&) {
    return Verdict::undecided;
  }
}

}  // namespace aggcheck::api
