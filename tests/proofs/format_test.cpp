#include "formulas/syntax/input_limits.hpp"
#include "proofs/format/step_graph.hpp"
#include "proving.hpp"

using namespace proving;

namespace {

/// A real certificate, with the first occurrence of some text replaced.
std::string edited(const std::string& from, const std::string& to) {
  std::string text = text_for(addition("B <=> EXIST x A(x)."));
  const std::size_t place = text.find(from);
  REQUIRE(place != std::string::npos);
  return text.replace(place, from.size(), to);
}

void check_refusal(const std::string& text, const std::string& reason) {
  check_judgement(text, "malformed: " + reason);
}

}  // namespace

TEST_CASE("reading and writing a certificate gives the same text") {
  const std::string text = text_for(addition("#child H\n1 T(s,c) => H(c)", "T(s,c) v S(s)."));
  CHECK(proofs::write_certificate(proofs::read_certificate(text)) == text);
}

TEST_CASE("a certificate as editors save it is still valid") {
  check_judgement("\xef\xbb\xbf" + edited("\"claim\"", "\r\n\t\"claim\""), "valid");
}

TEST_CASE("text that is not a certificate is refused") {
  check_refusal("", "it is not JSON");
  check_refusal("B <=> EXIST x A(x).", "it is not JSON");
  check_refusal(edited("]}\n", ""), "it is not JSON");
  check_refusal(edited("\n", "{}"), "it is not JSON");
  check_refusal(edited("\n", std::string("\0{}", 3)), "it is not JSON");
  check_refusal(edited("model.mln", "\xe9"), "it is not JSON");
  check_refusal(edited("\"version\":1", "\"version\":1e999"), "it is not JSON");
  check_refusal("[]", "at the top: expected an object, found an array");
  check_refusal("{}", "at /format: expected \"aggcheck-certificate\", found null");
}

TEST_CASE("nothing in a certificate goes unread") {
  check_refusal(edited("\"version\":1", "\"version\":2"), "at /version: expected 1, found 2");
  check_refusal(edited("\"verdict\"", "\"smallest_size\":1,\"verdict\""),
                "the field /claim/smallest_size is unknown");
  check_refusal(edited("\"rule\"", "\"worlds\":[],\"rule\""),
                "the field /steps/0/worlds is unknown");
  check_refusal(edited("\"verdict\"", "\"verdict\":\"not-dependent\",\"verdict\""),
                "the key \"verdict\" occurs twice");
  check_refusal(edited("\"source\"", "\"text\""), "the field /source is missing");
  check_refusal(edited("\"cells\"", "\"trust\""), "at /steps/0/rule: expected one of cells, parts");
  check_refusal(edited("\"dependence\"", "\"model\""), "at /question: expected one of");
  check_refusal(edited("\"name\":\"", "\"encoding\":\"latin-1\",\"name\":\"\xe2\x82\xac"),
                "at /name: expected Latin-1 characters");
}

TEST_CASE("whole numbers are never rounded or wrapped") {
  for (const std::string number :
       {"1.0", "-1", "\"1\"", "18446744073709551617", "9007199254740992"}) {
    check_refusal(edited("\"saturation\":1", "\"saturation\":" + number),
                  "at /claim/saturation: expected a whole number");
  }
  check_refusal(edited("\"axis\":2", "\"axis\":4294967298"), "at /steps/0/cells/2/axis: expected");
}

TEST_CASE("deep and oversized input is refused") {
  check_refusal(std::string(1'000'000, '['), "it is nested more than 16 deep");
  check_refusal(std::string(max_input_bytes + 1, ' '), "it is longer than 64 MB");
}

TEST_CASE("a long chain of steps is checked without recursion") {
  Certificate certificate = certificate_for(addition("#child B\nB <=> C."));
  const proofs::Step last = certificate.steps.back();
  certificate.steps.clear();
  for (std::size_t next = 1; next <= 20'000; ++next) {
    certificate.steps.push_back({.rule = Rule::parts, .premises = {next}, .parts = {{{0}, {0}}}});
  }
  certificate.steps.push_back(last);
  CHECK(judgement(certificate) == "valid");
}

TEST_CASE("the steps are drawn as a graph") {
  const proofs::ProvedStatement statement{"not-dependent", {{"question", R"(a"\N&lt;)"}}};
  CHECK(proofs::to_dot(certificate_for(addition("1 B ^ A(x)")), statement) == R"(digraph G {
0[label="0: witness"];
1[label="1: interior"];
2[shape=box, label="not-dependent\lquestion: a\"\\N&amp;lt;\l"];
2->0 ;
2->1 ;
}
)");
}
