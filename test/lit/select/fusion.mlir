// RUN: tosagpu-opt %s --tosagpu-simplify=target=%gpu --tosagpu-select=target=%gpu \
// RUN:   | FileCheck %s --implicit-check-not=tosagpu.dispatch
// RUN: tosagpu-opt %s --tosa-to-kernels=fuse=false | FileCheck %s --check-prefix=APART

// APART-NOT: epilogue
// APART-NOT: #tosagpu.row

!t = tensor<4x8xf32>
!row = tensor<4x1xf32>

// A splat is a constant of the dispatch, and no buffer.
// CHECK-LABEL: @chain
// CHECK: tosagpu.dispatch #tosagpu.elementwise<compute = "load f32; exp f32 %0; number f32; add f32 %1 %2; cast f16 %3"
// CHECK-SAME: constants [32, 1065353216]
func.func @chain(%x: !t) -> tensor<4x8xf16> {
  %one = "tosa.const"() <{values = dense<1.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %0 = tosa.exp %x : (!t) -> !t
  %1 = tosa.add %0, %one : (!t, tensor<1x1xf32>) -> !t
  %2 = tosa.cast %1 : (!t) -> tensor<4x8xf16>
  return %2 : tensor<4x8xf16>
}

// What is needed elsewhere is stored, and what is broadcast is not recomputed.
// CHECK-LABEL: @boundaries
// CHECK: tosagpu.dispatch {{.*}} "load f32; exp f32 %0"
// CHECK: tosagpu.dispatch {{.*}} "load f32; log f32 %0"
// CHECK: tosagpu.dispatch {{.*}} "load f32; load f32 splat 8 rank 2; add f32 %0 %1"
func.func @boundaries(%x: !t, %y: !row) -> (!t, !t) {
  %0 = tosa.exp %x : (!t) -> !t
  %1 = tosa.log %y : (!row) -> !row
  %2 = tosa.add %0, %1 : (!t, !row) -> !t
  return %0, %2 : !t, !t
}

// CHECK-LABEL: @centre
// CHECK: tosagpu.dispatch #tosagpu.row<compute = "load f32; reduce_max f32 %0; sub f32 %0 %1"
func.func @centre(%x: !t) -> !t {
  %0 = tosa.reduce_max %x {axis = 1 : i32} : (!t) -> !row
  %1 = tosa.sub %x, %0 : (!t, !row) -> !t
  return %1 : !t
}

// As an exporter writes it. The weights are transposed once, and the other
// transposes cancel.
// CHECK-LABEL: @channels_first
// CHECK: tosagpu.derived : memref<8x2x2x4xf32>
// CHECK: tosagpu.setup {
// CHECK-NEXT: tosagpu.dispatch #tosagpu.move
// CHECK: tosagpu.dispatch #tosagpu.conv<{{.*}} epilogue = "source f32; load f32 run 8 rank 2 per_column; add f32 %0 %1; tanh f32 %2"
func.func @channels_first(%x: tensor<1x6x6x4xf32>, %shift: tensor<1x8x1x1xf32>) -> tensor<1x5x5x8xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %stored = "tosa.const"() <{values = dense_resource<weights> : tensor<8x4x2x2xf32>}> : () -> tensor<8x4x2x2xf32>
  %w = tosa.transpose %stored {perms = array<i32: 0, 2, 3, 1>} : (tensor<8x4x2x2xf32>) -> tensor<8x2x2x4xf32>
  %0 = tosa.conv2d %x, %w, %zero, %zero, %zero {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>}
    : (tensor<1x6x6x4xf32>, tensor<8x2x2x4xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x5x8xf32>
  %1 = tosa.transpose %0 {perms = array<i32: 0, 3, 1, 2>} : (tensor<1x5x5x8xf32>) -> tensor<1x8x5x5xf32>
  %2 = tosa.add %1, %shift : (tensor<1x8x5x5xf32>, tensor<1x8x1x1xf32>) -> tensor<1x8x5x5xf32>
  %3 = tosa.tanh %2 : (tensor<1x8x5x5xf32>) -> tensor<1x8x5x5xf32>
  %4 = tosa.transpose %3 {perms = array<i32: 0, 2, 3, 1>} : (tensor<1x8x5x5xf32>) -> tensor<1x5x5x8xf32>
  return %4 : tensor<1x5x5x8xf32>
}

// CHECK-LABEL: @widened
// CHECK: tosagpu.dispatch #tosagpu.matmul<input = f16, output = f32, {{.*}} promote
func.func @widened(%a: tensor<1x256x256xf16>) -> tensor<1x256x256xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.cast %a : (tensor<1x256x256xf16>) -> tensor<1x256x256xf32>
  %1 = tosa.matmul %0, %0, %zero, %zero : (tensor<1x256x256xf32>, tensor<1x256x256xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x256x256xf32>
  return %1 : tensor<1x256x256xf32>
}

// Both producers write into the outer concatenation, which is the only buffer.
// CHECK-LABEL: @nested
// CHECK: %[[ALL:.*]] = tosagpu.alloc : memref<2x4x4x32xf16>
// CHECK-NEXT: tosagpu.dispatch #tosagpu.resize<{{.*}} epilogue = "source i16; store i16 {{.*}} outs(%[[ALL]]
// CHECK-NEXT: tosagpu.dispatch #tosagpu.elementwise<{{.*}} store f16 {{.*}} outs(%[[ALL]]
// CHECK-NEXT: tosagpu.dispatch #tosagpu.move<{{.*}} outs(%[[ALL]]
func.func @nested(%x: tensor<1x2x2x16xf16>, %y: tensor<1x4x4x16xf16>, %z: tensor<1x4x4x32xf16>) -> tensor<2x4x4x32xf16> {
  %scale = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<-1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %scale, %offset, %border {mode = NEAREST_NEIGHBOR}
    : (tensor<1x2x2x16xf16>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x16xf16>
  %1 = tosa.exp %y : (tensor<1x4x4x16xf16>) -> tensor<1x4x4x16xf16>
  %2 = tosa.concat %0, %1 {axis = 3 : i32} : (tensor<1x4x4x16xf16>, tensor<1x4x4x16xf16>) -> tensor<1x4x4x32xf16>
  %3 = tosa.concat %z, %2 {axis = 0 : i32} : (tensor<1x4x4x32xf16>, tensor<1x4x4x32xf16>) -> tensor<2x4x4x32xf16>
  return %3 : tensor<2x4x4x32xf16>
}
