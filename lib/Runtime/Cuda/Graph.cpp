//===- Graph.cpp - Launches as a CUDA graph -------------------------------===//

#include "Runtime/Cuda/Graph.h"

#include <utility>

using namespace tosagpu;
using namespace tosagpu::cuda;

/// Two levels that would need more edges per node than this are joined through
/// an empty node.
static constexpr size_t kMaxEdgesPerNode = 2;

Graph::Graph(const Context &context)
    : context(context), cu(context.cu),
      graph(context.make(cu.destroyGraph, cu.createGraph, 0)) {}

Graph::Node Graph::addKernel(Launch &launch) {
  Node node{.code = &launch.kernel.ptx};
  launch.describe([&](const KernelNodeParameters *parameters) {
    context.call(cu.addKernelNode, &node.handle, graph.get(), nullptr, 0,
                 parameters);
    if (NodeAttributeValue yes{1}; node.code->resident)
      context.call(cu.setNodeAttribute, node.handle, NodeAttribute::Cooperative,
                   &yes);
  });
  kernels.push_back(node.handle);
  return node;
}

/// Makes `level` depend on the last one. A kernel that starts early still ends
/// after its predecessors, so edges between adjacent levels suffice. A
/// cooperative kernel needs its SMs to itself, so it overlaps with nothing.
void Graph::follow(std::vector<Node> level, bool mayStartEarly) {
  auto overlaps = [](const Node &node) {
    return node.code && !node.code->resident;
  };
  for (const Node &to : level)
    for (const Node &from : lastLevel) {
      bool isEarly = mayStartEarly && overlaps(from) && overlaps(to) &&
                     to.code->startsEarly;
      edges.push_back(
          {from.handle, to.handle, isEarly ? kProgrammaticEdge : EdgeData{}});
    }
  lastLevel = std::move(level);
}

void Graph::addLevel(std::span<Launch> launches, bool mayStartEarly) {
  if (lastLevel.size() * launches.size() >
      kMaxEdgesPerNode * (lastLevel.size() + launches.size())) {
    Node join;
    context.call(cu.addEmptyNode, &join.handle, graph.get(), nullptr, 0);
    follow({join}, /*mayStartEarly=*/false);
  }
  std::vector<Node> level;
  for (Launch &launch : launches)
    level.push_back(addKernel(launch));
  follow(std::move(level), mayStartEarly);
}

void Graph::add(std::span<Launch> launches, bool fullBarriers) {
  for (size_t begin = 0, end = 1; begin < launches.size(); begin = end++) {
    while (!fullBarriers && end < launches.size() &&
           !launches[end].dispatch.barrierBefore)
      ++end;
    addLevel(launches.subspan(begin, end - begin),
             /*mayStartEarly=*/begin > 0 && !fullBarriers);
  }
}

void Graph::mark(CuEvent event) {
  Node node;
  context.call(cu.addEventNode, &node.handle, graph.get(), nullptr, 0, event);
  follow({node}, /*mayStartEarly=*/false);
}

void Graph::instantiate() {
  // Driver 580 gives all the edges of one call the type of the first.
  for (const Edge &edge : std::exchange(edges, {}))
    context.call(cu.addEdges, graph.get(), &edge.from, &edge.to, &edge.data, 1);
  executable =
      context.make(cu.destroyGraphExec, cu.instantiate, graph.get(), 0);
}

void Graph::patch(size_t index, Launch &launch) {
  launch.describe([&](const KernelNodeParameters *parameters) {
    context.call(cu.patchKernelNode, executable.get(), kernels[index],
                 parameters);
  });
}

void Graph::enqueue() const {
  context.enqueue(cu.launchGraph, executable.get());
}
