// Opens the HTML page in Chromium, and asks the browser what it laid out.
#include <doctest/doctest.h>
#include <unistd.h>

#include "support/program.hpp"

namespace {

using support::contains;

/// The page runs no script, so this one frames it and writes down what it finds there.
constexpr const char* inspector = R"html(<!DOCTYPE html>
<pre id="report"></pre>
<script>
function inspect(page) {
  const all = (selector) => [...page.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const tile = (map, counts) => [...all('svg')[map].querySelectorAll('rect > title')]
      .find((title) => title.textContent.startsWith(counts + ':'));
  const is_on = (ring, title) =>
      Math.hypot(box(ring).x - box(title.parentNode).x, box(ring).y - box(title.parentNode).y) < 5;
  const rings = [...all('svg')[1].querySelectorAll('.counterexample')];
  document.getElementById('report').textContent = JSON.stringify({
    lead: page.querySelector('.lead').textContent,
    maps: all('svg').filter((svg) => box(svg).width > 200).length,
    probability: tile(0, 'n0 = 4, n1 = 2').textContent,
    side_effect: tile(1, 'n0 = 0, n1 = 1').textContent,
    thresholds: all('.threshold').length,
    marked: ['n0 = 1, n1 = 0', 'n0 = 0, n1 = 1'].every(
        (counts) => rings.some((ring) => is_on(ring, tile(1, counts)))),
    powers: all('msup').length,
    raised: all('msup').every((power) => box(power.children[1]).bottom < box(power).bottom),
    foreign: all('script, img, link, iframe, [src], [href], u').length,
    has_name: page.body.textContent.includes('<u>&amp;'),
    overflows: page.documentElement.scrollWidth > page.documentElement.clientWidth,
  });
}
</script>
<iframe src="page.html" width="900" onload="inspect(this.contentDocument)"></iframe>
)html";

nlohmann::json seen_in_browser(const support::Scratch& scratch) {
  // As root, Chromium starts only without its sandbox.
  const std::string command = std::string(geteuid() == 0 ? "chromium --no-sandbox" : "chromium") +
                              " --headless --disable-gpu --disable-background-networking "
                              "--disable-component-update --host-resolver-rules='MAP * ~NOTFOUND' "
                              "--allow-file-access-from-files --user-data-dir='" +
                              scratch.path("profile") + "' --dump-dom 'file://" +
                              scratch.file("inspector.html", inspector) + "' > '" +
                              scratch.path("dom") + "' 2> /dev/null";
  REQUIRE_MESSAGE(std::system(command.c_str()) == 0, "this test needs the package chromium");
  std::ostringstream stream;
  stream << std::ifstream(scratch.path("dom")).rdbuf();
  const std::string dom = stream.str();
  const std::size_t start = dom.find('{');
  return nlohmann::json::parse(dom.substr(start, dom.find("</pre>") - start));
}

}  // namespace

TEST_CASE("the page shows the verdict, real notation and both heat maps") {
  const support::Scratch scratch;
  const std::string model =
      scratch.file("<u>&amp;.mln", "A(person)\nB\nlog(2) B ^ A(x)\nB => EXIST x A(x).\n");
  REQUIRE(support::run({"explain", model, "--output", scratch.path("page.html")}).status == 0);
  const nlohmann::json seen = seen_in_browser(scratch);
  CHECK(contains(seen["lead"], "Side effect"));
  CHECK(seen["maps"] == 2);
  CHECK(seen["probability"] == "n0 = 4, n1 = 2: 0.8");
  CHECK(seen["side_effect"] == "n0 = 0, n1 = 1: 1.09861");
  CHECK(seen["thresholds"] == 2);
  CHECK(seen["marked"] == true);
  CHECK(seen["powers"] > 0);
  CHECK(seen["raised"] == true);
  CHECK(seen["foreign"] == 0);
  CHECK(seen["has_name"] == true);
  CHECK(seen["overflows"] == false);
}

TEST_CASE("a constant's name never becomes markup") {
  const std::string page =
      support::run_on("explain", "A(person)\nB\n1 B ^ A(\"<script>(,)\")\n", {"--format", "html"})
          .out;
  CHECK(contains(page, "<mi>&lt;script&gt;&#40;&#44;&#41;</mi>"));
  CHECK_FALSE(contains(page, "<script"));
}
