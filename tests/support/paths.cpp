#include "support/paths.hpp"

namespace support {

std::filesystem::path project_path(const std::string& relative) {
  return std::filesystem::path(AGGCHECK_SOURCE_DIR) / relative;
}

std::filesystem::path build_path(const std::string& relative) {
  return std::filesystem::path(AGGCHECK_BINARY_DIR) / relative;
}

}  // namespace support
