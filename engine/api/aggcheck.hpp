// The public interface of aggcheck, installed as <aggcheck/aggcheck.hpp>. It needs C++17 and no
// other library's headers. No two threads may call it at the same time.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace aggcheck::api {

/// `yes` is "dependent" or "equivalent", at every size.
enum class Verdict { yes, no, undecided };

/// Each field is the flag of the same name.
struct Options {
  std::vector<std::string> children;
  std::vector<std::string> hidden;
  std::vector<std::string> fixed;
  /// A weight, such as "log(2)", for each of some parameters.
  std::map<std::string, std::string> set;
  std::string dialect;
  /// The text of the base. Only `check` reads this and `split`.
  std::optional<std::string> base;
  bool split = false;
  bool certificate = false;
  std::optional<std::chrono::milliseconds> timeout;
};

struct Result {
  Verdict verdict = Verdict::undecided;
  /// With `no`: the individuals in the counterexample, in all and by population.
  std::optional<std::uint64_t> smallest_size;
  std::map<std::string, std::uint64_t> sizes;
  /// For one unary parent and one propositional child, where they exist and are settled.
  std::optional<std::uint64_t> saturation;
  std::optional<bool> depends_on_parents;
  /// With `undecided`: why.
  std::string reason;
  /// The proof as JSON, if it was asked for and there is a verdict.
  std::string certificate;
};

/// Bad input. `what()` has the place, the cause and a hint.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Does the model, given as text, add its children as dependent variables?
[[nodiscard]] Result check(const std::string& model, const Options& options = {});

/// Does the new model give the old one's predicates the same distribution?
[[nodiscard]] Result same_distribution(const std::string& old_model, const std::string& new_model,
                                       const Options& options = {});

/// Do both give the children the same distribution, given the parents?
[[nodiscard]] Result same_conditional(const std::string& old_model, const std::string& new_model,
                                      const Options& options = {});

/// Do the two formulas agree in every world?
[[nodiscard]] Result same_formula(const std::string& first, const std::string& second,
                                  const Options& options = {});

/// Does the certificate prove its claim? Throws Error for a text that is no certificate.
[[nodiscard]] Verdict verify(const std::string& certificate);

}  // namespace aggcheck::api

#pragma GCC visibility pop
