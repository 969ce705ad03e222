// RUN: tosagpu-opt %s --split-input-file --tosagpu-select=target=%S/../Inputs/known-fragments.json | FileCheck %s

!x = tensor<1x64x1024xf16>
!w = tensor<1x1024x1024xf16>
!z = tensor<1xf16>

// Weights that follow from constants are packed on loading, for few rows too.
// CHECK-LABEL: @cast_weights
// CHECK: tosagpu.setup
// CHECK: pack_fragments
// CHECK: }
// CHECK: rhs_fragments
func.func @cast_weights(%x: !x) -> !x {
  %z = "tosa.const"() <{values = dense<0.0> : !z}> : () -> !z
  %wide = "tosa.const"() <{values = dense<0.5> : tensor<1x1024x1024xf32>}> : () -> tensor<1x1024x1024xf32>
  %w = tosa.cast %wide : (tensor<1x1024x1024xf32>) -> !w
  %y = tosa.matmul %x, %w, %z, %z : (!x, !w, !z, !z) -> !x
  return %y : !x
}

// -----

!x = tensor<1x64x1024xf16>
!w = tensor<1x1024x1024xf16>
!z = tensor<1xf16>

// In a branch they would be packed in each run.
// CHECK-LABEL: @in_a_branch
// CHECK-NOT: pack_fragments
func.func @in_a_branch(%x: !x, %taken: tensor<i1>) -> !x {
  %y = tosa.cond_if %taken : tensor<i1> -> !x {
    %z = "tosa.const"() <{values = dense<0.0> : !z}> : () -> !z
    %w = "tosa.const"() <{values = dense<0.5> : !w}> : () -> !w
    %product = tosa.matmul %x, %w, %z, %z : (!x, !w, !z, !z) -> !x
    tosa.yield %product : !x
  } else {
    tosa.yield %x : !x
  }
  return %y : !x
}
