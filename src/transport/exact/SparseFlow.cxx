#include "transport/exact/SparseFlow.h"

#include "base/Error.h"

#define LEMON_ONLY_TEMPLATES
#include <lemon/network_simplex.h>
#include <lemon/smart_graph.h>

namespace itk::lot
{
namespace
{
using Graph = lemon::SmartDigraph;
using Simplex = lemon::NetworkSimplex<Graph, Units, Units>;
constexpr Units Unlimited = std::numeric_limits<Units>::max();

/** Lets LEMON read a vector by the number of a node or an arc. */
struct ById
{
  std::vector<Units> values;

  template <typename TKey>
  Units
  operator[](TKey key) const
  {
    return values[Graph::id(key)];
  }
};

struct Network
{
  Graph graph;
  ById  supplies;
  ById  costs;
  ById  capacities;

  void
  AddNode(Units supply)
  {
    graph.addNode();
    supplies.values.push_back(supply);
  }

  void
  AddArc(int from, int to, Units cost, Units capacity = Unlimited)
  {
    graph.addArc(Graph::nodeFromId(from), Graph::nodeFromId(to));
    costs.values.push_back(cost);
    capacities.values.push_back(capacity);
  }
};
} // namespace

bool
SparseFlow::Improve(Units toll)
{
  const auto sources = static_cast<int>(unsent[0].size());
  const int  hub = sources + static_cast<int>(unsent[1].size());
  Network    network;
  for (const Units mass : unsent[0])
  {
    network.AddNode(mass);
  }
  for (const Units mass : unsent[1])
  {
    network.AddNode(-mass);
  }
  network.AddNode(0);
  for (const Arc & arc : arcs)
  {
    network.AddArc(arc.ends[0], sources + arc.ends[1], ReducedCost(arc));
    if (arc.flow > 0)
    {
      network.AddArc(sources + arc.ends[1], arc.ends[0], 0, arc.flow);
    }
  }
  const int firstHubArc = network.graph.arcNum();
  for (int node = 0; node < hub; ++node)
  {
    network.AddArc(node < sources ? node : hub, node < sources ? hub : node, toll);
  }

  Simplex simplex(network.graph);
  if (simplex.supplyMap(network.supplies).costMap(network.costs).upperMap(network.capacities).run() != Simplex::OPTIMAL)
  {
    Fail("the network simplex found no optimum");
  }

  int id = 0;
  for (Arc & arc : arcs)
  {
    const bool hasReverse = arc.flow > 0;
    arc.flow += simplex.flow(Graph::arcFromId(id++));
    arc.flow -= hasReverse ? simplex.flow(Graph::arcFromId(id++)) : 0;
  }
  bool isComplete = true;
  for (int node = 0; node < hub; ++node)
  {
    const int   side = node < sources ? 0 : 1;
    const Units change = simplex.potential(Graph::nodeFromId(node)) - simplex.potential(Graph::nodeFromId(0));
    potentials[side][node - side * sources] += side == 0 ? -change : change;
    const Units left = unsent[side][node - side * sources] = simplex.flow(Graph::arcFromId(firstHubArc + node));
    isComplete = isComplete && left == 0;
  }
  return isComplete;
}
} // namespace itk::lot
