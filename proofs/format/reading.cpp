#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "formulas/syntax/input_limits.hpp"
#include "proofs/format/json.hpp"
#include "proofs/format/layout.hpp"

namespace aggcheck::proofs {
namespace {

using Json = nlohmann::json;

constexpr std::size_t max_depth = 16;
constexpr std::size_t max_values = 16'000'000;
/// Every JSON reader holds such a number exactly, and 2,048 of them add up without overflow.
constexpr std::uint64_t max_whole_number = (std::uint64_t{1} << 53U) - 1;

/// Refuses what the library would take silently or store at length, before anything is stored.
class Screen : public Json::json_sax_t {
 public:
  bool null() override { return count(); }
  bool boolean(bool /*value*/) override { return count(); }
  bool number_integer(number_integer_t /*value*/) override { return count(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
  bool string(string_t& /*value*/) override { return count(); }
  bool binary(binary_t& /*value*/) override { return count(); }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    if (!keys_.back().insert(name).second) {
      throw Malformed(fmt::format("the key \"{:.60}\" occurs twice in one object", name));
    }
    return true;
  }

  bool parse_error(std::size_t byte, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    throw Malformed(fmt::format("it is not JSON: reading stopped at byte {}", byte));
  }

 private:
  bool count() {
    if (++values_ > max_values) {
      throw Malformed(fmt::format("it has more than {} values", max_values));
    }
    return true;
  }

  bool open() {
    if (keys_.size() == max_depth) {
      throw Malformed(fmt::format("it is nested more than {} deep", max_depth));
    }
    keys_.emplace_back();
    return count();
  }

  bool close() {
    keys_.pop_back();
    return true;
  }

  std::vector<std::set<std::string>> keys_;
  std::size_t values_ = 0;
};

/// One value of the document, and the way to it.
class Reader {
 public:
  explicit Reader(const Json& json) : json_(json) {}

  void read_document(Certificate& certificate) {
    expect(json_.is_object(), "an object");
    expect_constant("format", format_name);
    expect_constant("version", format_version);
    if (json_.contains("encoding")) {
      expect_constant("encoding", "latin-1");
      latin_1_ = true;
    }
    read(certificate);
  }

  template <class T>
  void field(const char* key, T& value) {
    if (!json_.contains(key)) {
      throw Malformed(fmt::format("the field {}/{} is missing", path(), key));
    }
    known_.emplace_back(key);
    Reader(json_[key], *this, key).read(value);
  }

  template <class T>
  void unless_empty(const char* key, T& value) {
    if (json_.contains(key)) {
      field(key, value);
    }
  }

  template <class T>
  void if_present(const char* key, std::optional<T>& value) {
    if (json_.contains(key)) {
      field(key, value.emplace());
    }
  }

 private:
  Reader(const Json& json, const Reader& outer, std::string key)
      : json_(json), outer_(&outer), key_(std::move(key)), latin_1_(outer.latin_1_) {}

  [[nodiscard]] std::string path() const {
    return outer_ == nullptr ? "" : fmt::format("{}/{:.60}", outer_->path(), key_);
  }

  void expect(bool fits, std::string_view wanted) const {
    if (!fits) {
      const std::string found =
          json_.is_structured() ? fmt::format("an {}", json_.type_name()) : json_.dump();
      throw Malformed(fmt::format("at {}: expected {}, found {:.60}",
                                  outer_ == nullptr ? "the top" : path(), wanted, found));
    }
  }

  void expect_constant(const char* key, const Json& wanted) {
    static const Json missing;
    known_.emplace_back(key);
    const Json& found = json_.contains(key) ? json_[key] : missing;
    Reader(found, *this, key).expect(found == wanted && !found.is_number_float(), wanted.dump());
  }

  /// In Latin-1 each character stands for one byte.
  [[nodiscard]] std::string bytes_of(const std::string& text) const {
    if (!latin_1_) {
      return text;
    }
    std::string bytes;
    for (std::size_t next = 0; next < text.size(); ++next) {
      const auto lead = static_cast<unsigned char>(text[next]);
      expect(lead <= 0xc3, "Latin-1 characters");
      bytes += lead < 0x80 ? text[next] : static_cast<char>((lead << 6) | (text[++next] & 0x3f));
    }
    return bytes;
  }

  void read(std::string& text) const {
    expect(json_.is_string(), "a string");
    text = bytes_of(json_.get_ref<const std::string&>());
  }

  void read(bool& value) const {
    expect(json_.is_boolean(), "true or false");
    value = json_.get<bool>();
  }

  template <std::unsigned_integral T>
  void read(T& value) const {
    const std::uint64_t most =
        std::min<std::uint64_t>(max_whole_number, std::numeric_limits<T>::max());
    if (!json_.is_number_unsigned() || json_.get<std::uint64_t>() > most) {
      expect(false, fmt::format("a whole number from 0 to {}", most));
    }
    value = json_.get<T>();
  }

  template <class Tag>
  void read(Id<Tag>& id) const {
    std::uint32_t position = 0;
    read(position);
    id = position;
  }

  template <class Enum, std::size_t Count>
  void read(Named<Enum, Count>& named) const {
    std::string name;
    read(name);
    const auto found = std::ranges::find(named.names, name);
    if (found == named.names.end()) {
      expect(false, fmt::format("one of {}", fmt::join(named.names, ", ")));
    }
    named.value = static_cast<Enum>(found - named.names.begin());
  }

  template <class T>
  void read(std::optional<T>& value) {
    if (!json_.is_null()) {
      read(value.emplace());
    }
  }

  template <class First, class Second>
  void read(std::pair<First, Second>& pair) const {
    expect(json_.is_array() && json_.size() == 2, "a pair");
    Reader(json_[0], *this, "0").read(pair.first);
    Reader(json_[1], *this, "1").read(pair.second);
  }

  template <class T>
  void read(std::vector<T>& values) const {
    expect(json_.is_array(), "an array");
    for (const Json& element : json_) {
      Reader reader(element, *this, std::to_string(values.size()));
      reader.read(values.emplace_back());
    }
  }

  void read(std::map<std::string, std::string>& texts) const {
    expect(json_.is_object(), "an object");
    for (const auto& entry : json_.items()) {
      Reader(entry.value(), *this, entry.key()).read(texts[bytes_of(entry.key())]);
    }
  }

  template <class T>
  requires requires(T& value, Reader& io) { fields_of(value, io); }
  void read(T& value) {
    expect(json_.is_object(), "an object");
    fields_of(value, *this);
    for (const auto& entry : json_.items()) {
      if (std::ranges::find(known_, entry.key()) == known_.end()) {
        throw Malformed(fmt::format("the field {}/{:.60} is unknown", path(), entry.key()));
      }
    }
  }

  const Json& json_;
  const Reader* outer_ = nullptr;
  std::string key_;
  bool latin_1_ = false;
  std::vector<std::string_view> known_;
};

}  // namespace

Certificate read_certificate(std::string_view text) {
  if (text.size() > max_input_bytes) {
    throw Malformed(fmt::format("it is longer than {} MB", max_input_megabytes));
  }
  // The library would take a zero byte for the end of the text.
  if (text.find('\0') != std::string_view::npos) {
    throw Malformed("it is not JSON: it has a zero byte");
  }
  Screen screen;
  Json::sax_parse(text, &screen);
  const Json document = Json::parse(text);
  Certificate certificate;
  Reader(document).read_document(certificate);
  return certificate;
}

}  // namespace aggcheck::proofs
