// Short ways for the tests to read a text and to look at the result.
#pragma once

#include <doctest/doctest.h>

#include <string>

#include "formulas/reading/reader.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck::testing {

inline Model model_of(const std::string& text, const std::string& dialect = "") {
  return read_model({.name = "m.mln", .text = text, .dialect = dialect});
}

/// The statements in the native syntax, separated by "; ".
inline std::string statements_of(const Model& model) {
  std::string text;
  for (const Statement& statement : model.statements) {
    text += (text.empty() ? "" : "; ") + to_string(statement);
  }
  return text;
}

inline std::string reread(const std::string& text, const std::string& dialect = "") {
  return statements_of(model_of(text, dialect));
}

inline std::string rendered(const std::vector<Diagnostic>& notes) {
  std::string text;
  for (const Diagnostic& note : notes) {
    text += render(note, "note") + "\n";
  }
  return text;
}

inline std::string notes_on(const std::string& text, const std::string& dialect = "") {
  return rendered(model_of(text, dialect).notes);
}

/// The rendered error; empty if the text is read.
inline std::string error_in(const std::string& text, const std::string& dialect = "") {
  try {
    static_cast<void>(model_of(text, dialect));
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

inline void check_says(const std::string& text, const std::string& part) {
  CHECK_MESSAGE(text.find(part) != std::string::npos, "'", part, "' is not in: ", text);
}

inline std::string repeated(const std::string& part, std::size_t times) {
  std::string text;
  for (std::size_t copy = 0; copy < times; ++copy) {
    text += part;
  }
  return text;
}

}  // namespace aggcheck::testing
