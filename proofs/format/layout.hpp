// The JSON object of each part of a certificate, stated once for reading and for writing.
//
// `fields_of(value, io)` calls `io.field(key, member)` for each field that is always there, and
// `io.unless_empty` or `io.if_present` for one that is left out when it is empty or absent.
#pragma once

#include "proofs/format/certificate.hpp"

namespace aggcheck::proofs {

/// A member of an enumeration, written as its name.
template <class Enum, std::size_t Count>
struct Named {
  Enum& value;
  const std::array<std::string_view, Count>& names;
};

template <class Io, class Enum, std::size_t Count>
void named_field(Io& io, const char* key, Enum& value,
                 const std::array<std::string_view, Count>& names) {
  Named<Enum, Count> named{value, names};
  io.field(key, named);
}

template <class Io>
void fields_of(Theta& theta, Io& io) {
  io.field("k", theta.k);
  io.field("log", theta.log);
}

template <class Io>
void fields_of(Region& region, Io& io) {
  static constexpr std::array<std::string_view, 3> kinds{"cut", "product", "zero"};
  named_field(io, "kind", region.kind, kinds);
  if (region.kind == Region::Kind::cut) {
    io.field("axis", region.axis);
    io.field("from", region.from);
    io.field("to", region.to);
  } else if (region.kind == Region::Kind::product) {
    io.field("thetas", region.thetas);
  }
}

template <class Io>
void fields_of(World& world, Io& io) {
  io.field("counts", world.counts);
  io.field("g", world.g);
}

template <class Io>
void fields_of(Part& part, Io& io) {
  io.field("factors", part.factors);
  io.field("summed", part.summed);
  io.unless_empty("assumed", part.assumed);
}

template <class Io>
void fields_of(RankedPlace& ranked, Io& io) {
  io.field("place", ranked.place);
  io.unless_empty("descending", ranked.descending);
}

template <class Io>
void fields_of(Step& step, Io& io) {
  named_field(io, "rule", step.rule, rule_names);
  io.unless_empty("premises", step.premises);
  switch (step.rule) {
    case Rule::witness:
      io.unless_empty("closed", step.closed);
      io.field("worlds", step.worlds);
      [[fallthrough]];
    case Rule::cells:
      io.field("axes", step.axes);
      io.field("cells", step.cells);
      break;
    case Rule::mismatch:
      io.unless_empty("closed", step.closed);
      io.field("axes", step.axes);
      io.field("counts", step.counts);
      io.unless_empty("ignored", step.ignored);
      [[fallthrough]];
    case Rule::nodes:
    case Rule::parts:
    case Rule::reduce:
    case Rule::isolate:
      io.field("parts", step.parts);
      break;
    case Rule::identity:
      io.unless_empty("ignored", step.ignored);
      break;
    case Rule::instances:
    case Rule::index:
      io.field("domain", step.domain);
      io.field("chosen", step.chosen);
      break;
    case Rule::recursion:
      io.field("places", step.places);
      io.field("heads", step.heads);
      break;
    case Rule::sizes:
      io.unless_empty("closed", step.closed);
      break;
    case Rule::unsaturated:
      io.field("splits", step.splits);
      break;
    case Rule::pairs:
      io.unless_empty("summed", step.taken.summed);
      [[fallthrough]];
    case Rule::codes:
      io.field("factors", step.taken.factors);
      break;
    case Rule::tables:
      io.field("summed", step.taken.summed);
      break;
    case Rule::ground:
      io.unless_empty("closed", step.closed);
      io.field("true", step.true_atoms);
      io.unless_empty("order", step.order);
      break;
    case Rule::weightless:
    case Rule::scopes:
    case Rule::names:
    case Rule::abstract:
    case Rule::parentless:
    case Rule::order:
    case Rule::saturated:
    case Rule::interior:
      break;
  }
}

template <class Io>
void fields_of(Claim& claim, Io& io) {
  io.field("verdict", claim.verdict);
  io.if_present("saturation", claim.saturation);
  io.if_present("matches_spec", claim.matches_spec);
}

template <class Io>
void fields_of(Source& source, Io& io) {
  io.field("name", source.name);
  io.field("source", source.text);
  io.unless_empty("dialect", source.dialect);
  io.unless_empty("includes", source.includes);
}

template <class Io>
void fields_of(Certificate& certificate, Io& io) {
  Question& question = certificate.question;
  io.field("claim", certificate.claim);
  named_field(io, "question", question.kind, kind_names);
  fields_of(question.source, io);
  io.if_present("other", question.other);
  io.if_present("spec", question.spec);
  io.unless_empty("children", question.children);
  io.unless_empty("hidden", question.hidden);
  io.unless_empty("fixed", question.fixed);
  io.unless_empty("split", question.split);
  io.unless_empty("settings", question.settings);
  io.unless_empty("population", question.population);
  io.field("conclusions", certificate.conclusions);
  io.field("steps", certificate.steps);
}

}  // namespace aggcheck::proofs
