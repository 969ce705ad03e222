// RUN: tosagpu-opt %s --tosagpu-simplify=target=%gpu --tosagpu-select=target=%gpu \
// RUN:   | FileCheck %s --implicit-check-not=tosagpu.dispatch
// RUN: tosagpu-opt %s --tosa-to-kernels=target=%S/../Inputs/short-loops.json | FileCheck %s --check-prefix=CAPPED

// CHECK-LABEL: @held
// CHECK: tosagpu.dispatch #tosagpu.row<compute = "{{[^"]*}}", group_size = 256, line = 4, unroll = 16,
func.func @held(%x: tensor<4x16384xf32>) -> tensor<4x16384xf32> {
  %0 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<4x16384xf32>) -> tensor<4x1xf32>
  %1 = tosa.sub %x, %0 : (tensor<4x16384xf32>, tensor<4x1xf32>) -> tensor<4x16384xf32>
  return %1 : tensor<4x16384xf32>
}

// CHECK-LABEL: @vocabulary
// CHECK: tosagpu.dispatch #tosagpu.row<{{.*}} reread, group_size = 1024,
func.func @vocabulary(%x: tensor<1x50257xf32>) -> tensor<1x50257xf32> {
  %0 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<1x50257xf32>) -> tensor<1x1xf32>
  %1 = tosa.sub %x, %0 : (tensor<1x50257xf32>, tensor<1x1xf32>) -> tensor<1x50257xf32>
  return %1 : tensor<1x50257xf32>
}

// CHECK-LABEL: @channels
// CHECK: tosagpu.dispatch #tosagpu.row<{{.*}} across, group_size = 2, line = 4, unroll = 11,
func.func @channels(%x: tensor<8x21x128x128xf32>) -> tensor<8x21x128x128xf32> {
  %0 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<8x21x128x128xf32>) -> tensor<8x1x128x128xf32>
  %1 = tosa.sub %x, %0 : (tensor<8x21x128x128xf32>, tensor<8x1x128x128xf32>) -> tensor<8x21x128x128xf32>
  return %1 : tensor<8x21x128x128xf32>
}

// CHECK-LABEL: @columns
// CHECK: tosagpu.dispatch #tosagpu.row<{{.*}} across, reread, group_size = 128, line = 4,
func.func @columns(%x: tensor<1x8192x8192xf32>) -> tensor<1x8192x8192xf32> {
  %0 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<1x8192x8192xf32>) -> tensor<1x1x8192xf32>
  %1 = tosa.sub %x, %0 : (tensor<1x8192x8192xf32>, tensor<1x1x8192xf32>) -> tensor<1x8192x8192xf32>
  return %1 : tensor<1x8192x8192xf32>
}

// One workgroup would work while all other compute units wait.
// CHECK-LABEL: @huge
// CHECK-COUNT-2: tosagpu.dispatch #tosagpu.reduce<
// CHECK: tosagpu.dispatch #tosagpu.elementwise<
func.func @huge(%x: tensor<1x65537xf32>) -> tensor<1x65537xf32> {
  %0 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<1x65537xf32>) -> tensor<1x1xf32>
  %1 = tosa.sub %x, %0 : (tensor<1x65537xf32>, tensor<1x1xf32>) -> tensor<1x65537xf32>
  return %1 : tensor<1x65537xf32>
}

// CHECK-LABEL: @many_huge
// CHECK: tosagpu.dispatch #tosagpu.row<{{.*}} reread,
func.func @many_huge(%x: tensor<66x65537xf32>) -> tensor<66x65537xf32> {
  %0 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<66x65537xf32>) -> tensor<66x1xf32>
  %1 = tosa.sub %x, %0 : (tensor<66x65537xf32>, tensor<66x1xf32>) -> tensor<66x65537xf32>
  return %1 : tensor<66x65537xf32>
}

// Its loops stay within a driver's cap.
// CAPPED-LABEL: tosagpu.program @longest
// CAPPED: tosagpu.dispatch @row
// CHECK-LABEL: @longest
// CHECK-COUNT-2: tosagpu.dispatch #tosagpu.reduce<
// CHECK: tosagpu.dispatch #tosagpu.elementwise<
func.func @longest(%x: tensor<1x4194304x8xf32>) -> tensor<1x4194304x8xf32> {
  %0 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<1x4194304x8xf32>) -> tensor<1x1x8xf32>
  %1 = tosa.sub %x, %0 : (tensor<1x4194304x8xf32>, tensor<1x1x8xf32>) -> tensor<1x4194304x8xf32>
  return %1 : tensor<1x4194304x8xf32>
}
