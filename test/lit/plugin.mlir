// The stock mlir-opt lowers a module, and tosa-run executes the result as it is.
// It lacks the runtime that an instrumented plugin needs.
// UNSUPPORTED: sanitizers

// RUN: mlir-opt %s --load-dialect-plugin=%plugin --load-pass-plugin=%plugin \
// RUN:   --pass-pipeline='builtin.module(tosa-to-kernels)' -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: tosa-run %t.mlir --validate --input='2x2xf32=1 2 3 4' --expected_output='2x1xf32=5 25'

// The built-in passes agree, and a lowered module passes through them unchanged.
// RUN: tosagpu-opt %s --tosa-to-kernels | diff - %t.mlir
// RUN: tosagpu-opt %t.mlir --tosa-to-kernels | diff - %t.mlir

// So do its other spellings, and the output of each earlier stage.
// RUN: tosagpu-opt %t.mlir --emit-bytecode | tosagpu-opt | diff - %t.mlir
// RUN: tosagpu-opt %t.mlir --mlir-print-op-generic | tosagpu-opt | diff - %t.mlir
// RUN: tosagpu-opt %s --tosagpu-import | tosagpu-opt --tosagpu-simplify | tosagpu-opt --tosagpu-select \
// RUN:   | tosagpu-opt --tosagpu-plan | tosagpu-opt --tosagpu-assemble | diff - %t.mlir

// RUN: not tosagpu-opt %s --tosa-to-kernels=target=%t.missing 2>&1 | FileCheck %s --check-prefix=TARGET
// TARGET: error: {{.*}}.missing

// CHECK:      tosagpu.program @main(%[[X:.*]]: memref<2x2xf32>) -> memref<2x1xf32>
// CHECK:        tosagpu.dispatch @row ins(%[[X]] :
// CHECK:      tosagpu.kernel @row #tosagpu.row<compute = "load f32; mul f32 %0 %0; reduce_sum f32 %1",
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x1xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %squares = tosa.mul %x, %x, %shift : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<1xi8>) -> tensor<2x2xf32>
  %sums = tosa.reduce_sum %squares {axis = 1 : i32} : (tensor<2x2xf32>) -> tensor<2x1xf32>
  return %sums : tensor<2x1xf32>
}
