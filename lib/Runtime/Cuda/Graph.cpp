//===- Graph.cpp - Launches as a CUDA graph -------------------------------===//

#include "Runtime/Cuda/Graph.h"

#include "Support/Failure.h"

using namespace tosagpu;
using namespace tosagpu::cuda;
using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;

/// Two levels that would need more edges per node than this are joined through
/// an empty node.
static constexpr size_t kMaxEdgesPerNode = 2;

Expected<Handle<CuGraphExec>> GraphBuilder::build(const Context &context,
                                                  Steps steps) {
  const Driver &cu = context.cu;
  GraphBuilder builder(context);
  if (Error error =
          context.make(builder.graph, cu.destroyGraph, cu.createGraph, 0))
    return error;
  if (Error error = steps(builder))
    return error;
  // Driver 580 gives all the edges of one call the type of the first.
  for (const Edge &edge : builder.edges)
    if (Error error = context.call(cu.addEdges, builder.graph.get(), &edge.from,
                                   &edge.to, &edge.data, 1))
      return error;
  Handle<CuGraphExec> executable;
  if (Error error = context.make(executable, cu.destroyGraphExec,
                                 cu.instantiate, builder.graph.get(), 0))
    return error;
  return executable;
}

Expected<GraphBuilder::Node> GraphBuilder::addKernel(const Launch &launch) {
  // The driver only reads the arguments, so casting away const is safe.
  std::vector<void *> arguments;
  arguments.reserve(launch.buffers.size() + launch.maps.size());
  for (const Address &buffer : launch.buffers)
    arguments.push_back(static_cast<void *>(const_cast<Address *>(&buffer)));
  for (const EncodedTensorMap &map : launch.maps)
    arguments.push_back(const_cast<EncodedTensorMap *>(&map));

  const Requirements &needs = launch.kernel->requirements;
  auto [x, y, z] = launch.dispatch->grid;
  KernelNodeParameters parameters{.function = launch.entry,
                                  .grid = {x, y, z},
                                  .block = {needs.localSize, 1, 1},
                                  .sharedBytes = needs.sharedBytes,
                                  .arguments = arguments.data()};
  Node node{.code = &launch.kernel->ptx};
  if (Error error = context.call(context.cu.addKernelNode, &node.handle,
                                 graph.get(), nullptr, 0, &parameters))
    return error;
  if (NodeAttributeValue yes{1}; node.code->resident)
    if (Error error = context.call(context.cu.setNodeAttribute, node.handle,
                                   NodeAttribute::Cooperative, &yes))
      return error;
  return node;
}

/// Makes `level` depend on the last one. A kernel that starts early still ends
/// after its predecessors, so edges between adjacent levels suffice. A
/// cooperative kernel needs its SMs to itself, so it overlaps with nothing.
void GraphBuilder::follow(std::vector<Node> level, bool mayStartEarly) {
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

Error GraphBuilder::addLevel(ArrayRef<Launch> launches, bool mayStartEarly) {
  if (lastLevel.size() * launches.size() >
      kMaxEdgesPerNode * (lastLevel.size() + launches.size())) {
    Node join;
    if (Error error = context.call(context.cu.addEmptyNode, &join.handle,
                                   graph.get(), nullptr, 0))
      return error;
    follow({join}, /*mayStartEarly=*/false);
  }
  std::vector<Node> level;
  for (const Launch &launch : launches)
    if (Error error = addKernel(launch).moveInto(level.emplace_back()))
      return atPlace(launch.dispatch->location + ": " + launch.kernel->key,
                     std::move(error));
  follow(std::move(level), mayStartEarly);
  return Error::success();
}

Error GraphBuilder::add(ArrayRef<Launch> launches, bool fullBarriers) {
  for (size_t begin = 0, end = 1; begin < launches.size(); begin = end++) {
    while (!fullBarriers && end < launches.size() &&
           !launches[end].dispatch->barrierBefore)
      ++end;
    if (Error error = addLevel(launches.slice(begin, end - begin),
                               /*mayStartEarly=*/begin > 0 && !fullBarriers))
      return error;
  }
  return Error::success();
}

Error GraphBuilder::mark(CuEvent event) {
  Node node;
  if (Error error = context.call(context.cu.addEventNode, &node.handle,
                                 graph.get(), nullptr, 0, event))
    return error;
  follow({node}, /*mayStartEarly=*/false);
  return Error::success();
}
