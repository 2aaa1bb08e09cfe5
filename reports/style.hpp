// The form that a report is asked for in.
#pragma once

#include <string>
#include <vector>

namespace aggcheck::reports {

struct Style {
  /// One JSON object on one line, instead of text for people.
  bool json = false;
  bool colour = false;
  /// Warnings that standard error has had, which the JSON object lists in `notes`.
  std::vector<std::string> warnings;
};

}  // namespace aggcheck::reports
