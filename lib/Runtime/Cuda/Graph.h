//===- Graph.h - Launches as a CUDA graph -----------------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_CUDA_GRAPH_H
#define TOSAGPU_RUNTIME_CUDA_GRAPH_H

#include "Runtime/Cuda/Launches.h"

namespace tosagpu::cuda {

/// A graph that is built in levels. The nodes of a level are independent, and
/// follow all those of the level before.
class Graph {
public:
  explicit Graph(const Context &context);

  /// Adds launches that start when all earlier nodes have ended. With
  /// `fullBarriers`, so does each of them.
  void add(std::span<Launch> launches, bool fullBarriers);
  /// Records `event` between all earlier nodes and all later ones.
  void mark(CuEvent event);
  /// Ends the building.
  void instantiate();

  /// Gives the kernel that was added as number `index` the arguments of
  /// `launch`. Launches of the graph that are already queued keep theirs.
  void patch(size_t index, Launch &launch);
  void enqueue() const;

private:
  struct Node {
    CuNode handle = nullptr;
    /// Null for what is no kernel.
    const PtxCode *code = nullptr;
  };
  struct Edge {
    CuNode from, to;
    EdgeData data;
  };

  Node addKernel(Launch &launch);
  void addLevel(std::span<Launch> launches, bool mayStartEarly);
  void follow(std::vector<Node> level, bool mayStartEarly);

  const Context &context;
  const Driver &cu;
  /// Patching names its nodes, so it stays.
  Handle<CuGraph> graph;
  Handle<CuGraphExec> executable;
  std::vector<CuNode> kernels;
  std::vector<Node> lastLevel;
  std::vector<Edge> edges;
};

} // namespace tosagpu::cuda

#endif // TOSAGPU_RUNTIME_CUDA_GRAPH_H
