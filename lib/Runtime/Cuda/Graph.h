//===- Graph.h - Launches as a CUDA graph -----------------------*- C++ -*-===//

#ifndef TOSAGPU_RUNTIME_CUDA_GRAPH_H
#define TOSAGPU_RUNTIME_CUDA_GRAPH_H

#include "Runtime/Cuda/Launches.h"

namespace tosagpu::cuda {

/// Builds a graph in levels. The nodes of a level are independent, and follow
/// all those of the level before.
class GraphBuilder {
public:
  using Steps = llvm::function_ref<llvm::Error(GraphBuilder &)>;
  static llvm::Expected<Handle<CuGraphExec>> build(const Context &context,
                                                   Steps steps);

  /// Adds launches that start when all earlier nodes have ended. With
  /// `fullBarriers`, so does each of them.
  llvm::Error add(llvm::ArrayRef<Launch> launches, bool fullBarriers);
  /// Records `event` between all earlier nodes and all later ones.
  llvm::Error mark(CuEvent event);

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

  explicit GraphBuilder(const Context &context) : context(context) {}

  llvm::Expected<Node> addKernel(const Launch &launch);
  llvm::Error addLevel(llvm::ArrayRef<Launch> launches, bool mayStartEarly);
  void follow(std::vector<Node> level, bool mayStartEarly);

  const Context &context;
  Handle<CuGraph> graph;
  std::vector<Node> lastLevel;
  std::vector<Edge> edges;
};

} // namespace tosagpu::cuda

#endif // TOSAGPU_RUNTIME_CUDA_GRAPH_H
