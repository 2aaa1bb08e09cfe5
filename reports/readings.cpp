#include "reports/readings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "engine/verdicts/deciding/attempt.hpp"
#include "formulas/questions/roles.hpp"
#include "formulas/reading/unweighted.hpp"
#include "reports/phrases.hpp"

namespace aggcheck::reports {
namespace {

using Sentences = std::vector<std::string>;

void add_notes(Sentences& sentences, const std::vector<Diagnostic>& notes) {
  constexpr std::size_t most = 5;
  for (std::size_t index = 0; index < std::min(notes.size(), most); ++index) {
    sentences.push_back(one_line(notes[index], "note"));
  }
  if (notes.size() > most) {
    sentences.push_back(fmt::format("There are {} more notes of this kind.", notes.size() - most));
  }
}

void add_unweighted(Sentences& sentences, const PosedQuestion& posed) {
  std::vector<Parameter> weights;
  NameSet seen;
  for (const Model& model : posed.models) {
    for (Parameter& weight : weights_to_learn(model)) {
      if (!posed.question.settings.contains(weight.name) && seen.insert(weight.name).second) {
        weights.push_back(std::move(weight));
      }
    }
  }
  if (weights.empty()) {
    return;
  }
  sentences.push_back(fmt::format(
      "The verdict is about the structure, for all weights: a yes holds whatever is learnt, and a "
      "no means that some weights fail. The formulas without a weight got {}{}.",
      with_lines(weights),
      posed.question.kind == Question::Kind::dependence ? "" : ", counted alike in both files"));
}

void add_domains(Sentences& sentences, const PosedQuestion& posed) {
  Sentences fixed;
  Sentences opened;
  for (const Population& population : posed.problem.vocabulary.populations) {
    const auto lists_members = [&](const Model& model) {
      const Domain* domain = find_domain(model, population.name);
      return domain != nullptr && !domain->constants.empty();
    };
    if (population.extent == Population::Extent::fixed) {
      fixed.push_back(population.name);
    } else if (std::ranges::any_of(posed.models, lists_members)) {
      opened.push_back(population.name);
    }
  }
  if (!opened.empty()) {
    sentences.push_back(
        fmt::format("Read as a population of any size, whatever members are listed: "
                    "{}. Use --fixed to keep the list.",
                    list_text(opened)));
  }
  if (!fixed.empty()) {
    sentences.push_back(fmt::format("Kept to the declared members, and so of one size only: {}.",
                                    list_text(fixed)));
  }
}

void add_base(Sentences& sentences, const PosedQuestion& posed) {
  if (has_base(posed) && has_given(posed.problem)) {
    sentences.emplace_back(
        "The base has hard formulas, so the verdict is about the worlds that they allow.");
  }
  if (has_base(posed)) {
    return;
  }
  const AddedPredicates added{posed.children, posed.hidden};
  const auto loose = std::ranges::count_if(posed.models[0].statements, [&](const Statement& line) {
    return !added.first_in(line.formula);
  });
  if (loose > 0) {
    sentences.push_back(fmt::format(
        "{} with no added predicate {} as added too; --split takes {} for the base (the model "
        "before the addition).",
        counted(static_cast<std::uint64_t>(loose), "formula"), loose == 1 ? "counts" : "count",
        loose == 1 ? "it" : "them"));
  }
}

/// Two distributions are compared over all of the old model's predicates, whatever their roles.
void add_compared(Sentences& sentences, const PosedQuestion& posed) {
  std::set<std::string> hidden(posed.question.hidden.begin(), posed.question.hidden.end());
  hidden.insert(posed.models[1].hidden.begin(), posed.models[1].hidden.end());
  Sentences compared;
  std::ranges::set_intersection(hidden, predicate_names(posed.models[1]),
                                std::back_inserter(compared));
  if (!compared.empty()) {
    sentences.push_back(
        fmt::format("Compared although hidden: {}. Only predicates that the old model lacks are "
                    "summed out.",
                    list_text(compared)));
  }
}

/// The roles are those of both files together, which one file alone would not suggest.
void add_hidden_in_one(Sentences& sentences, const PosedQuestion& posed) {
  Sentences names;
  for (const std::string& name : posed.hidden) {
    const auto takes_it_for_visible = [&](const Model& model) {
      return find_predicate(model, name) != nullptr && std::ranges::count(model.hidden, name) == 0;
    };
    if (posed.question.hidden.empty() && std::ranges::any_of(posed.models, takes_it_for_visible)) {
      names.push_back(name);
    }
  }
  if (!names.empty()) {
    sentences.push_back(fmt::format("Taken as hidden in both files, although only one says so: {}.",
                                    list_text(names)));
  }
}

void add_marks(Sentences& sentences, const PosedQuestion& posed) {
  const std::set<std::string> disputed = differently_marked(posed.models);
  if (!disputed.empty() && posed.question.kind != Question::Kind::dependence) {
    sentences.push_back(
        fmt::format("The files mark different arguments of {} with '!'. Each keeps its own marks.",
                    list_text({disputed.begin(), disputed.end()})));
  }
}

}  // namespace

std::string one_line(const Diagnostic& diagnostic, std::string_view severity) {
  // The first line of a rendered diagnostic has its place and its message.
  const std::string text = render(diagnostic, severity);
  return text.substr(0, text.find('\n')) + (diagnostic.hint.empty() ? "" : "; " + diagnostic.hint);
}

std::vector<std::string> readings_of(const PosedQuestion& posed) {
  Sentences sentences;
  std::set<std::string> dialects{"native"};
  for (const Model& model : posed.models) {
    if (dialects.insert(model.dialect).second) {
      sentences.push_back(
          fmt::format("Read in the {} dialect; --dialect chooses another.", model.dialect));
    }
  }
  for (const Model& model : posed.models) {
    add_notes(sentences, model.notes);
  }
  add_notes(sentences, posed.weights.notes());
  add_unweighted(sentences, posed);
  add_domains(sentences, posed);
  add_marks(sentences, posed);
  if (posed.question.kind == Question::Kind::dependence) {
    add_base(sentences, posed);
  } else if (posed.question.kind == Question::Kind::distribution) {
    add_compared(sentences, posed);
  } else if (posed.question.kind == Question::Kind::conditional) {
    add_hidden_in_one(sentences, posed);
  }
  return sentences;
}

std::vector<std::string> readings_of(const Findings& findings) {
  Sentences sentences = readings_of(findings.posed);
  if (findings.vacuous) {
    sentences.emplace_back(
        "This says nothing: the hard formulas that are taken as given contradict each "
        "other, so no world is possible at any size.");
  }
  return sentences;
}

}  // namespace aggcheck::reports
