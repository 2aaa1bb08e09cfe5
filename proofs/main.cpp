// aggcheck-verify: arguments, the report and the exit status.
#include <fmt/format.h>
#include <getopt.h>

#include <cstdlib>
#include <iostream>
#include <nlohmann/json.hpp>

#include "formulas/process.hpp"
#include "formulas/reading/files.hpp"
#include "proofs/format/json.hpp"
#include "proofs/format/step_graph.hpp"
#include "proofs/kernel/verifier.hpp"
#include "proofs/kernel/worlds.hpp"

namespace aggcheck::proofs {
namespace {

using Json = nlohmann::ordered_json;

enum class Status { valid = 0, invalid = 1, unreadable = 2, undecided = 3 };

constexpr double longest_timeout = 1e9;
/// A rejection quotes the certificate and the checker's own forms, which may be very long.
constexpr std::size_t longest_quotation = 600;

constexpr std::string_view help =
    R"(Checks a certificate from aggcheck, without aggcheck's engine. The two programs share the
code that reads a model, states its question and compares exact numbers.
Usage: aggcheck-verify [OPTIONS] CERTIFICATE

  CERTIFICATE   A file written by --certificate; - is standard input
  --json        Print one JSON object
  --dot         Print the steps of a valid certificate as a Graphviz graph
  --timeout S   Give up after this many seconds
  --version     Print the version
  -h, --help    Print this help

Example:
  aggcheck check model.mln --certificate proof.json; aggcheck-verify proof.json

Exit status: 0 valid, 1 invalid, 2 unreadable or bad usage, 3 over a limit.
)";

struct Request {
  std::string path;
  bool json = false;
  bool dot = false;
  std::optional<Budget::Clock::time_point> deadline;
};

struct Report {
  Status status = Status::valid;
  std::string text;
  Json fields = Json::object();
};

std::string shortened(const std::string& text) {
  return text.size() <= longest_quotation ? text : text.substr(0, longest_quotation) + "...";
}

/// The question as the checker read it, with what the flags and the directives came to.
Json question_json(const PosedQuestion& posed) {
  const Question& question = posed.question;
  Json fixed = Json::object();
  for (const Population& population : posed.problem.vocabulary.populations) {
    if (population.extent == Population::Extent::fixed) {
      fixed[population.name] = population.named;
    }
  }
  Json fields{{"question", kind_names.at(static_cast<std::size_t>(question.kind))},
              {"name", question.source.name},
              {"dialect", posed.models.front().dialect},
              {"children", posed.children},
              {"hidden", posed.hidden},
              {"split", question.split},
              {"settings", question.settings},
              {"parameters", open_parameters(posed)},
              {"fixed", fixed}};
  if (!question.population.empty()) {
    fields["population"] = question.population;
  }
  if (question.other) {
    fields["other"] = {{"name", question.other->name}, {"dialect", posed.models.back().dialect}};
  }
  return fields;
}

Report acceptance(const Certificate& certificate, bool as_dot, Budget& budget) {
  const Verified verified = verify(certificate, budget);
  const Claim& claim = verified.claim();
  Answer has_world = allows_a_world(verified.posed().problem, budget);
  if (has_world == Answer::no && !verified.posed().small_sizes.empty()) {
    has_world = Answer::undecided;
  }
  const ProvedStatement statement = statement_of(claim, verified.posed(), has_world);
  Report report{.text = "valid: " + statement.headline, .fields = {{"verdict", claim.verdict}}};
  report.fields.update(question_json(verified.posed()));
  if (claim.saturation) {
    report.fields["saturation"] = *claim.saturation ? Json(**claim.saturation) : Json();
  }
  if (!verified.posed().specification.empty()) {
    report.fields["matches_spec"] = claim.matches_spec ? Json(*claim.matches_spec) : Json();
  }
  report.fields["empty"] = has_world == Answer::undecided ? Json() : Json(has_world == Answer::no);
  report.fields["steps"] = certificate.steps.size();
  for (const Qualifier& qualifier : statement.qualifiers) {
    report.text += fmt::format("\n  {:<10}{}", qualifier.label + ":", qualifier.text);
  }
  report.text += "\n  checked:  " + counted(certificate.steps.size(), "step");
  if (as_dot) {
    report.text = to_dot(certificate, statement);
    report.fields["dot"] = report.text;
  }
  return report;
}

Report refusal(const Rejection& rejection, const Certificate& certificate) {
  const std::string expected = shortened(rejection.expected);
  const std::string found = shortened(rejection.found);
  Report report{.status = Status::invalid,
                .fields = {{"step", nullptr}, {"expected", expected}, {"found", found}}};
  std::string place = "the claim";
  if (rejection.step) {
    const std::string_view rule = name_of(certificate.steps[*rejection.step].rule);
    place = fmt::format("step {} ({})", *rejection.step, rule);
    report.fields["step"] = *rejection.step;
    report.fields["rule"] = rule;
  }
  report.text = fmt::format(
      "invalid: {}\n  expected: {}\n  found:    {}\n"
      "So the certificate proves nothing, either way.\n"
      "What to try:\n  Write it anew with aggcheck's --certificate, and do not edit it.",
      place, expected, found);
  return report;
}

Report examine(const Request& request) {
  const Certificate certificate = read_certificate(read_file(request.path));
  Budget budget(checking_steps, request.deadline);
  try {
    return acceptance(certificate, request.dot, budget);
  } catch (const Rejection& rejection) {
    return refusal(rejection, certificate);
  }
}

std::string_view advice_for(std::string_view limit) {
  if (limit == "timeout") {
    return "Allow more time with --timeout, or leave that flag out";
  }
  return limit == "internal error" ? "Please report this, with the certificate"
                                   : "Certify a smaller question, such as one child at a time";
}

Report given_up(const BudgetExceeded& limit) {
  return {Status::undecided,
          fmt::format("undecided: {} (limit: {})\nWhat to try:\n  {}.", limit.what(), limit.limit(),
                      advice_for(limit.limit())),
          {{"reason", limit.what()}, {"limit", limit.limit()}}};
}

Report report_on(const Request& request) {
  try {
    return examine(request);
  } catch (const InputError& error) {
    return {Status::unreadable, error.what(), {{"reason", error.diagnostic().message}}};
  } catch (const Malformed& error) {
    return {Status::unreadable,
            fmt::format("{}: error: not a certificate: {}\n  hint: aggcheck check FILE "
                        "--certificate OUT writes one",
                        request.path, error.what()),
            {{"reason", error.what()}}};
  } catch (const BudgetExceeded& limit) {
    return given_up(limit);
  } catch (const std::bad_alloc&) {
    return given_up(BudgetExceeded("memory", "the memory ran out"));
  } catch (const std::exception& error) {
    return given_up(
        BudgetExceeded("internal error", std::string("a fault in the checker: ") + error.what()));
  }
}

Status print(const Report& report, const Request& request) {
  constexpr std::array<std::string_view, 4> results{"valid", "invalid", "unreadable", "undecided"};
  const bool answered = report.status == Status::valid || report.status == Status::invalid;
  if (request.json) {
    Json object{{"schema", 1},
                {"valid", report.status == Status::valid},
                {"result", results.at(static_cast<std::size_t>(report.status))}};
    object.update(report.fields);
    std::cout << object.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
  }
  if (!request.json || !answered) {
    const bool is_output = request.dot ? report.status == Status::valid : answered;
    (is_output ? std::cout : std::cerr) << report.text << (report.text.ends_with('\n') ? "" : "\n");
  }
  return report.status;
}

std::optional<Budget::Clock::time_point> deadline_in(const char* text) {
  char* end = nullptr;
  const double seconds = std::strtod(text, &end);
  if (end == text || *end != '\0' || !(seconds >= 0 && seconds <= longest_timeout)) {
    return std::nullopt;
  }
  const std::chrono::duration<double> duration(seconds);
  return Budget::Clock::now() + std::chrono::duration_cast<Budget::Clock::duration>(duration);
}

/// The message is empty where getopt has printed its own.
Status bad_usage(const std::string& message, const Request& request) {
  const std::string hint = "Run with --help for more information.";
  return print(
      {.status = Status::unreadable,
       .text = message.empty() ? hint : message + '\n' + hint,
       .fields = {{"reason", message.empty() ? "a flag is unknown or lacks its value" : message}}},
      request);
}

Status run(int count, char** arguments) {
  const std::array<option, 6> options{{{"json", no_argument, nullptr, 'j'},
                                       {"dot", no_argument, nullptr, 'd'},
                                       {"timeout", required_argument, nullptr, 't'},
                                       {"version", no_argument, nullptr, 'v'},
                                       {"help", no_argument, nullptr, 'h'},
                                       {}}};
  Request request;
  std::optional<std::string> misuse;
  for (int flag = 0; (flag = getopt_long(count, arguments, "h", options.data(), nullptr)) != -1;) {
    if (!misuse && (flag == 'h' || flag == 'v')) {
      std::cout << (flag == 'h' ? help : "aggcheck-verify " AGGCHECK_VERSION "\n");
      return Status::valid;
    }
    // A later --json still decides how this is printed.
    if (flag == '?') {
      misuse = "";
    }
    if (flag == 't') {
      request.deadline = deadline_in(optarg);
      if (!request.deadline) {
        misuse = "--timeout: expected a number of seconds";
      }
    }
    request.json = request.json || flag == 'j';
    request.dot = request.dot || flag == 'd';
  }
  if (misuse || optind + 1 != count) {
    return bad_usage(misuse.value_or("Exactly one CERTIFICATE is required"), request);
  }
  request.path = arguments[optind];
  return print(report_on(request), request);
}

}  // namespace
}  // namespace aggcheck::proofs

int main(int argc, char** argv) {
  using aggcheck::proofs::Status;
  aggcheck::guard_process();
  const Status status = aggcheck::proofs::run(argc, argv);
  if (!std::cout.flush()) {
    std::cerr << "aggcheck-verify: error: the output could not be written\n";
    return static_cast<int>(Status::unreadable);
  }
  return static_cast<int>(status);
}
