#include "engine/aggregators/repair/revision.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "engine/aggregators/synthesis/conditional.hpp"
#include "formulas/nets/probabilities.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/reading/reader.hpp"
#include "formulas/writing/printer.hpp"

namespace aggcheck {
namespace {

/// The new lines end as those of the text do.
void append_lines(std::string& text, const std::string& lines) {
  const char* line_end = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  std::istringstream stream(lines);
  for (std::string line; std::getline(stream, line);) {
    text += text.empty() || text.ends_with('\n') ? "" : line_end;
    text += line;
    text += line_end;
  }
}

std::string without_role_lines(const std::string& text) {
  std::string kept;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    std::string word;
    std::istringstream(line) >> word;
    std::ranges::transform(word, word.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    if (word != "#child" && word != "#hidden") {
      kept += line;
      kept += '\n';
    }
  }
  return kept;
}

/// Whether the text, read with no flag for the roles, is the question's model with its roles.
bool states_roles(const Source& text, const PosedQuestion& posed) {
  Question question = posed.question;
  question.source = text;
  question.children.clear();
  question.hidden.clear();
  try {
    const PosedQuestion read = pose(std::move(question));
    return std::ranges::is_permutation(read.children, posed.children) &&
           std::ranges::is_permutation(read.hidden, posed.hidden) &&
           read.models[0].statements.size() == posed.models[0].statements.size();
  } catch (const InputError&) {
    return false;
  }
}

/// The domains that only a flag says are fixed.
std::vector<std::string> fixed_by_flag(const PosedQuestion& posed) {
  std::vector<std::string> names = posed.question.fixed;
  std::erase_if(names, [&](const std::string& name) {
    return std::ranges::count(posed.models[0].fixed, name) > 0;
  });
  return names;
}

/// Nothing for another dialect, or where a stale directive has no line of its own in this file.
std::optional<Source> own_text(const PosedQuestion& posed) {
  if (posed.models[0].dialect != "native") {
    return std::nullopt;
  }
  Source text = posed.question.source;
  append_lines(text.text, to_string(Model{.fixed = fixed_by_flag(posed)}));
  if (states_roles(text, posed)) {
    return text;
  }
  text.text = without_role_lines(text.text);
  append_lines(text.text, to_string(Model{.children = posed.children, .hidden = posed.hidden}));
  return states_roles(text, posed) ? std::optional(std::move(text)) : std::nullopt;
}

void erase_hidden(Model& model, const std::set<std::string>& kept) {
  const AddedPredicates hidden{{}, model.hidden};
  const auto goes = [&](const std::string& name) {
    return hidden.contains(name) && !kept.contains(name);
  };
  std::erase_if(model.predicates, [&](const Predicate& declared) { return goes(declared.name); });
  std::erase_if(model.hidden, goes);
}

}  // namespace

PosedQuestion posed_about(const PosedQuestion& posed, Model model) {
  Question question = posed.question;
  question.children = model.children;
  question.hidden = model.hidden;
  std::vector<Model> models = posed.models;
  models[0] = std::move(model);
  return pose(std::move(question), std::move(models));
}

Revision revision_of(const PosedQuestion& posed) {
  Revision revision{.posed = posed, .text = own_text(posed)};
  revision.posed.models[0].children = posed.children;
  revision.posed.models[0].hidden = posed.hidden;
  std::ranges::copy(fixed_by_flag(posed), std::back_inserter(revision.posed.models[0].fixed));
  return revision;
}

Revision with_settings(Revision revision) {
  std::map<std::string, std::string>& settings = revision.posed.question.settings;
  if (settings.empty()) {
    return revision;
  }
  Model model = revision.posed.models[0];
  for (const auto& setting : settings) {
    const std::string& name = setting.first;
    Expression value = read_expression({.name = "--set " + name, .text = setting.second});
    if (!rational_value(value) && settings.size() > 1) {
      // It may hold another parameter that is set.
      value = to_expression(revision.posed.weights.value(value));
    }
    replace_parameter(model, name, value);
    // A base may rely on the declaration.
    if (!revision.posed.question.other) {
      std::erase_if(model.parameters, [&](const Parameter& own) { return own.name == name; });
    }
    revision.changes.push_back(fmt::format("The weights are for {} = {}.", name, to_string(value)));
  }
  settings.clear();
  return {.posed = posed_about(revision.posed, std::move(model)), .changes = revision.changes};
}

std::optional<Revision> without_unlinked(const Revision& revision) {
  const PosedQuestion& posed = revision.posed;
  const std::set<std::string> linked = aggregators::linked_to_children(posed);
  const AddedPredicates added{posed.children, posed.hidden};
  Model model = posed.models[0];
  model.statements.clear();
  std::vector<std::string> changes = revision.changes;
  for (std::size_t line = 0; line < posed.models[0].statements.size(); ++line) {
    const Statement& statement = posed.models[0].statements[line];
    const std::optional<std::string> name = added.first_in(statement.formula);
    if (name ? linked.contains(*name) : is_in_base(posed, added, line)) {
      model.statements.push_back(statement);
    } else {
      changes.push_back("Left out, as it does not bear on the children: " + to_string(statement));
    }
  }
  if (posed.children.empty() || changes.size() == revision.changes.size()) {
    return std::nullopt;
  }
  erase_hidden(model, linked);
  return Revision{.posed = posed_about(posed, std::move(model)), .changes = std::move(changes)};
}

Model without_addition(const PosedQuestion& posed) {
  Model model = posed.models[0];
  const AddedPredicates added{posed.children, posed.hidden};
  model.statements.clear();
  for (std::size_t line = 0; line < posed.models[0].statements.size(); ++line) {
    if (is_in_base(posed, added, line)) {
      model.statements.push_back(posed.models[0].statements[line]);
    }
  }
  erase_hidden(model, {});
  return model;
}

Source in_place_of(const PosedQuestion& posed, std::string text) {
  // Where the features of the file do not say that it is native, those of the new text may not.
  const bool plain = posed.question.source.dialect.empty() && posed.models[0].dialect == "native";
  return {.name = posed.question.source.name,
          .text = std::move(text),
          .dialect = plain ? "" : "native"};
}

Source source_with(const Revision& revision, aggregators::Passage passage) {
  Source source = revision.text ? *revision.text
                                : in_place_of(revision.posed, to_string(revision.posed.models[0]));
  passage.comments.insert(passage.comments.begin(), revision.changes.begin(),
                          revision.changes.end());
  append_lines(source.text, aggregators::text_of({std::move(passage)}));
  return source;
}

}  // namespace aggcheck
