//===- WarpSpecializedLoop.h - The warp-specialised loop of a product -*- C++ -*-===//

#ifndef TOSAGPU_KERNELS_MATMUL_WARPSPECIALIZEDLOOP_H
#define TOSAGPU_KERNELS_MATMUL_WARPSPECIALIZEDLOOP_H

#include "Kernels/Matmul/WarpgroupEpilogue.h"

namespace tosagpu {

/// The whole kernel of a Pipeline, except for where its lhs lies.
///
/// A workgroup's steps are numbered through all its tiles, and step i uses
/// stage i % stages. Each stage has a signal for when it is full, and one for
/// when it is empty again.
class Ring {
public:
  /// The first element of a tile of the lhs. `depth` counts within the tap.
  struct Request {
    ir::Value batch, row, tap, depth, term;
  };
  /// Gives a BoxMap's coordinates.
  using Locator = llvm::function_ref<ir::Values(const Request &)>;

  Ring(ir::Builder &k, const Pipeline &pipeline,
       const Pipeline::Constants<ir::Value> &c);
  void run(const ir::BoxMap &lhs, Locator locate, const Output &out) const;

private:
  /// A workgroup does one job in each round.
  Job jobOf(ir::Value round) const;
  void repeat(ir::Value trips, llvm::function_ref<void(ir::Value)> body) const;
  /// Which terms of the lhs and of the rhs a step of the whole k multiplies.
  std::pair<ir::Value, ir::Value> termsOf(ir::Value step) const;

  void produce(const ir::BoxMap &lhs, Locator locate) const;
  void loadRhs(const Job &job, const Request &request, ir::Value term,
               ir::Value stage) const;
  void consume(const SumWriter &writer) const;
  ir::Values multiply(const Job &job, ir::Value round, ir::Value team) const;
  void startStep(llvm::ArrayRef<ir::GroupSums> blocks,
                 ir::Value position) const;
  void release(ir::Value position) const;

  ir::Value lhsLine(ir::Value stage) const;
  ir::Value rhsLine(ir::Value stage) const;
  /// Of the rhs's tile, where its rows run across.
  uint32_t blockLines() const;

  ir::Builder &k;
  const Pipeline &pipeline;
  const PipelineTiling &tiling;
  const Pipeline::Constants<ir::Value> &c;
  /// The rows that one workgroup loads of a tile of the rhs.
  uint32_t rhsRows;
  Matrices rhs;
  ir::Shared memory;
  ir::Signals full, empty, turn;
  ir::Value stepsPerTap, allSteps, steps;
  /// In tiles of a whole cluster.
  ir::Value down, across;
  ir::Value cluster, rank, rounds, lane;
};

} // namespace tosagpu

#endif // TOSAGPU_KERNELS_MATMUL_WARPSPECIALIZEDLOOP_H
