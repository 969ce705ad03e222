// RUN: tosagpu-opt %s --tosagpu-import -split-input-file -verify-diagnostics | FileCheck %s

!w = tensor<1x4096x300000xf16>
!x = tensor<1x2x4096xf16>
!y = tensor<1x2x300000xf16>
!z = tensor<1xf16>

// Rows of this weight run along k, so the pieces' results add up, in f32.
// CHECK-LABEL: @along_k
// CHECK-SAME: %arg1: tensor<1x1280x300000xf16>, %arg2: tensor<1x1280x300000xf16> {tosagpu.continues = 1 : i64}
// CHECK-SAME: %arg4: tensor<1x256x300000xf16> {tosagpu.continues = 1 : i64})
// CHECK-COUNT-4: tosa.matmul {{.*}} -> tensor<1x2x300000xf32>
// CHECK: tosa.add
// CHECK-NEXT: tosa.cast
func.func @along_k(%x: !x, %w: !w) -> !y {
  %z = arith.constant dense<0.0> : !z
  %y = tosa.matmul %x, %w, %z, %z : (!x, !w, !z, !z) -> !y
  return %y : !y
}

// -----

!q = tensor<1x250000x4096xi8>
!w = tensor<1x250000x4096xf32>
!s = tensor<1x250000x1xf32>

// The stored table is small enough, but not once it is widened and scaled.
// CHECK-LABEL: @dequantised
// CHECK: tosa.slice %arg0, {{.*}} -> tensor<1x49152x4096xi8>
// CHECK: tosa.slice %arg1, {{.*}} -> tensor<1x49152x1xf32>
// CHECK-COUNT-6: tosa.gather
// CHECK-NOT: tosa.gather
func.func @dequantised(%q: !q, %s: !s, %ids: tensor<1x3xi64>) -> tensor<1x3x4096xf32> {
  %shift = arith.constant dense<0> : tensor<1xi8>
  %wide = tosa.cast %q : (!q) -> !w
  %w = tosa.mul %wide, %s, %shift : (!w, !s, tensor<1xi8>) -> !w
  %y = tosa.gather %w, %ids : (!w, tensor<1x3xi64>) -> tensor<1x3x4096xf32>
  return %y : tensor<1x3x4096xf32>
}

// -----

!q = tensor<1x250000x4096xi8>
!w = tensor<1x250000x4096xf32>
!s = tensor<1x250000x1xf32>
!x = tensor<1x1x4096xf32>
!y = tensor<1x1x250000xf32>

// The pieces are whole rows of the stored weights, which a GEMV reads in place.
// CHECK-LABEL: @dequantised_head
// CHECK: tosa.slice %arg0, {{.*}} -> tensor<1x49152x4096xi8>
func.func @dequantised_head(%q: !q, %s: !s, %x: !x) -> !y {
  %shift = arith.constant dense<0> : tensor<1xi8>
  %z = arith.constant dense<0.0> : tensor<1xf32>
  %wide = tosa.cast %q : (!q) -> !w
  %w = tosa.mul %wide, %s, %shift : (!w, !s, tensor<1xi8>) -> !w
  %t = tosa.transpose %w {perms = array<i32: 0, 2, 1>} : (!w) -> tensor<1x4096x250000xf32>
  %y = tosa.matmul %x, %t, %z, %z : (!x, tensor<1x4096x250000xf32>, tensor<1xf32>, tensor<1xf32>) -> !y
  return %y : !y
}

// -----

!w = tensor<5x8192x16384xf32>
!x = tensor<5x1x8192xf32>
!y = tensor<5x1x16384xf32>
!z = tensor<1xf32>

// CHECK-LABEL: @experts
// CHECK-COUNT-5: tosa.matmul {{.*}} -> tensor<1x1x16384xf32>
// CHECK-NEXT: tosa.concat {{.*}} {axis = 0 : i32}
func.func @experts(%x: !x) -> !y {
  %w = arith.constant dense<1.0> : !w
  %z = arith.constant dense<0.0> : !z
  %y = tosa.matmul %x, %w, %z, %z : (!x, !w, !z, !z) -> !y
  return %y : !y
}

// -----

!w = tensor<1x300000x4096xf16>

func.func @also_read_whole(%ids: tensor<1x3xi32>) -> (tensor<1x3x4096xf16>, tensor<1x300000x1xf16>) {
  // expected-error @+1 {{must be smaller than 2 GiB, unless it is a weight that only GATHER or MATMUL reads}}
  %w = "tosa.const"() {values = dense<1.0> : !w} : () -> !w
  %y = tosa.gather %w, %ids : (!w, tensor<1x3xi32>) -> tensor<1x3x4096xf16>
  %s = tosa.reduce_sum %w {axis = 2 : i32} : (!w) -> tensor<1x300000x1xf16>
  return %y, %s : tensor<1x3x4096xf16>, tensor<1x300000x1xf16>
}

// -----

!w = tensor<1x300000x4096xf16>

func.func @without_data(%ids: tensor<1x3xi32>) -> tensor<1x3x4096xf16> {
  // expected-error @+1 {{needs its data, so use tosa-compile with --weights}}
  %w = "tosa.const"() {values = dense_resource<table> : !w} : () -> !w
  %y = tosa.gather %w, %ids : (!w, tensor<1x3xi32>) -> tensor<1x3x4096xf16>
  return %y : tensor<1x3x4096xf16>
}

// -----

!w = tensor<1x300000x4096xf16>

// CHECK-LABEL: @no_indices
// CHECK-NOT: tosa.gather
// CHECK: arith.constant dense<> : tensor<1x0x4096xf16>
func.func @no_indices(%w: !w, %none: tensor<1x0xi32>) -> tensor<1x?x4096xf16> {
  %ids = tensor.cast %none : tensor<1x0xi32> to tensor<1x?xi32>
  %y = tosa.gather %w, %ids : (!w, tensor<1x?xi32>) -> tensor<1x?x4096xf16>
  return %y : tensor<1x?x4096xf16>
}
