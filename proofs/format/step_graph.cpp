#include "proofs/format/step_graph.hpp"

#include <fmt/format.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/depth_first_search.hpp>
#include <boost/graph/graphviz.hpp>
#include <sstream>

#include "proofs/format/rejection.hpp"

namespace aggcheck::proofs {
namespace {

/// Vertex i is step i, and the last vertex is the claim.
using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS>;

Graph graph_of(const Certificate& certificate) {
  const std::size_t claim = certificate.steps.size();
  Graph graph(claim + 1);
  for (std::size_t user = 0; user <= claim; ++user) {
    for (const std::size_t used :
         user == claim ? certificate.conclusions : certificate.steps[user].premises) {
      if (used >= claim) {
        throw Rejection(fmt::format("a step numbered below {}", claim),
                        fmt::format("a reference to step {}", used),
                        user == claim ? std::nullopt : std::optional(user));
      }
      boost::add_edge(user, used, graph);
    }
  }
  return graph;
}

/// Lists the vertices as they are finished, and names a step on a cycle.
class Finishing : public boost::default_dfs_visitor {
 public:
  explicit Finishing(std::vector<std::size_t>& order) : order_(&order) {}

  void finish_vertex(std::size_t vertex, const Graph& /*graph*/) { order_->push_back(vertex); }

  static void back_edge(Graph::edge_descriptor edge, const Graph& graph) {
    throw Rejection("premises that do not rest on the step itself",
                    fmt::format("a cycle through step {}", boost::target(edge, graph)),
                    boost::source(edge, graph));
  }

 private:
  std::vector<std::size_t>* order_;
};

/// A left-aligned line of a label. Graphviz reads escapes and entities in one, and Boost's own
/// escaping leaves both alone.
std::string dot_line(std::string_view text) {
  std::string line;
  for (const char c : text) {
    line += c == '"' || c == '\\' ? "\\" : "";
    line += c == '&' ? "&amp;" : std::string(1, c);
  }
  return line + "\\l";
}

}  // namespace

std::vector<std::size_t> steps_in_order(const Certificate& certificate) {
  const Graph graph = graph_of(certificate);
  std::vector<std::size_t> order;
  std::vector<boost::default_color_type> colours(boost::num_vertices(graph));
  boost::depth_first_search(graph, Finishing(order), colours.data());
  std::erase(order, certificate.steps.size());
  for (const std::size_t step : order) {
    if (const std::size_t uses = boost::in_degree(step, graph); uses != 1) {
      throw Rejection("one use of the step", counted(uses, "use"), step);
    }
  }
  return {order.rbegin(), order.rend()};
}

std::string to_dot(const Certificate& certificate, const ProvedStatement& statement) {
  std::string claim = dot_line(statement.headline);
  for (const Qualifier& qualifier : statement.qualifiers) {
    claim += dot_line(fmt::format("{}: {}", qualifier.label, qualifier.text));
  }
  const auto label = [&](std::ostream& out, std::size_t vertex) {
    if (vertex == certificate.steps.size()) {
      out << fmt::format(R"([shape=box, label="{}"])", claim);
    } else {
      out << fmt::format(R"([label="{}: {}"])", vertex, name_of(certificate.steps[vertex].rule));
    }
  };
  std::ostringstream out;
  boost::write_graphviz(out, graph_of(certificate), label);
  return out.str();
}

}  // namespace aggcheck::proofs
