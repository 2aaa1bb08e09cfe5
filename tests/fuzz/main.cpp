// What libFuzzer calls. AGGCHECK_TARGET names the target.
#include <cstdint>
#include <cstdlib>

#include "targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const target = std::getenv("AGGCHECK_TARGET");
  fuzz::accepts(target != nullptr ? target : "model", {reinterpret_cast<const char*>(data), size});
  return 0;
}
