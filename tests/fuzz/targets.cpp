#include "targets.hpp"

#include <fmt/format.h>

#include <cctype>

#include "formulas/aggregators/reader.hpp"
#include "formulas/nets/database.hpp"
#include "formulas/nets/facts.hpp"
#include "formulas/nets/net_reader.hpp"
#include "formulas/questions/expectations.hpp"
#include "formulas/reading/reader.hpp"
#include "formulas/syntax/rational.hpp"
#include "formulas/writing/dialect_printer.hpp"
#include "formulas/writing/printer.hpp"
#include "proofs/format/json.hpp"
#include "proofs/format/step_graph.hpp"
#include "proofs/kernel/verifier.hpp"

namespace fuzz {
namespace {

using namespace aggcheck;

constexpr std::uint64_t checking_steps = 50'000;

Source first_file(std::string_view input) {
  constexpr std::string_view marker = "// dialect: ";
  Source source{.name = "first", .text = std::string(input.substr(0, input.find(file_separator)))};
  if (source.text.starts_with(marker)) {
    source.dialect = source.text.substr(marker.size(), source.text.find('\n') - marker.size());
  }
  return source;
}

std::optional<Source> second_file(std::string_view input) {
  const std::size_t end = input.find(file_separator);
  if (end == std::string_view::npos) {
    return std::nullopt;
  }
  return Source{.name = "second", .text = std::string(input.substr(end + 1))};
}

void render_all(const std::vector<Diagnostic>& notes) {
  for (const Diagnostic& note : notes) {
    static_cast<void>(render(note));
  }
}

Model read_back(const std::string& text, const std::string& dialect) {
  // A model of directives alone may print as nothing, which the reader takes for a mistake.
  if (text.find_first_not_of('\n') == std::string::npos) {
    return {};
  }
  try {
    return read_model({.name = "printed", .text = text, .dialect = dialect});
  } catch (const InputError& error) {
    // A constant that is only compared loses its domain when the dialect needs one for
    // propositions. The commands read their text back, and refuse such a model.
    if (dialect != "native" &&
        std::string_view(error.what()).find("cannot tell which domain") != std::string_view::npos) {
      throw;
    }
    throw std::logic_error(
        fmt::format("this {} text is refused:\n{}\n{}", dialect, text, error.what()));
  }
}

/// A fraction that the reader has computed is printed in full, and with exponents once it is read.
std::string with_exponents(std::string text) {
  constexpr const char* digits = "0123456789";
  for (std::size_t at = text.find_first_of(digits); at != std::string::npos;) {
    std::string number = text.substr(at, text.find_first_not_of(digits, at) - at);
    if (const std::size_t length = number.size(); number.front() != '0') {
      number = exact_decimal(parse_decimal(number).value()).value();
      text.replace(at, length, number);
    }
    at = text.find_first_of(digits, at + number.size());
  }
  return text;
}

void require_round_trip(const Model& model) {
  const std::string printed = to_string(model);
  const std::string again = to_string(read_back(printed, "native"));
  if (again != printed && with_exponents(again) != with_exponents(printed)) {
    throw std::logic_error(fmt::format("this text:\n{}\nreads back as:\n{}", printed, again));
  }
}

void require_readable_export(const Model& model, const std::string& dialect) {
  try {
    read_back(print_in_dialect(model, dialect).text, dialect);
  } catch (const InputError&) {
    // The dialect cannot express the model.
  }
}

void try_model(std::string_view input) {
  Question question{.source = first_file(input), .other = second_file(input)};
  if (question.other) {
    question.source.includes.emplace("part.mln", question.other->text);
  }
  const Model model = read_model(question.source);
  render_all(model.notes);
  const Weights weights =
      pose({.kind = Question::Kind::model, .source = question.source}, {model}).weights;
  render_all(weights.notes());
  require_round_trip(model);
  // Tuffy's dialect is not written, and Alchemy's takes the most rewriting.
  require_readable_export(model, model.dialect == "tuffy" ? "alchemy" : model.dialect);
  static_cast<void>(pose(std::move(question)));
}

void try_net(std::string_view input) {
  require_round_trip(read_specification(first_file(input)));
  render_all(read_net({.kind = Question::Kind::model, .source = first_file(input)}).model.notes);
}

void try_database(std::string_view input) {
  const PosedQuestion posed = pose({.kind = Question::Kind::model, .source = first_file(input)});
  static_cast<void>(read_database(second_file(input).value_or(Source{}), posed.models.front(),
                                  posed.problem.vocabulary));
}

void try_evidence(std::string_view input) {
  const PosedQuestion posed = pose({.kind = Question::Kind::model, .source = first_file(input)});
  render_all(read_evidence(second_file(input).value_or(Source{}), posed.models.front(),
                           posed.problem.vocabulary)
                 .warnings);
}

void try_aggregator(std::string_view input) {
  static_cast<void>(aggregators::read_aggregator({.name = "first", .text = std::string(input)}));
}

void try_expectations(std::string_view input) {
  // `old-file` and `new-file` would have the reader open whatever path the fuzzer makes up.
  std::string lower_case(input);
  for (char& letter : lower_case) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  if (lower_case.find("-file") != std::string::npos) {
    throw InputError({.message = "the input names a file"});
  }
  for (const Expectation& entry : read_expectations(first_file(input))) {
    static_cast<void>(pose(entry.question));
  }
}

void try_certificate(std::string_view input) {
  const proofs::Certificate certificate = proofs::read_certificate(input);
  Budget budget(checking_steps);
  static_cast<void>(proofs::verify(certificate, budget));
  static_cast<void>(proofs::to_dot(certificate, {}));
}

}  // namespace

bool accepts(std::string_view target, std::string_view input) {
  static const std::map<std::string_view, void (*)(std::string_view)> targets{
      {"model", try_model},
      {"net", try_net},
      {"database", try_database},
      {"evidence", try_evidence},
      {"aggregator", try_aggregator},
      {"expectations", try_expectations},
      {"certificate", try_certificate}};
  try {
    targets.at(target)(input);
    return true;
  } catch (const InputError&) {
    return false;
  } catch (const BudgetExceeded&) {
    return false;
  } catch (const proofs::Malformed&) {
    return false;
  } catch (const proofs::Rejection&) {
    return false;
  }
}

}  // namespace fuzz
