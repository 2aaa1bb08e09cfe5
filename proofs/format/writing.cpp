#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "formulas/syntax/input_limits.hpp"
#include "proofs/format/json.hpp"
#include "proofs/format/layout.hpp"

namespace aggcheck::proofs {
namespace {

using OrderedJson = nlohmann::ordered_json;

/// Fills one JSON object.
class Writer {
 public:
  explicit Writer(bool latin_1) : latin_1_(latin_1) {}

  /// Throws OrderedJson::type_error if the encoding is UTF-8 and some text is not.
  std::string document(Certificate& certificate) && {
    object_ = {{"format", format_name}, {"version", format_version}};
    if (latin_1_) {
      object_["encoding"] = "latin-1";
    }
    fields_of(certificate, *this);
    return object_.dump() + '\n';
  }

  template <class T>
  void field(const char* key, T& value) {
    object_[key] = json_of(value);
  }

  template <class T>
  void unless_empty(const char* key, T& value) {
    if (value != T()) {
      field(key, value);
    }
  }

  template <class T>
  void if_present(const char* key, std::optional<T>& value) {
    if (value) {
      field(key, *value);
    }
  }

 private:
  [[nodiscard]] std::string json_of(const std::string& bytes) const {
    if (!latin_1_) {
      return bytes;
    }
    std::string text;
    for (const char byte : bytes) {
      const auto code = static_cast<unsigned char>(byte);
      if (code >= 0x80) {
        text += static_cast<char>(0xc0 | (code >> 6));
      }
      text += static_cast<char>(code >= 0x80 ? code & 0xbf : code);
    }
    return text;
  }

  template <std::unsigned_integral T>
  [[nodiscard]] OrderedJson json_of(T value) const {
    return value;
  }

  template <class Tag>
  [[nodiscard]] OrderedJson json_of(Id<Tag> id) const {
    return std::uint32_t{id};
  }

  template <class Enum, std::size_t Count>
  [[nodiscard]] OrderedJson json_of(Named<Enum, Count>& named) const {
    return named.names.at(static_cast<std::size_t>(named.value));
  }

  template <class T>
  [[nodiscard]] OrderedJson json_of(std::optional<T>& value) const {
    return value ? json_of(*value) : OrderedJson();
  }

  template <class First, class Second>
  [[nodiscard]] OrderedJson json_of(std::pair<First, Second>& pair) const {
    return OrderedJson::array({json_of(pair.first), json_of(pair.second)});
  }

  template <class T>
  [[nodiscard]] OrderedJson json_of(std::vector<T>& values) const {
    OrderedJson array = OrderedJson::array();
    for (T& value : values) {
      array.push_back(json_of(value));
    }
    return array;
  }

  [[nodiscard]] OrderedJson json_of(const std::map<std::string, std::string>& texts) const {
    OrderedJson object = OrderedJson::object();
    for (const auto& [key, text] : texts) {
      object[json_of(key)] = json_of(text);
    }
    return object;
  }

  template <class T>
  requires requires(T& value, Writer& io) { fields_of(value, io); }
  [[nodiscard]] OrderedJson json_of(T& value) const {
    Writer inner(latin_1_);
    fields_of(value, inner);
    return std::move(inner.object_);
  }

  bool latin_1_;
  OrderedJson object_;
};

}  // namespace

std::string write_certificate(Certificate certificate) {
  std::string text;
  try {
    text = Writer(false).document(certificate);
  } catch (const OrderedJson::type_error&) {
    // A JSON string cannot hold arbitrary bytes, but each byte is a character of Latin-1.
    text = Writer(true).document(certificate);
  }
  if (text.size() > max_input_bytes) {
    throw BudgetExceeded(
        "certificate size",
        fmt::format("the certificate would be longer than {} MB", max_input_megabytes));
  }
  return text;
}

}  // namespace aggcheck::proofs
