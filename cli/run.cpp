#include "cli/run.hpp"

#include <new>
#include <ostream>

#include "cli/arguments.hpp"
#include "cli/questions.hpp"
#include "reports/error_json.hpp"
#include "reports/phrases.hpp"

namespace aggcheck::cli {
namespace {

Status report_limit(const Invocation& invocation, const BudgetExceeded& limit) {
  invocation.failures() << reports::limit_report(limit, invocation.style());
  return Status::undecided;
}

Status report_error(const Invocation& invocation, const InputError& error) {
  print_error(invocation.console, error);
  if (invocation.json()) {
    invocation.console.out << reports::error_line(error.diagnostic(), invocation.style());
  }
  return Status::bad_input;
}

Status run_command(const Request& request) {
  try {
    require_distinct_outputs(request.invocation);
    return request.run(request.invocation);
  } catch (const InputError& error) {
    return report_error(request.invocation, error);
  } catch (const BudgetExceeded& limit) {
    return report_limit(request.invocation, limit);
  } catch (const std::bad_alloc&) {
    return report_limit(request.invocation, BudgetExceeded("memory", "the memory ran out"));
  } catch (const std::exception& error) {
    const std::string reason = std::string("a fault in aggcheck: ") + error.what();
    return report_limit(request.invocation, BudgetExceeded("internal error", reason));
  }
}

}  // namespace

Status run(std::vector<std::string> arguments, const Console& console) {
  const std::variant<Request, Status> parsed = parse_arguments(std::move(arguments), console);
  const Request* request = std::get_if<Request>(&parsed);
  const Status status = request != nullptr ? run_command(*request) : std::get<Status>(parsed);
  if (!console.out.flush()) {
    console.err << "aggcheck: error: the output could not be written\n";
    return Status::bad_input;
  }
  return status;
}

}  // namespace aggcheck::cli
