#include "engine/counting/bayes_nets/dag.hpp"

#include <fmt/format.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/depth_first_search.hpp>

namespace aggcheck {
namespace {

/// Edges lead from a child to what it depends on.
using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS>;

Graph graph_of(const Net& net) {
  Graph graph(net.nodes.size());
  for (std::size_t child = 0; child < net.nodes.size(); ++child) {
    for (const NodeAtom& input : net.nodes[child].inputs()) {
      boost::add_edge(child, input.node, graph);
    }
  }
  return graph;
}

/// Lists the nodes that a search finishes, and stops at the first cycle.
struct Walk : boost::default_dfs_visitor {
  Walk(const Net& walked, std::vector<PredicateId>& done) : net(&walked), finished(&done) {}

  void discover_vertex(std::size_t node, const Graph& /*graph*/) { path.push_back(node); }

  void finish_vertex(std::size_t node, const Graph& /*graph*/) {
    path.pop_back();
    finished->push_back(static_cast<PredicateId>(node));
  }

  void back_edge(Graph::edge_descriptor edge, const Graph& graph) const {
    const std::size_t start = boost::target(edge, graph);
    std::vector<std::string> names{net->vocabulary.relations[start].name};
    for (auto node = path.rbegin(); names.size() == 1 || names.back() != names[0]; ++node) {
      names.push_back(net->vocabulary.relations[*node].name);
    }
    throw InputError({net->nodes[start].span,
                      fmt::format("the net has a cycle: {}", fmt::join(names, " -> ")),
                      "no node may be its own ancestor, through parents or guards"});
  }

  const Net* net;
  std::vector<PredicateId>* finished;
  std::vector<std::size_t> path;
};

}  // namespace

void require_acyclic(const Net& net) {
  std::vector<PredicateId> finished;
  std::vector<boost::default_color_type> colours(net.nodes.size());
  boost::depth_first_search(graph_of(net), Walk(net, finished), colours.data());
}

std::vector<PredicateId> ancestry(const Net& net, PredicateId node) {
  std::vector<PredicateId> finished;
  std::vector<boost::default_color_type> colours(net.nodes.size());
  boost::depth_first_visit(graph_of(net), node, Walk(net, finished), colours.data());
  return finished;
}

}  // namespace aggcheck
