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

// -----

!w = tensor<64x7x7x3xf16>
!z = tensor<1xf16>

// A first layer reads its image channels first, and a ReLU has one bound.
// CHECK-LABEL: @stem
// CHECK: pack_fragments
// CHECK: }
// CHECK-NOT: tosagpu.dispatch
// CHECK: tosagpu.dispatch #tosagpu.stem<{{.*}}taps = 49, workers_m = 2, workers_n = 2,
// CHECK-SAME: maximum f16
// CHECK-SAME: ins(%arg0,
// CHECK-NOT: tosagpu.dispatch
func.func @stem(%x: tensor<8x3x225x225xf16>, %bias: tensor<64xf16>) -> tensor<8x113x113x64xf16> {
  %z = "tosa.const"() <{values = dense<0.0> : !z}> : () -> !z
  %w = "tosa.const"() <{values = dense<0.5> : !w}> : () -> !w
  %image = tosa.transpose %x {perms = array<i32: 0, 2, 3, 1>} : (tensor<8x3x225x225xf16>) -> tensor<8x225x225x3xf16>
  %sums = tosa.conv2d %image, %w, %bias, %z, %z {acc_type = f32, pad = array<i64: 3, 3, 3, 3>, stride = array<i64: 2, 2>, dilation = array<i64: 1, 1>} : (tensor<8x225x225x3xf16>, !w, tensor<64xf16>, !z, !z) -> tensor<8x113x113x64xf16>
  %y = tosa.clamp %sums {min_val = 0.0 : f16, max_val = 0x7C00 : f16} : (tensor<8x113x113x64xf16>) -> tensor<8x113x113x64xf16>
  return %y : tensor<8x113x113x64xf16>
}
