// RUN: tosagpu-opt %s --tosagpu-simplify=target=%gpu --tosagpu-select=target=%gpu \
// RUN:   | FileCheck %s --implicit-check-not=tosagpu.dispatch
// RUN: tosagpu-opt %s --tosa-to-kernels=fuse=false | FileCheck %s --check-prefix=APART

// APART-NOT: {{#tosagpu.attention|prologue = "load f32; exp|store f32}}

!heads = tensor<4x64x32xf16>
!scores = tensor<4x64x64xf16>
!row = tensor<4x64x1xf16>

// The heads are read where they lie, and no scores are stored.
// CHECK-LABEL: @attention
// CHECK-NOT: memref<4x64x64xf16>
// CHECK: tosagpu.dispatch #tosagpu.attention<type = f16, {{.*}} query_rank = 2,
// CHECK-SAME: epilogue = "source f16; store f16 {{.*}} rank 3 %0"
func.func @attention(%x: tensor<64x4x32xf16>) -> tensor<64x4x32xf16> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %q = tosa.transpose %x {perms = array<i32: 1, 0, 2>} : (tensor<64x4x32xf16>) -> !heads
  %k = tosa.transpose %q {perms = array<i32: 0, 2, 1>} : (!heads) -> tensor<4x32x64xf16>
  %0 = tosa.matmul %q, %k, %zero, %zero : (!heads, tensor<4x32x64xf16>, tensor<1xf16>, tensor<1xf16>) -> !scores
  %1 = tosa.reduce_max %0 {axis = 2 : i32} : (!scores) -> !row
  %2 = tosa.sub %0, %1 : (!scores, !row) -> !scores
  %3 = tosa.exp %2 : (!scores) -> !scores
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %sum = tosa.reduce_sum %3 {axis = 2 : i32} : (!scores) -> !row
  %inverse = tosa.reciprocal %sum : (!row) -> !row
  %p = tosa.mul %3, %inverse, %shift : (!scores, !row, tensor<1xi8>) -> !scores
  %4 = tosa.matmul %p, %q, %zero, %zero : (!scores, !heads, tensor<1xf16>, tensor<1xf16>) -> !heads
  %5 = tosa.transpose %4 {perms = array<i32: 1, 0, 2>} : (!heads) -> tensor<64x4x32xf16>
  return %5 : tensor<64x4x32xf16>
}

!t = tensor<4x8xf32>

// Only what no kernel computes is copied.
// CHECK-LABEL: @concat
// CHECK: tosagpu.dispatch {{.*}} "load f32; exp f32 %0; store f32 run 8 rank 2 %1"{{.*}} partial
// CHECK: tosagpu.dispatch #tosagpu.move<{{.*}} partial
func.func @concat(%x: !t) -> tensor<4x16xf32> {
  %0 = tosa.exp %x : (!t) -> !t
  %1 = tosa.concat %x, %0 {axis = 1 : i32} : (!t, !t) -> tensor<4x16xf32>
  return %1 : tensor<4x16xf32>
}

// CHECK-LABEL: @prologue
// CHECK: tosagpu.dispatch #tosagpu.reduce<{{.*}} prologue = "load f32; exp f32 %0"
func.func @prologue(%x: !t) -> tensor<1x8xf32> {
  %0 = tosa.exp %x : (!t) -> !t
  %1 = tosa.reduce_sum %0 {axis = 0 : i32} : (!t) -> tensor<1x8xf32>
  return %1 : tensor<1x8xf32>
}

// Moving the transpose on would turn the rows into columns.
// CHECK-LABEL: @rows_stay_rows
// CHECK: tosagpu.dispatch #tosagpu.row<
func.func @rows_stay_rows(%x: tensor<8x4xf32>) -> !t {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<8x4xf32>) -> !t
  %1 = tosa.reduce_max %0 {axis = 1 : i32} : (!t) -> tensor<4x1xf32>
  %2 = tosa.sub %0, %1 : (!t, tensor<4x1xf32>) -> !t
  return %2 : !t
}

// Constant bytes are transposed once, into the layout that matrix units load.
// CHECK-LABEL: @packed_once
// CHECK: tosagpu.setup {
// CHECK-NEXT: tosagpu.dispatch #tosagpu.move
// CHECK: tosagpu.dispatch #tosagpu.matmul<{{.*}} transposed
func.func @packed_once(%x: tensor<1x64x64xi8>) -> tensor<1x64x64xi32> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %w = "tosa.const"() <{values = dense_resource<weights> : tensor<1x64x64xi8>}> : () -> tensor<1x64x64xi8>
  %0 = tosa.matmul %x, %w, %zero, %zero : (tensor<1x64x64xi8>, tensor<1x64x64xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x64x64xi32>
  return %0 : tensor<1x64x64xi32>
}
