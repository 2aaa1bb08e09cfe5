#include "formulas/questions/slips.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "formulas/questions/roles.hpp"
#include "formulas/syntax/unicode.hpp"

namespace aggcheck {
namespace {

using Predicates = std::vector<const Predicate*>;

/// Each undeclared predicate is compared with all declarations, so only this many are looked at.
constexpr std::size_t most_undeclared = 100;

NameSet used_predicates(const Model& model) {
  NameSet used;
  for (const Statement& statement : model.statements) {
    add_predicate_names(statement.formula, used);
  }
  return used;
}

/// One letter is added, left out or replaced, or two are swapped. Short names and numbered ones
/// differ like that on purpose.
bool is_one_slip_apart(std::string_view left, std::string_view right) {
  if (std::max(left.size(), right.size()) < 4) {
    return false;
  }
  while (!left.empty() && !right.empty() && left.front() == right.front()) {
    left.remove_prefix(1);
    right.remove_prefix(1);
  }
  while (!left.empty() && !right.empty() && left.back() == right.back()) {
    left.remove_suffix(1);
    right.remove_suffix(1);
  }
  if (left.size() <= 1 && right.size() <= 1) {
    return fmt::format("{}{}", left, right).find_first_of("0123456789'") == std::string::npos;
  }
  return left.size() == 2 && right.size() == 2 && left[0] == right[1] && left[1] == right[0];
}

const Predicate* likely_meant(const Predicate& written, const Predicates& candidates) {
  const auto found = std::ranges::find_if(candidates, [&](const Predicate* candidate) {
    return is_one_slip_apart(written.name, candidate->name);
  });
  return found == candidates.end() ? nullptr : *found;
}

Diagnostic not_declared(const Predicate& predicate, const Predicate* unused) {
  std::string message = fmt::format("'{}' is not declared", predicate.name);
  message += unused == nullptr
                 ? ", though other predicates are"
                 : fmt::format(", and '{}' is declared but not used in this file", unused->name);
  return {predicate.span, std::move(message), "correct the spelling, or declare it"};
}

/// Tells a declaration from a first use, which lies within a statement.
class DeclarationIndex {
 public:
  explicit DeclarationIndex(const std::vector<Model>& models) {
    for (const Model& model : models) {
      // Forclift's declaration with factors is a statement too, and begins with its predicate.
      const std::uint32_t skipped = model.dialect == "forclift" ? 1 : 0;
      for (const Statement& statement : model.statements) {
        const Span& span = statement.span;
        ends_[span.source.get()][span.offset + skipped] = span.offset + span.length;
      }
    }
  }

  [[nodiscard]] bool has(const Predicate& predicate) const {
    const auto file = ends_.find(predicate.span.source.get());
    if (file == ends_.end()) {
      return true;
    }
    const auto next = file->second.upper_bound(predicate.span.offset);
    return next == file->second.begin() || std::prev(next)->second <= predicate.span.offset;
  }

 private:
  /// For each file, the end of each statement by its beginning.
  std::map<const Source*, std::map<std::uint32_t, std::uint32_t>> ends_;
};

/// The predicates that need no declaration, because the question or the file introduces them.
std::set<std::string> introduced(const PosedQuestion& posed, const Model& model) {
  std::set<std::string> names;
  for (const auto* list : {&posed.children, &posed.hidden, &posed.question.children,
                           &posed.question.hidden, &model.children, &model.hidden}) {
    names.insert(list->begin(), list->end());
  }
  const auto is_proposition = [](const Predicate& predicate) { return predicate.slots.empty(); };
  if (names.empty() && std::ranges::count_if(model.predicates, is_proposition) == 1) {
    names.insert(std::ranges::find_if(model.predicates, is_proposition)->name);
  }
  return names;
}

/// The declared predicates of `models` that are not among the `used`.
Predicates idle_declarations(std::span<const Model> models, const DeclarationIndex& declarations,
                             const NameSet& used) {
  Predicates idle;
  for (const Model& model : models) {
    for (const Predicate& predicate : model.predicates) {
      if (!used.contains(predicate.name) && declarations.has(predicate)) {
        idle.push_back(&predicate);
      }
    }
  }
  return idle;
}

std::vector<Diagnostic> undeclared_in(const PosedQuestion& posed, const Model& model,
                                      const DeclarationIndex& declarations) {
  const NameSet used = used_predicates(model);
  const std::set<std::string> exempt = introduced(posed, model);
  const Predicates idle_anywhere = idle_declarations(posed.models, declarations, used);
  std::vector<Diagnostic> warnings;
  Predicates undeclared;
  std::size_t declared = 0;
  std::size_t looked_at = 0;
  for (const Predicate& predicate : model.predicates) {
    if (declarations.has(predicate)) {
      ++declared;
      continue;
    }
    // A misspelt predicate of the base would pass for an added one.
    const Predicate* meant =
        ++looked_at <= most_undeclared ? likely_meant(predicate, idle_anywhere) : nullptr;
    if (meant != nullptr) {
      warnings.push_back(not_declared(predicate, meant));
    } else if (!exempt.contains(predicate.name)) {
      undeclared.push_back(&predicate);
    }
  }
  const Predicates unused = idle_declarations({&model, 1}, declarations, used);
  std::ranges::move(missing_declarations(undeclared, declared, unused),
                    std::back_inserter(warnings));
  return warnings;
}

std::vector<Diagnostic> unused_additions(const PosedQuestion& posed) {
  NameSet used;
  for (const Model& model : posed.models) {
    used.merge(used_predicates(model));
  }
  const std::set<std::string> hidden(posed.hidden.begin(), posed.hidden.end());
  const AddedPredicates added(posed.children, posed.hidden);
  std::vector<Diagnostic> warnings;
  for (const Model& model : posed.models) {
    for (const Predicate& predicate : model.predicates) {
      if (added.contains(predicate.name) && used.insert(predicate.name).second) {
        const char* role = hidden.contains(predicate.name) ? "hidden predicate" : "child";
        warnings.push_back({predicate.span,
                            fmt::format("the {} '{}' is in no formula", role, predicate.name),
                            "it depends on nothing; check how the formulas spell it"});
      }
    }
  }
  return warnings;
}

}  // namespace

void Lookalikes::add(const std::string& kind, const std::string& name, const Span& span) {
  if (!seen_.emplace(kind, name).second) {
    return;
  }
  const auto [first, is_new] = first_spelling_.try_emplace({kind, folded(name)}, name);
  if (!is_new) {
    const bool ascii =
        std::ranges::all_of(name + first->second, [](unsigned char byte) { return byte < 0x80; });
    warnings_.push_back(
        {span,
         fmt::format("'{}' and '{}' differ only in letter case{}", name, first->second,
                     ascii ? "" : " or in a character's shape"),
         fmt::format("they are read as two {}; if one is meant, spell them alike", kind)});
  }
}

void Lookalikes::add_member(const std::string& domain, const std::string& name, const Span& span) {
  add(fmt::format("names in the domain '{}'", domain), name, span);
}

void Lookalikes::add(const Model& model) {
  for (const Domain& domain : model.domains) {
    add("domains", domain.name, domain.span);
    for (const std::string& member : domain.constants) {
      add_member(domain.name, member, domain.span);
    }
  }
  for (const Predicate& predicate : model.predicates) {
    add("predicates", predicate.name, predicate.span);
    for (const Predicate::Slot& slot : predicate.slots) {
      add("domains", slot.domain, predicate.span);
    }
  }
  for (const Parameter& parameter : model.parameters) {
    add("parameters", parameter.name, parameter.span);
  }
  for (const Statement& statement : model.statements) {
    add_arguments(statement.formula, statement.span);
  }
}

// The variable `anna` may be meant as the constant `Anna`, but `a` is hardly meant as `A`.
void Lookalikes::add(const Argument& argument, const Span& span) {
  if (argument.constant || argument.name.size() > 2) {
    add_member(argument.domain, argument.name, span);
  }
}

void Lookalikes::add_arguments(const Formula& formula, const Span& span) {
  for (const Argument& argument : formula.arguments) {
    add(argument, span);
  }
  for (const Formula& operand : formula.operands) {
    add_arguments(operand, span);
  }
}

std::vector<Diagnostic> missing_declarations(const Predicates& undeclared, std::size_t declared,
                                             const Predicates& unused) {
  std::vector<Diagnostic> warnings;
  if (undeclared.size() > declared && unused.empty()) {
    return warnings;
  }
  warnings.reserve(undeclared.size());
  for (const Predicate* predicate : undeclared) {
    warnings.push_back(not_declared(*predicate, unused.size() == 1 ? unused[0] : nullptr));
  }
  return warnings;
}

std::vector<Diagnostic> slips_in(const PosedQuestion& posed) {
  std::vector<Diagnostic> warnings = unused_additions(posed);
  Lookalikes names;
  // The base's spelling is the older one.
  for (auto model = posed.models.rbegin(); model != posed.models.rend(); ++model) {
    names.add(*model);
  }
  std::ranges::copy(names.warnings(), std::back_inserter(warnings));
  std::set<std::pair<const Source*, std::uint32_t>> places;
  for (const Diagnostic& warning : names.warnings()) {
    places.emplace(warning.span.source.get(), warning.span.offset);
  }
  const DeclarationIndex declarations(posed.models);
  for (const Model& model : posed.models) {
    // WFOMC has no declarations of predicates.
    if (model.dialect == "wfomc") {
      continue;
    }
    for (Diagnostic& warning : undeclared_in(posed, model, declarations)) {
      if (places.emplace(warning.span.source.get(), warning.span.offset).second) {
        warnings.push_back(std::move(warning));
      }
    }
  }
  return warnings;
}

}  // namespace aggcheck
