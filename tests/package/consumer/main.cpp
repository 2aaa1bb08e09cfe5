// Uses the whole public interface, as another project would.
#include <aggcheck/aggcheck.hpp>
#include <iostream>

namespace api = aggcheck::api;

namespace {

int failures = 0;

void expect(bool holds, const char* what) {
  if (!holds) {
    std::cerr << "failed: " << what << '\n';
    ++failures;
  }
}

bool is_refused(const std::string& model) {
  try {
    static_cast<void>(api::check(model));
    return false;
  } catch (const api::Error&) {
    return true;
  }
}

}  // namespace

int main() {
  api::Options options;
  options.certificate = true;
  const api::Result sound = api::check("B <=> EXIST>=2 x A(x).", options);
  expect(sound.verdict == api::Verdict::yes && sound.saturation == 2U, "a threshold is dependent");
  expect(api::verify(sound.certificate) == api::Verdict::yes, "its certificate verifies");
  expect(api::check("B <=> A(x).").smallest_size == 2U, "a counterexample has its size");
  expect(api::same_distribution("1 P", "-1 !P").verdict == api::Verdict::yes, "a rewrite holds");
  expect(api::same_conditional("1 B ^ A(x)", "2 B ^ A(x)").verdict == api::Verdict::no,
         "odds differ");
  expect(api::same_formula("P => Q", "Q => P").verdict == api::Verdict::no, "a converse differs");
  expect(is_refused("1 (B"), "bad input throws");
  return failures;
}
