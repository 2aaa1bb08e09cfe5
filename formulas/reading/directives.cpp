// The lines that begin with `#`; see declarations.hpp.
#include <fmt/format.h>

#include "formulas/reading/declarations.hpp"
#include "formulas/reading/terms.hpp"
#include "formulas/reading/weight_parser.hpp"

namespace aggcheck {
namespace {

std::optional<Bound> take_bound(TokenCursor& cursor, Draft& draft, int side) {
  const Token first = cursor.peek();
  if (const std::optional<int> sign = take_infinity(cursor, draft)) {
    if (*sign != side) {
      cursor.fail(first, "the range is empty", "write the lower end first");
    }
    return std::nullopt;
  }
  // Not a weight, in which `0,1` would be a decimal comma.
  const bool minus = cursor.accept("-");
  if (!cursor.peek().is_number()) {
    cursor.unexpected("an end of the range", "it is a decimal, a fraction such as 1/3, or inf");
  }
  Rational value = cursor.number();
  if (cursor.accept("/")) {
    const Rational divisor = cursor.number();
    if (cln::zerop(divisor)) {
      cursor.fail(first, "this is a division by zero", "an end that is open is written inf");
    }
    value = value / divisor;
  }
  return Bound{minus ? -value : value};
}

Parameter take_parameter_range(TokenCursor& cursor, Draft& draft) {
  constexpr const char* hint = "write a range as (0,1), [0,1/2] or (0,inf)";
  const Token open = cursor.peek();
  if (!cursor.accept("(") && !cursor.accept("[")) {
    cursor.unexpected("a range", hint);
  }
  Parameter range{.lower = take_bound(cursor, draft, -1)};
  cursor.expect(",", hint);
  range.upper = take_bound(cursor, draft, 1);
  const Token close = cursor.peek();
  if (!cursor.accept(")") && !cursor.accept("]")) {
    cursor.unexpected("')' or ']'", hint);
  }
  if (range.lower) {
    range.lower->included = open.is("[");
  }
  if (range.upper) {
    range.upper->included = close.is("]");
  }
  if (range.lower && range.upper && range.lower->value >= range.upper->value) {
    throw InputError({cursor.span_from(open), "the range is empty, or one point",
                      "write the lower end first; --set gives a parameter one value"});
  }
  return range;
}

void take_parameters(TokenCursor& cursor, Draft& draft) {
  std::vector<Token> names;
  do {
    names.push_back(cursor.name("the name of a parameter"));
    draft.grow(1, cursor);
    for (const std::string_view word : {"inf", "infinity", "log", "exp", "sqrt"}) {
      if (names.back().is_keyword(word)) {
        cursor.fail(names.back(), fmt::format("'{}' cannot name a parameter", word),
                    "it has a meaning in weights already");
      }
    }
  } while (cursor.accept(",") || (!cursor.peek().starts_line && cursor.peek().is_name() &&
                                  !cursor.peek().is_keyword("in")));
  Parameter parameter;
  if (!cursor.peek().starts_line && cursor.peek().is_keyword("in")) {
    cursor.next();
    parameter = take_parameter_range(cursor, draft);
  }
  for (const Token& name : names) {
    parameter.name = name.text;
    parameter.span = cursor.span(name);
    draft.model.parameters.push_back(parameter);
  }
}

void take_roles(TokenCursor& cursor, Draft& draft, std::vector<std::string>& names) {
  do {
    const Token first = cursor.peek();
    names.emplace_back(take_name(cursor, "the name of a predicate"));
    draft.roles.push_back(cursor.span_from(first));
    draft.grow(1, cursor);
  } while (cursor.accept(",") || (!cursor.peek().starts_line && cursor.peek().is_name()));
}

void take_fixed_domains(TokenCursor& cursor, Draft& draft) {
  do {
    draft.model.fixed.emplace_back(take_name(cursor, "the name of a domain"));
    draft.grow(1, cursor);
  } while (cursor.accept(",") || (!cursor.peek().starts_line && cursor.peek().is_name()));
}

/// The dialect was chosen before parsing began; see chosen_dialect.
void take_dialect(TokenCursor& cursor, Draft& draft) {
  const Token name = cursor.name("the name of a dialect");
  if (dialect_named(name.text, cursor.span(name)).name != draft.dialect.name) {
    draft.note(
        "stated dialect",
        {cursor.span(name), fmt::format("the file is read as {} instead", draft.dialect.title),
         "--dialect goes first, and then the first #dialect line of the outermost file"});
  }
  draft.dialect_given = true;
}

void take_foreign_directive(TokenCursor& cursor, Draft& draft, const Token& name) {
  if (name.is_keyword("fuzzy")) {
    cursor.fail(name, "a fuzzy predicate (#fuzzy) is not supported",
                "here every atom is true or false");
  }
  if (name.is_keyword("unique")) {
    cursor.fail(name, "#unique, which thins out a template for learning, is not supported",
                "use the learned model, in which the template is written out");
  }
  const bool learning =
      name.is_keyword("fixweight") || name.is_keyword("fixweightfreq") || name.is_keyword("group");
  if (!learning || !(draft.dialect.python || draft.dialect_given)) {
    cursor.fail(name, fmt::format("there is no directive '#{}'", name.text),
                "there are #child, #hidden, #param, #distinct, #fixed, #addition, #spec, "
                "#dialect and #include; a comment begins with //");
  }
  cursor.accept(".");
  draft.note("learning", {cursor.span(name), fmt::format("#{} is passed over", name.text),
                          "it matters only to learning"});
}

}  // namespace

void take_directive(TokenCursor& cursor, Draft& draft) {
  const Token hash = cursor.next();
  if (!cursor.peek().is_name() || cursor.peek().spaced) {
    cursor.fail(hash, "'#' begins a directive, such as #child", "a comment begins with //");
  }
  const Token name = cursor.next();
  const bool roles = name.is_keyword("child") || name.is_keyword("hidden");
  if ((roles || name.is_keyword("param") || name.is_keyword("fixed") ||
       name.is_keyword("dialect")) &&
      cursor.peek().starts_line) {
    cursor.fail(name, fmt::format("#{} needs a name", name.text), "give it on the same line");
  }
  if (roles) {
    take_roles(cursor, draft, name.is_keyword("child") ? draft.model.children : draft.model.hidden);
  } else if (name.is_keyword("param")) {
    take_parameters(cursor, draft);
  } else if (name.is_keyword("fixed")) {
    take_fixed_domains(cursor, draft);
  } else if (name.is_keyword("dialect")) {
    take_dialect(cursor, draft);
  } else if (name.is_keyword("spec")) {
    if (cursor.peek().starts_line) {
      cursor.fail(name, "#spec needs a line of a net", "write it as in #spec P(B) = or of A(x)");
    }
    take_net_line(cursor, draft);
  } else if (name.is_keyword("addition")) {
    if (draft.model.addition_from) {
      cursor.fail(name, "the model has a line #addition already",
                  "one line parts the base, above it, from the formulas that are added");
    }
    draft.model.addition_from = draft.statements.size();
  } else if (name.is_keyword("distinct")) {
    draft.model.distinct = true;
  } else {
    take_foreign_directive(cursor, draft, name);
  }
  draft.beyond_alchemy = true;
  expect_line_end(cursor, "write '#child B', '#hidden N', '#param w in (0,1)' or '#distinct'");
}

}  // namespace aggcheck
