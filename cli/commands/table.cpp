#include "cli/command.hpp"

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

std::vector<Command> commands() {
  return {
      check_command(),
      compile_command(),
      repair_command(),
      export_command(),
      equiv_command(),
      expect_command(),
      explain_command(),
      normalize_command(),
      eval_command(),
      classify_command(),
      synthesize_command(),
      rlr_command(),
      marginal_command(),
      marginal_equivalence_command(),
      projective_command(),
      score_command(),
  };
}

}  // namespace aggcheck::cli
