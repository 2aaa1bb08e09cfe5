#include "formulas/reading/includes.hpp"

#include <filesystem>

#include "formulas/syntax/input_limits.hpp"

namespace aggcheck {

std::string take_include_key(TokenCursor& cursor, const std::string& includer) {
  const Token first = cursor.peek();
  if (first.starts_line) {
    cursor.unexpected("the name of a file", "write #include \"other.mln\"");
  }
  while (!cursor.peek().starts_line) {
    cursor.next();
  }
  // The disk knows a file by its bytes, however its accents are composed.
  std::string_view name = cursor.span_from(first).text();
  if (first.kind == Token::Kind::quoted && cursor.text_from(first) == first.text) {
    name = cursor.unquoted(first);
  } else if (name.starts_with('<') && name.ends_with('>')) {
    name = name.substr(1, name.size() - 2);
  }
  return included_path(includer, std::string(name));
}

std::shared_ptr<const Source> included_source(const Source& root, const std::string& key) {
  return std::make_shared<const Source>(
      Source{.name = included_path(root.name, key), .text = root.includes.at(key)});
}

std::string included_path(const std::string& root, const std::string& key) {
  const std::filesystem::path folder = std::filesystem::path(root).parent_path();
  // A pipe, like standard input, is in no folder, so it includes from the working directory.
  return (folder == "/dev/fd" ? std::filesystem::path(key) : folder / key).lexically_normal();
}

bool is_foreign_include(std::string_view key) {
  return key.ends_with(".db") || key.ends_with(".cpp");
}

std::vector<TokenCursor> find_directives(const std::shared_ptr<const Source>& source,
                                         std::string_view name) {
  std::vector<TokenCursor> found;
  const std::size_t last = source->text.rfind('#');
  if (last == std::string::npos) {
    return found;
  }
  try {
    TokenCursor cursor(source);
    while (cursor.peek().offset <= last && found.size() < max_nodes) {
      if (cursor.next().is("#") && !cursor.peek().spaced && cursor.peek().is_keyword(name)) {
        cursor.next();
        found.push_back(cursor);
      }
    }
  } catch (const InputError&) {
    // The parser meets the same error and reports it, unless the dialect makes it a comment.
    return found;
  }
  return found;
}

}  // namespace aggcheck
