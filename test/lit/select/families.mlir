// RUN: tosagpu-opt %s --tosagpu-select | FileCheck %s --check-prefixes=CHECK,BASE
// RUN: tosagpu-opt %s --tosagpu-select=target=%gpu | FileCheck %s --check-prefixes=CHECK,GPU

// CHECK-LABEL: @broadcast
// CHECK: #tosagpu.elementwise<compute = "load f32 splat 8 rank 2; load f32 run 8 rank 2; maximum f32 ignore_nan %0 %1", line = 4,
// CHECK-SAME: constants [24, 8, 0, 1, 0, 8, 1, 0, 0] grid [1, 1, 1]
func.func @broadcast(%a: tensor<3x1xf32>, %b: tensor<1x8xf32>) -> tensor<3x8xf32> {
  %0 = tosa.maximum %a, %b {nan_mode = IGNORE} : (tensor<3x1xf32>, tensor<1x8xf32>) -> tensor<3x8xf32>
  return %0 : tensor<3x8xf32>
}

// Rows of odd length still leave in whole lines.
// CHECK-LABEL: @odd_rows
// CHECK: #tosagpu.elementwise<compute = "load f16; load f16 run 1 rank 2; add f16 %0 %1", line = 8, {{.*}}tail = masked
func.func @odd_rows(%a: tensor<3x7xf16>, %b: tensor<1x7xf16>) -> tensor<3x7xf16> {
  %0 = tosa.add %a, %b : (tensor<3x7xf16>, tensor<1x7xf16>) -> tensor<3x7xf16>
  return %0 : tensor<3x7xf16>
}

// Folding this to zero would lose NaNs and infinities.
// CHECK-LABEL: @times_zero
// CHECK: #tosagpu.elementwise<compute = "load f32; number f32; mul f32 %0 %1"
func.func @times_zero(%x: tensor<4xf32>) -> tensor<4xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.mul %x, %zero, %shift : (tensor<4xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @cast
// BASE: #tosagpu.cast<from = f32, to = f16, line = 8, workgroup = 128> {{.*}} grid [32768, 2, 1]
// GPU:  #tosagpu.cast<from = f32, to = f16, line = 8, workgroup = 256, rte, half, half_subnormals, narrow_stores> {{.*}} grid [32768, 1, 1]
func.func @cast(%x: tensor<8192x8192xf32>) -> tensor<8192x8192xf16> {
  %0 = tosa.cast %x : (tensor<8192x8192xf32>) -> tensor<8192x8192xf16>
  return %0 : tensor<8192x8192xf16>
}

// CHECK-LABEL: @reductions
// CHECK: #tosagpu.reduce<op = sum, input = f16, strategy = columns, group_size = 1,
// CHECK: #tosagpu.reduce<op = argmax, phase = partial, input = f16, output = i32, strategy = rows,
// CHECK: #tosagpu.reduce<op = argmax, phase = final, input = i32, strategy = rows,
func.func @reductions(%x: tensor<2x1000000xf16>) -> (tensor<1x1000000xf16>, tensor<2xi32>) {
  %0 = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<2x1000000xf16>) -> tensor<1x1000000xf16>
  %1 = tosa.argmax %x {axis = 1 : i32} : (tensor<2x1000000xf16>) -> tensor<2xi32>
  return %0, %1 : tensor<1x1000000xf16>, tensor<2xi32>
}

// CHECK-LABEL: @matmuls
// BASE: #tosagpu.matmul<input = f16, output = f16, tile_m = 64, tile_n = 64
// BASE-NOT: unit_m
// GPU:  #tosagpu.matmul<input = f16, output = f16, tile_m = 128, {{.*}} unit_m = 16, unit_n = 16, unit_k = 16,
// CHECK: #tosagpu.matmul_stream<prologue = "load f16", {{.*}} rows = 2,
func.func @matmuls(%a: tensor<1x4096x4096xf16>, %few: tensor<1x2x4096xf16>) -> (tensor<1x4096x4096xf16>, tensor<1x2x4096xf16>) {
  %zp = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %0 = tosa.matmul %a, %a, %zp, %zp : (tensor<1x4096x4096xf16>, tensor<1x4096x4096xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x4096x4096xf16>
  %1 = tosa.matmul %few, %a, %zp, %zp : (tensor<1x2x4096xf16>, tensor<1x4096x4096xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x4096xf16>
  return %0, %1 : tensor<1x4096x4096xf16>, tensor<1x2x4096xf16>
}

// CHECK-LABEL: @pool
// CHECK: #tosagpu.max_pool<type = f16, line = 8, {{.*}}unroll
// CHECK-SAME: constants [1, 16, 8, 4, 3, 2, 1, 8, 4, 3, 2, 0]
func.func @pool(%x: tensor<1x8x8x16xf16>) -> tensor<1x4x4x16xf16> {
  %0 = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 1>} : (tensor<1x8x8x16xf16>) -> tensor<1x4x4x16xf16>
  return %0 : tensor<1x4x4x16xf16>
}

// CHECK-LABEL: @moves
// BASE: #tosagpu.move<type = i32, rank = 2, source = run, destination = run, tile = 32,
// GPU:  #tosagpu.move<type = i32, rank = 2, source = run, destination = run, tile = 64,
// CHECK: #tosagpu.move<type = i32, rank = 2, source = run, line = 4,
// CHECK-SAME: constants [16384, 128, 128, 16256, 1, -128]
func.func @moves(%x: tensor<128x128xf32>) -> (tensor<128x128xf32>, tensor<128x128xf32>) {
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<128x128xf32>) -> tensor<128x128xf32>
  %1 = tosa.reverse %x {axis = 0 : i32} : (tensor<128x128xf32>) -> tensor<128x128xf32>
  return %0, %1 : tensor<128x128xf32>, tensor<128x128xf32>
}

// Nothing moves, and the unused result is never computed.
// CHECK-LABEL: @free
// CHECK-NEXT: %[[VIEW:.*]] = tosagpu.view %arg0 : memref<1x6xf32> to memref<2x3xf32>
// CHECK-NEXT: tosagpu.return %[[VIEW]]
func.func @free(%x: tensor<1x6xf32>) -> tensor<2x3xf32> {
  %unused = tosa.exp %x : (tensor<1x6xf32>) -> tensor<1x6xf32>
  %shape = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.transpose %x {perms = array<i32: 1, 0>} : (tensor<1x6xf32>) -> tensor<6x1xf32>
  %1 = tosa.reshape %0, %shape : (tensor<6x1xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  %2 = tosa.identity %1 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}
