#include "cli/commands/table.hpp"

namespace aggcheck::cli {

// Each is defined in the file of its name.
Command check_command();
Command compile_command();
Command equiv_command();
Command expect_command();
Command classify_command();
Command synthesize_command();
Command repair_command();
Command rlr_command();
Command export_command();
Command projective_command();
Command eval_command();
Command explain_command();
Command normalize_command();
Command marginal_command();
Command marginal_equivalence_command();
Command score_command();

std::vector<Job> jobs() {
  return {
      {"Build", {compile_command(), synthesize_command(), classify_command(), rlr_command()}},
      {"Check and mend", {check_command(), repair_command(), equiv_command(), expect_command()}},
      {"Ask",
       {marginal_command(), marginal_equivalence_command(), projective_command(), score_command()}},
      {"Understand", {explain_command(), eval_command(), normalize_command()}},
      {"Exchange", {export_command()}},
  };
}

std::vector<Command> commands() {
  std::vector<Command> all;
  for (const Job& job : jobs()) {
    all.insert(all.end(), job.commands.begin(), job.commands.end());
  }
  return all;
}

}  // namespace aggcheck::cli
