// Reading has three stages: each file is parsed into a draft, the drafts' names are resolved
// together, and then templates and Alchemy's clauses are written out.
#include "formulas/reading/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "formulas/nets/attachment.hpp"
#include "formulas/nets/probabilities.hpp"
#include "formulas/nets/resolution.hpp"
#include "formulas/reading/clauses.hpp"
#include "formulas/reading/file_parser.hpp"
#include "formulas/reading/includes.hpp"
#include "formulas/reading/inference.hpp"
#include "formulas/reading/templates.hpp"
#include "formulas/reading/unweighted.hpp"
#include "formulas/reading/used_names.hpp"
#include "formulas/reading/weight_parser.hpp"

namespace aggcheck {
namespace {

using SharedSource = std::shared_ptr<const Source>;
using Parse = void (*)(const SharedSource&, Draft&);

/// Parameters are found ahead of parsing, because they tell a weight from a formula.
void add_parameter_names(const SharedSource& source, NameSet& names) {
  for (TokenCursor& cursor : find_directives(source, "param")) {
    while (!cursor.peek().starts_line && !cursor.peek().is_keyword("in")) {
      if (const Token token = cursor.next(); token.is_name()) {
        names.emplace(token.text);
      }
    }
  }
  for (const auto& entry : source->includes) {
    add_parameter_names(included_source(*source, entry.first), names);
  }
}

/// A draft that knows only the names of the parameters.
Draft blank_draft(const std::vector<SharedSource>& sources) {
  Draft draft;
  for (const SharedSource& source : sources) {
    add_parameter_names(source, draft.parameters);
  }
  return draft;
}

Draft parse_as(const SharedSource& source, const Dialect& dialect, Draft draft, Parse parse) {
  draft.dialect = dialect;
  const Reading reading = reading_of(*source);
  draft.dialect_given = !reading.dialect.empty();
  draft.unweighted = reading.unweighted != Unweighted::refused;
  draft.model.dialect = dialect.name;
  draft.model.grammar = dialect.grammar;
  parse(source, draft);
  return draft;
}

bool is_on_earlier_line(const Diagnostic& first, const Diagnostic& second) {
  return first.span.source == second.span.source && first.span.line() < second.span.line();
}

Draft parse_detected(const SharedSource& source, const Detection& detection, Draft draft,
                     Parse parse, const InputError& native_error) {
  const Dialect& dialect = detection.dialect;
  draft.note("dialect",
             {detection.feature, fmt::format("this settles the dialect: {}", dialect.title),
              fmt::format("read as with --dialect {}", dialect.name)});
  try {
    return parse_as(source, dialect, std::move(draft), parse);
  } catch (const InputError& error) {
    Diagnostic diagnostic = error.diagnostic();
    // WFOMC shares hardly a line with the other dialects. If they got further, the feature is a
    // stray one in a file of theirs.
    if (dialect.wfomc && is_on_earlier_line(diagnostic, native_error.diagnostic())) {
      throw InputError(native_error.diagnostic());
    }
    diagnostic.hint += fmt::format(
        "{}read as {} because of the '{}' on {}", diagnostic.hint.empty() ? "" : "; ",
        dialect.title, detection.feature.text(), place_name(detection.feature, diagnostic.span));
    throw InputError(std::move(diagnostic));
  }
}

// The native reading goes first, so no guess can ever change the meaning of a native file.
Draft parse_source(const SharedSource& source, const Draft& blank, Parse parse) {
  try {
    return parse_as(source, chosen_dialect(source), blank, parse);
  } catch (const InputError& error) {
    const bool given = !reading_of(*source).dialect.empty();
    const auto detection = given ? std::nullopt : detect_dialect(source);
    if (!detection) {
      throw;
    }
    return parse_detected(source, *detection, blank, parse, error);
  }
}

void add_statement(Statement statement, Draft& draft) {
  std::vector<Statement>& statements = draft.model.statements;
  if (statement.weight && draft.dialect.splits_weights) {
    std::ranges::move(split_into_clauses(statement, draft), std::back_inserter(statements));
    return;
  }
  if (statement.weight && draft.dialect.name == "native" && !draft.beyond_alchemy &&
      !is_unsplit_in_alchemy(statement.formula)) {
    draft.note_reading("split", {statement.span, "the whole formula is read as carrying the weight",
                                 "--dialect alchemy splits it over the clauses, as Alchemy does"});
  }
  statements.push_back(std::move(statement));
}

Model finish(Draft& draft, const Declared& declared, WeightNames names) {
  const Members members = list_used_names(draft, declared);
  draft.model.statements.reserve(draft.statements.size());
  const std::size_t above_addition = draft.model.addition_from.value_or(0);
  for (std::size_t line = 0; line < draft.statements.size(); ++line) {
    DraftStatement& entry = draft.statements[line];
    const bool unweighted = entry.unweighted;
    for (Statement& statement : expand_template(std::move(entry), members, draft)) {
      // A learner gives each formula of a template a weight of its own.
      if (unweighted) {
        names.weigh(statement, draft.model);
      }
      add_statement(std::move(statement), draft);
    }
    if (line < above_addition) {
      draft.model.addition_from = draft.model.statements.size();
    }
  }
  return std::move(draft.model);
}

void add_names(const std::vector<Parameter>& parameters, NameSet& names) {
  for (const Parameter& parameter : parameters) {
    names.insert(parameter.name);
  }
}

/// The models of the first drafts, one for each source. A base is the first of two.
std::vector<Model> finish_all(std::vector<Draft>& drafts, const std::vector<SharedSource>& sources,
                              const Declared& declared, NameSet taken) {
  const bool has_base =
      !sources.empty() && reading_of(*sources.front()).unweighted == Unweighted::numbered_last;
  if (has_base) {
    add_names(drafts.front().model.parameters, taken);
  }
  std::vector<Model> models(sources.size());
  for (std::size_t file = sources.size(); file-- > 0;) {
    NameSet own = taken;
    add_names(drafts[file].model.parameters, own);
    models[file] = finish(drafts[file], declared, WeightNames(std::move(own)));
    if (has_base) {
      add_names(models[file].parameters, taken);
    }
  }
  return models;
}

Draft parse_specification(Source source) {
  const Span start{std::make_shared<const Source>(source)};
  Draft draft = parse_net(std::move(source));
  if (draft.net.rows.empty() && draft.net.aggregators.empty()) {
    throw InputError(
        {start, "the specification has no node", "a small one is the line 'P(B) = or of A(x)'"});
  }
  return draft;
}

/// The last model takes `net`, if there is one, in place of its `#spec` lines.
std::vector<Model> read_together(std::vector<Source> texts, Parse parse,
                                 std::optional<Source> net = {}, Nodes nodes = Nodes::in_model) {
  std::vector<SharedSource> sources;
  sources.reserve(texts.size());
  for (Source& text : texts) {
    sources.push_back(std::make_shared<const Source>(std::move(text)));
  }
  const Draft blank = blank_draft(sources);
  std::vector<Draft> drafts;
  drafts.reserve(sources.size());
  for (const SharedSource& source : sources) {
    drafts.push_back(parse_source(source, blank, parse));
  }
  const bool lone_formulas = parse == parse_lone_formula;
  while (lone_formulas && drafts.size() > 1) {
    Draft& next = drafts[1];
    std::ranges::move(next.statements, std::back_inserter(drafts[0].statements));
    std::ranges::move(next.model.notes, std::back_inserter(drafts[0].model.notes));
    drafts.erase(drafts.begin() + 1);
  }
  const std::size_t files = drafts.size();
  // A net and a model may give a parameter different ranges, of which both hold.
  std::vector<Parameter> net_parameters;
  if (net) {
    drafts.push_back(parse_specification(std::move(*net)));
    drafts[files - 1].net = std::move(drafts.back().net);
    net_parameters = std::exchange(drafts.back().model.parameters, {});
  }
  Declared declared = gather_declarations(drafts);
  infer_domains(drafts, declared, lone_formulas);
  NameSet taken;
  add_names(net_parameters, taken);
  sources.resize(files);
  std::vector<Model> models = finish_all(drafts, sources, declared, std::move(taken));
  Model net_names = net ? std::move(drafts.back().model) : Model();
  net_names.parameters = std::move(net_parameters);
  for (std::size_t file = 0; file < files; ++file) {
    if (!drafts[file].net.empty()) {
      attach_specification(drafts[file].net, net_names, models, file, nodes);
    }
  }
  return models;
}

}  // namespace

Model read_model(Source source) {
  std::vector<Source> sources;
  sources.push_back(std::move(source));
  return std::move(read_together(std::move(sources), parse_file).front());
}

std::vector<Model> read_models(Source first, Source second) {
  return read_together({std::move(first), std::move(second)}, parse_file);
}

Model read_specification(Source source) {
  const Draft draft = parse_specification(std::move(source));
  NetNames names(draft.net, declarations_of(draft), NetNames::Home::own_file);
  Specification specification = resolve_net(draft.net, names, Inputs::allowed);
  Model model = names.model();
  model.specification = std::move(specification);
  keep_to_probabilities(model);
  return model;
}

std::vector<Model> read_with_specification(std::vector<Source> sources, Source net) {
  return read_together(std::move(sources), parse_file, std::move(net));
}

Model read_on_base(Source base, Source net) {
  return std::move(
      read_together({std::move(base)}, parse_file, std::move(net), Nodes::to_be_added).front());
}

Model read_formulas(std::vector<Source> sources) {
  std::vector<Model> models = read_together(std::move(sources), parse_lone_formula);
  return models.empty() ? Model{} : std::move(models.front());
}

Expression read_expression(Source source) {
  TokenCursor cursor(std::make_shared<const Source>(std::move(source)));
  Draft draft;
  Expression expression = parse_weight(cursor, draft, ArithmeticEnd::text);
  if (!cursor.peek().is_end()) {
    cursor.unexpected("an operator or the end of the weight", "the operators are + - * /");
  }
  return expression;
}

}  // namespace aggcheck
