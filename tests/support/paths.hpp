// Where the checkout and the built programs are.
#pragma once

#include <filesystem>
#include <string>

namespace support {

[[nodiscard]] std::filesystem::path project_path(const std::string& relative);
[[nodiscard]] std::filesystem::path build_path(const std::string& relative);

}  // namespace support
