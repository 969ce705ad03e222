// RUN: tosagpu-opt %s --tosagpu-import --tosagpu-simplify | FileCheck %s --check-prefix=FORMED
// RUN: tosagpu-opt %s --tosagpu-import --tosagpu-simplify=target=sm_90a | tosagpu-opt --tosagpu-select=target=sm_90a \
// RUN:   | FileCheck %s --implicit-check-not=tosagpu.dispatch

!heads = tensor<32x4096x128xf16>
!scores = tensor<32x4096x4096xf32>
!row = tensor<32x4096x1xf32>
!zero = tensor<1xf16>

// The scores would take 2 GiB. Four heads share each matrix of keys and values.
// FORMED-LABEL: @grouped
// FORMED-NOT: tosa.tile
// FORMED: tosagpu.attention
// FORMED: tosa.select
// FORMED-NOT: tosa.exp

// CHECK-LABEL: @grouped
// CHECK: tosagpu.dispatch #tosagpu.mask_summary<
// CHECK: tosagpu.dispatch #tosagpu.attention_warpgroup<type = f16, output = f32, {{.*}} head_rank = 2
func.func @grouped(%q: !heads, %kv: tensor<8x1x4096x128xf16>, %visible: tensor<1x4096x4096xi1>) -> tensor<32x4096x128xf32> {
  %zero = arith.constant dense<0.0> : !zero
  %shift = arith.constant dense<0> : tensor<1xi8>
  %hidden = arith.constant dense<0xFF800000> : tensor<1x1x1xf32>
  %times = tosa.const_shape {values = dense<[1, 4, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %shape = tosa.const_shape {values = dense<[32, 4096, 128]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %repeated = tosa.tile %kv, %times : (tensor<8x1x4096x128xf16>, !tosa.shape<4>) -> tensor<8x4x4096x128xf16>
  %v = tosa.reshape %repeated, %shape : (tensor<8x4x4096x128xf16>, !tosa.shape<3>) -> !heads
  %k = tosa.transpose %v {perms = array<i32: 0, 2, 1>} : (!heads) -> tensor<32x128x4096xf16>
  %0 = tosa.matmul %q, %k, %zero, %zero : (!heads, tensor<32x128x4096xf16>, !zero, !zero) -> !scores
  %1 = tosa.select %visible, %0, %hidden : (tensor<1x4096x4096xi1>, !scores, tensor<1x1x1xf32>) -> !scores
  %2 = tosa.reduce_max %1 {axis = 2 : i32} : (!scores) -> !row
  %3 = tosa.sub %1, %2 : (!scores, !row) -> !scores
  %4 = tosa.exp %3 : (!scores) -> !scores
  %5 = tosa.reduce_sum %4 {axis = 2 : i32} : (!scores) -> !row
  %6 = tosa.reciprocal %5 : (!row) -> !row
  %7 = tosa.mul %4, %6, %shift : (!scores, !row, tensor<1xi8>) -> !scores
  %8 = tosa.cast %7 : (!scores) -> tensor<32x4096x4096xf16>
  %9 = tosa.matmul %8, %v, %zero, %zero : (tensor<32x4096x4096xf16>, !heads, !zero, !zero) -> tensor<32x4096x128xf32>
  return %9 : tensor<32x4096x128xf32>
}
