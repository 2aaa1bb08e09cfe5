#include "engine/aggregators/compilation/foundation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <sstream>

#include "engine/aggregators/classification/node_ranges.hpp"
#include "engine/pipeline/conversion/conversion.hpp"
#include "formulas/nets/probabilities.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/reading/reader.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck::aggregators {
namespace {

/// The directives of an earlier addition, which is part of the base from here on, become comments.
std::string with_roles_as_comments(std::string_view text) {
  constexpr std::array<std::string_view, 4> directives{"#child", "#hidden", "#addition", "#spec"};
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  text.remove_prefix(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  std::istringstream lines{std::string(text)};
  std::string result;
  for (std::string line; std::getline(lines, line);) {
    std::string word;
    std::istringstream(line) >> word;
    std::ranges::transform(word, word.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    result += std::ranges::count(directives, word) > 0 ? "// " : "";
    result.append(line, 0, line.size() - (line.ends_with('\r') ? 1 : 0));
    result += '\n';
  }
  return result;
}

/// The model of a text that can stand above `#addition` for the base, if this one can.
std::optional<Model> as_own_text(const std::string& text, const Model& base) {
  try {
    Model model = read_model({.name = "the base", .text = text});
    const bool has_roles = !model.children.empty() || !model.hidden.empty() ||
                           !model.specification.empty() || model.addition_from;
    const auto lines = [](const Model& own) {
      return to_string(Model{.statements = own.statements});
    };
    if (!has_roles && model.dialect == "native" && !model.distinct && lines(model) == lines(base)) {
      return model;
    }
    return std::nullopt;
  } catch (const InputError&) {
    // It relies on another file, or on a flag.
    return std::nullopt;
  }
}

/// `#distinct` would apply to the added formulas too.
std::vector<Statement> ordinary_statements(Model model) {
  model.specification.clear();
  return to_ordinary(pose({.kind = Question::Kind::model}, {std::move(model)})).statements;
}

void require_new_children(const Model& model) {
  std::vector<std::string> children;
  std::ranges::transform(model.specification, std::back_inserter(children), &SpecNode::predicate);
  const AddedPredicates added{std::move(children), {}};
  for (const Statement& statement : model.statements) {
    if (const std::optional<std::string> child = added.first_in(statement.formula)) {
      throw InputError(
          {.span = statement.span,
           .message = fmt::format("the base uses '{}', which the specification defines", *child),
           .hint = "a base is the model as it was before the addition; take this formula out, or "
                   "rename the node"});
    }
  }
}

/// The inputs about which the base is silent, as it is about a misspelt one.
std::vector<Diagnostic> notes_on_inputs(const Model& model, const Source& base) {
  NameSet known;
  for (const Statement& statement : model.statements) {
    add_predicate_names(statement.formula, known);
  }
  for (const SpecNode& node : model.specification) {
    known.insert(node.predicate);
  }
  std::vector<Diagnostic> notes;
  for (const Predicate& predicate : model.predicates) {
    if (!known.contains(predicate.name) && predicate.span.source &&
        predicate.span.source->name != base.name) {
      notes.push_back({predicate.span,
                       fmt::format("no formula of the base has '{}'", predicate.name),
                       "all values of this input are equally likely"});
    }
  }
  return notes;
}

bool mentions_parameter(const Expression& expression, const std::string& name) {
  return (expression.kind == Expression::Kind::parameter && expression.parameter == name) ||
         std::ranges::any_of(expression.operands, [&](const Expression& operand) {
           return mentions_parameter(operand, name);
         });
}

bool mentions_parameter(const SpecNode& node, const std::string& name) {
  std::vector<const Expression*> written = probabilities_in(node);
  if (const auto* aggregator = std::get_if<NodeAggregator>(&node.law)) {
    written.push_back(&aggregator->probability);
  }
  return std::ranges::any_of(written,
                             [&](const Expression* own) { return mentions_parameter(*own, name); });
}

/// A probability of 0 or 1 takes a hard formula, and any other a soft one. So one model cannot
/// serve both the ends of [0,1] and the values between them.
std::vector<Diagnostic> open_ranges(Model& model,
                                    const std::map<std::string, std::string>& settings) {
  std::vector<Diagnostic> notes;
  for (Parameter& parameter : model.parameters) {
    std::optional<Bound>& lower = parameter.lower;
    std::optional<Bound>& upper = parameter.upper;
    if (!lower || !upper || cln::minusp(lower->value) || upper->value > 1 ||
        settings.contains(parameter.name)) {
      continue;
    }
    const bool has_zero = lower->included && cln::zerop(lower->value);
    const bool has_one = upper->included && upper->value == 1;
    const auto uses_it = [&](const SpecNode& node) {
      return mentions_parameter(node, parameter.name);
    };
    if ((has_zero || has_one) && std::ranges::any_of(model.specification, uses_it)) {
      lower->included = lower->included && !has_zero;
      upper->included = upper->included && !has_one;
      notes.push_back(
          {parameter.span,
           fmt::format("the model is for the values of '{}' other than 0 and 1", parameter.name),
           "those take other formulas, which --set gives"});
    }
  }
  return notes;
}

void set_parameters(Model& model, const std::map<std::string, std::string>& settings) {
  for (const auto& setting : settings) {
    const std::string& name = setting.first;
    const Expression value = read_expression({.name = "--set " + name, .text = setting.second});
    replace_parameter(model, name, value);
    std::erase_if(model.parameters, [&](const Parameter& own) { return own.name == name; });
  }
}

template <class Declaration, class Line>
std::vector<Declaration> without_known(std::vector<Declaration> all,
                                       const std::vector<Declaration>& known, Line line_of) {
  NameSet lines;
  std::ranges::transform(known, std::inserter(lines, lines.end()), line_of);
  std::erase_if(all, [&](const Declaration& own) { return !lines.insert(line_of(own)).second; });
  return all;
}

Model declarations_beyond(const Model& model, const Model& known) {
  const auto line = [](const auto& declaration) { return to_string(declaration); };
  const auto directive = [](const Parameter& own) { return to_string(Model{.parameters = {own}}); };
  return {.domains = without_known(model.domains, known.domains, line),
          .predicates = without_known(model.predicates, known.predicates, line),
          .parameters = without_known(model.parameters, known.parameters, directive),
          .fixed = without_known(model.fixed, known.fixed, std::identity())};
}

bool has_partial_function(const Predicate& predicate) {
  return std::ranges::count(predicate.slots, Predicate::Values::at_most_one,
                            &Predicate::Slot::values) > 0;
}

/// The base's own text where that still says the same, and otherwise its tree printed anew.
void write_base(Foundation& foundation, const Source& source) {
  const Model& model = foundation.model;
  foundation.text = with_roles_as_comments(source.text);
  if (const std::optional<Model> own = as_own_text(foundation.text, model)) {
    foundation.undeclared = declarations_beyond(model, *own);
    // One file cannot give a parameter two ranges.
    const auto is_narrowed = [&](const Parameter& parameter) {
      return std::ranges::count(own->parameters, parameter.name, &Parameter::name) > 0;
    };
    if (std::ranges::none_of(foundation.undeclared.parameters, is_narrowed)) {
      return;
    }
  }
  Model base = model;
  base.specification.clear();
  // The mark `?` is read only where the dialect is stated.
  foundation.text =
      std::ranges::any_of(base.predicates, has_partial_function) ? "#dialect native\n" : "";
  foundation.text += to_string(base);
  foundation.undeclared = {};
}

}  // namespace

Foundation foundation_of(const Question& question, Budget budget) {
  Model model = question.other ? read_on_base(*question.other, *question.spec)
                               : read_specification(*question.spec);
  require_new_children(model);
  model.children.clear();
  model.hidden.clear();
  model.addition_from.reset();
  std::ranges::copy(question.fixed, std::back_inserter(model.fixed));
  Foundation foundation{.notes = model.notes};
  std::ranges::move(open_ranges(model, question.settings), std::back_inserter(foundation.notes));
  foundation.weights =
      pose({.source = *question.spec, .settings = question.settings}, {model}).weights;
  std::ranges::copy(foundation.weights.notes(), std::back_inserter(foundation.notes));
  if (!check_specification(model.specification, foundation.weights, budget)) {
    foundation.notes.push_back(
        {.message = "it could be neither proved nor refuted that each aggregator lies in [0,1]",
         .hint = "the encoding assumes that it does"});
  }
  set_parameters(model, question.settings);
  if (model.distinct) {
    model.statements = ordinary_statements(model);
    model.distinct = false;
  }
  foundation.undeclared = declarations_beyond(model, {});
  foundation.model = std::move(model);
  if (question.other) {
    write_base(foundation, *question.other);
    std::ranges::move(notes_on_inputs(foundation.model, *question.other),
                      std::back_inserter(foundation.notes));
  }
  return foundation;
}

}  // namespace aggcheck::aggregators
