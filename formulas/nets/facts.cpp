#include "formulas/nets/facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "formulas/questions/slips.hpp"
#include "formulas/reading/declarations.hpp"
#include "formulas/reading/terms.hpp"
#include "formulas/syntax/unicode.hpp"

namespace aggcheck {
namespace {

constexpr const char* line_hint =
    "a line holds one ground atom, such as Smart(Anna) or !Smart(Bob)";

class FactReader {
 public:
  FactReader(const std::shared_ptr<const Source>& source, const Model& model,
             Vocabulary& vocabulary)
      : cursor_(source), vocabulary_(vocabulary), members_(vocabulary.populations.size()) {
    // There are no variables here, so a member may be spelled in any way that some tool allows.
    draft_.dialect.variables = Dialect::Variables::question_mark;
    for (const Relation& relation : vocabulary.relations) {
      predicates_.emplace(relation.name, static_cast<PredicateId>(predicates_.size()));
    }
    for (DomainId domain = 0; domain < members_.size(); ++domain) {
      for (const std::string& name : vocabulary.populations[domain].named) {
        members_[domain].emplace(name, static_cast<std::uint32_t>(members_[domain].size()));
      }
    }
    for (const Population& population : with_declared_members(vocabulary, model).populations) {
      for (const std::string& name : population.named) {
        lookalikes_.add_member(population.name, name, {});
      }
    }
  }

  std::vector<Diagnostic> run(const std::function<void(Fact)>& take) && {
    // The first warnings are about the model alone, and are given when it is read.
    const std::ptrdiff_t about_model = std::ssize(lookalikes_.warnings());
    while (!cursor_.peek().is_end()) {
      if (take_domain(cursor_, draft_)) {
        add_members(draft_.model.domains.back());
      } else {
        take(take_fact());
      }
    }
    const std::vector<Diagnostic>& warnings = lookalikes_.warnings();
    return {warnings.begin() + about_model, warnings.end()};
  }

 private:
  Term member(DomainId domain, const std::string& name, const Span& span) {
    Population& population = vocabulary_.populations[domain];
    if (!members_[domain].contains(name)) {
      if (population.extent == Population::Extent::fixed) {
        throw InputError({span, fmt::format("'{}' is not a member of {}", name, population.name),
                          fmt::format("its members are {}", fmt::join(population.named, ", "))});
      }
      members_[domain].emplace(name, static_cast<std::uint32_t>(population.named.size()));
      population.named.push_back(name);
      lookalikes_.add_member(population.name, name, span);
    }
    return {Term::Kind::constant, domain, members_[domain].at(name)};
  }

  void add_members(const Domain& declared) {
    const std::vector<Population>& populations = vocabulary_.populations;
    const auto found = std::ranges::find(populations, declared.name, &Population::name);
    if (found == populations.end()) {
      throw InputError({declared.span, fmt::format("the model has no domain '{}'", declared.name),
                        "check the spelling, or remove the line"});
    }
    for (const std::string& name : declared.constants) {
      member(static_cast<DomainId>(found - populations.begin()), name, declared.span);
    }
  }

  /// `1`, `0`, `True` or `False`, if the cursor is at a truth value.
  std::optional<bool> take_truth() {
    const Token token = cursor_.peek();
    if (token.is_keyword("true") || token.is_keyword("false")) {
      return cursor_.next().is_keyword("true");
    }
    if (!token.is_number()) {
      return std::nullopt;
    }
    const Rational degree = cursor_.number();
    if (degree != 0 && degree != 1) {
      cursor_.fail(token, "soft evidence is not supported", "here every atom is true or false");
    }
    return degree == 1;
  }

  std::vector<Term> take_members(const Relation& relation, const Token& first) {
    std::vector<std::string> names;
    const Token open = cursor_.peek();
    if (!open.starts_line && cursor_.accept("(")) {
      while (!cursor_.peek().is(")") && (names.empty() || cursor_.accept(","))) {
        names.push_back(take_member(cursor_, draft_.dialect));
      }
      cursor_.close(open, "',' or ')'");
    }
    if (names.size() != relation.domains.size()) {
      throw InputError({cursor_.span_from(first),
                        fmt::format("'{}' takes {}, but is given {}", relation.name,
                                    counted(relation.domains.size(), "argument"), names.size()),
                        line_hint});
    }
    std::vector<Term> terms;
    terms.reserve(names.size());
    for (const std::string& name : names) {
      terms.push_back(member(relation.domains[terms.size()], name, cursor_.span_from(first)));
    }
    return terms;
  }

  [[nodiscard]] std::string spelling_hint(std::string_view unknown) const {
    for (const auto& [name, id] : predicates_) {
      if (folded(name) == folded(unknown)) {
        return fmt::format("letter case matters: the model has '{}'", name);
      }
    }
    return "check the spelling, or remove the line";
  }

  Fact take_atom() {
    const Token name = cursor_.peek();
    const auto predicate = predicates_.find(take_name(cursor_, "a ground atom"));
    if (predicate == predicates_.end()) {
      cursor_.fail(name, fmt::format("the model has no predicate '{}'", cursor_.text_from(name)),
                   spelling_hint(cursor_.text_from(name)));
    }
    const PredicateId id = predicate->second;
    return {.predicate = id, .arguments = take_members(vocabulary_.relations[id], name)};
  }

  Fact take_literal() {
    bool truth = !cursor_.peek().is_number() || take_truth().value();
    truth = truth != cursor_.accept("!");
    Fact fact = take_atom();
    const bool assigned = cursor_.accept("=");
    if (const std::optional<bool> stated =
            cursor_.peek().starts_line ? std::nullopt : take_truth()) {
      truth = truth == *stated;
    } else if (assigned) {
      cursor_.unexpected("True or False", line_hint);
    }
    fact.truth = truth;
    return fact;
  }

  Fact take_fact() {
    const Token first = cursor_.peek();
    if (first.text.starts_with('-')) {
      cursor_.fail(first, "several databases in one file are not supported",
                   "put each in a file of its own");
    }
    Fact fact = cursor_.accept("?") ? take_atom() : take_literal();
    cursor_.accept(".");
    expect_line_end(cursor_, line_hint);
    fact.span = cursor_.span_from(first);
    draft_.grow(1 + fact.arguments.size(), fact.span);
    return fact;
  }

  TokenCursor cursor_;
  Draft draft_;
  Vocabulary& vocabulary_;
  std::map<std::string, PredicateId, std::less<>> predicates_;
  std::vector<std::map<std::string, std::uint32_t>> members_;
  Lookalikes lookalikes_;
};

}  // namespace

std::vector<Diagnostic> read_facts(const std::shared_ptr<const Source>& source, const Model& model,
                                   Vocabulary& vocabulary, const std::function<void(Fact)>& take) {
  return FactReader(source, model, vocabulary).run(take);
}

Vocabulary with_declared_members(Vocabulary vocabulary, const Model& model) {
  for (Population& population : vocabulary.populations) {
    if (const Domain* declared = find_domain(model, population.name)) {
      NameSet known(population.named.begin(), population.named.end());
      std::ranges::copy_if(declared->constants, std::back_inserter(population.named),
                           [&](const std::string& name) { return known.insert(name).second; });
    }
  }
  return vocabulary;
}

Evidence read_evidence(Source source, const Model& model, Vocabulary vocabulary) {
  Evidence evidence{.source = std::make_shared<const Source>(std::move(source)),
                    .vocabulary = std::move(vocabulary)};
  std::map<std::pair<PredicateId, std::vector<Term>>, std::size_t> positions;
  std::optional<Span> contradiction;
  const auto take = [&](Fact fact) {
    const auto [entry, is_new] =
        positions.try_emplace({fact.predicate, fact.arguments}, evidence.facts.size());
    if (is_new) {
      evidence.facts.push_back(std::move(fact));
    } else if (Fact& earlier = evidence.facts[entry->second]; !earlier.truth) {
      earlier = std::move(fact);
    } else if (fact.truth && fact.truth != earlier.truth && !contradiction) {
      contradiction = fact.span;
    }
  };
  evidence.warnings = read_facts(evidence.source, model, evidence.vocabulary, take);
  if (contradiction) {
    evidence.contradicts_itself = true;
    evidence.warnings.push_back(
        {*contradiction, "this contradicts an earlier line", "an atom is true or false"});
  }
  return evidence;
}

}  // namespace aggcheck
