// RUN: tosagpu-opt %s --tosagpu-import --tosagpu-select=target=%gpu | FileCheck %s --check-prefixes=CHECK,GPU
// RUN: tosagpu-opt %s --tosagpu-import --tosagpu-select | FileCheck %s --check-prefixes=CHECK,BASE
// RUN: tosagpu-opt %s --tosa-to-kernels=target=%gpu | tosagpu-opt -o /dev/null

// CHECK-LABEL: @one_row
// GPU: #tosagpu.nvfp4_matmul<variant = subgroup, kernel = gemv, input = f32, element = f4E2M1FN, packed, scale = f8E4M3FN, block = 16, activation = silu, run = 16, rows = 1, columns = 4, group_size = 32,
// BASE: #tosagpu.nvfp4_matmul<variant = portable, {{.*}} table, prefetch>
// CHECK-NEXT: tosagpu.return
func.func @one_row(%x: tensor<1x8192xf32>, %w: tensor<65536x4096xi8>, %s: tensor<65536x512xf8E4M3FN>, %t: tensor<1xf32>) -> tensor<1x65536xf32> {
  %0 = tosa.custom %x, %w, %s, %t {domain_name = "tosagpu", operator_name = "nvfp4_matmul", implementation_attrs = "activation=silu"} : (tensor<1x8192xf32>, tensor<65536x4096xi8>, tensor<65536x512xf8E4M3FN>, tensor<1xf32>) -> tensor<1x65536xf32>
  return %0 : tensor<1x65536xf32>
}

// The activation waits for the last dispatch.
// CHECK-LABEL: @eight_rows
// GPU: #tosagpu.half_rows<input = f32, {{.*}} stripe_runs = 8, stripe_steps = 4,
// GPU: #tosagpu.nvfp4_matmul<variant = cooperative, kernel = striped, {{.*}} block = 16, run = 32, tile_m = 16,
// GPU-NEXT: #tosagpu.block_epilogue<{{.*}} activation = sigmoid,
// BASE: #tosagpu.nvfp4_matmul<variant = portable, {{.*}} rows = 8,
func.func @eight_rows(%x: tensor<8x8192xf32>, %w: tensor<65536x4096xi8>, %s: tensor<65536x512xf8E4M3FN>, %t: tensor<1xf32>) -> tensor<8x65536xf32> {
  %0 = tosa.custom %x, %w, %s, %t {domain_name = "tosagpu", operator_name = "nvfp4_matmul", implementation_attrs = "activation=sigmoid"} : (tensor<8x8192xf32>, tensor<65536x4096xi8>, tensor<65536x512xf8E4M3FN>, tensor<1xf32>) -> tensor<8x65536xf32>
  return %0 : tensor<8x65536xf32>
}

// CHECK-LABEL: @many_rows
// GPU: #tosagpu.nvfp4_matmul<variant = cooperative, {{.*}} tile_m = 128,
// BASE: #tosagpu.nvfp4_matmul<variant = portable, kernel = tiled, {{.*}} tile_m = 64,
func.func @many_rows(%x: tensor<4096x4096xf32>, %w: tensor<4096x2048xi8>, %s: tensor<4096x256xf8E4M3FN>, %t: tensor<1xf32>) -> tensor<4096x4096xf32> {
  %0 = tosa.custom %x, %w, %s, %t {domain_name = "tosagpu", operator_name = "nvfp4_matmul", implementation_attrs = ""} : (tensor<4096x4096xf32>, tensor<4096x2048xi8>, tensor<4096x256xf8E4M3FN>, tensor<1xf32>) -> tensor<4096x4096xf32>
  return %0 : tensor<4096x4096xf32>
}

// CHECK-LABEL: @experts
// CHECK-NEXT: %[[JOINED:.*]] = tosagpu.join %arg1, %arg2 : memref<5x32xi8>, memref<5x32xi8> to memref<2x5x32xi8>
// CHECK-NEXT: tosagpu.alloc
// CHECK-NEXT: #tosagpu.nvfp4_matmul<{{.*}} epilogue = "source f32; tanh f32 %0"{{.*}} ins(%arg0, %[[JOINED]], %arg3, %arg4
// CHECK-NEXT: tosagpu.return
func.func @experts(%x: tensor<2x3x64xf32>, %a: tensor<5x32xi8>, %b: tensor<5x32xi8>, %s: tensor<2x5x4xf8E4M3FN>, %t: tensor<2xf32>) -> tensor<2x3x5xf32> {
  %one = tosa.const_shape {values = dense<[1, 5, 32]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %0 = tosa.reshape %a, %one : (tensor<5x32xi8>, !tosa.shape<3>) -> tensor<1x5x32xi8>
  %1 = tosa.reshape %b, %one : (tensor<5x32xi8>, !tosa.shape<3>) -> tensor<1x5x32xi8>
  %w = tosa.concat %0, %1 {axis = 0 : i32} : (tensor<1x5x32xi8>, tensor<1x5x32xi8>) -> tensor<2x5x32xi8>
  %2 = tosa.custom %x, %w, %s, %t {domain_name = "tosagpu", operator_name = "nvfp4_matmul", implementation_attrs = ""} : (tensor<2x3x64xf32>, tensor<2x5x32xi8>, tensor<2x5x4xf8E4M3FN>, tensor<2xf32>) -> tensor<2x3x5xf32>
  %3 = tosa.tanh %2 : (tensor<2x3x5xf32>) -> tensor<2x3x5xf32>
  return %3 : tensor<2x3x5xf32>
}

// CHECK-LABEL: @large_experts
// CHECK-NEXT: tosagpu.alloc
// GPU-NEXT: #tosagpu.nvfp4_matmul<variant = cooperative, kernel = fused, {{.*}} activation = silu,
// BASE-NEXT: #tosagpu.nvfp4_matmul<variant = portable,
// CHECK-NEXT: tosagpu.return
func.func @large_experts(%x: tensor<8x32x4096xf32>, %w: tensor<8x2048x2048xi8>, %s: tensor<8x2048x256xf8E4M3FN>, %t: tensor<8xf32>) -> tensor<8x32x2048xf32> {
  %0 = tosa.custom %x, %w, %s, %t {domain_name = "tosagpu", operator_name = "nvfp4_matmul", implementation_attrs = "activation=silu"}
    : (tensor<8x32x4096xf32>, tensor<8x2048x2048xi8>, tensor<8x2048x256xf8E4M3FN>, tensor<8xf32>) -> tensor<8x32x2048xf32>
  return %0 : tensor<8x32x2048xf32>
}

// Parts that interleave cannot lie end to end.
// CHECK-LABEL: @halves_of_k
// CHECK-NOT: tosagpu.join
// CHECK-COUNT-2: #tosagpu.move<
func.func @halves_of_k(%x: tensor<3x64xf32>, %a: tensor<5x16xi8>, %b: tensor<5x16xi8>, %s: tensor<5x4xf8E4M3FN>, %t: tensor<f32>) -> tensor<3x5xf32> {
  %w = tosa.concat %a, %b {axis = 1 : i32} : (tensor<5x16xi8>, tensor<5x16xi8>) -> tensor<5x32xi8>
  %0 = tosa.custom %x, %w, %s, %t {domain_name = "tosagpu", operator_name = "nvfp4_matmul", implementation_attrs = ""} : (tensor<3x64xf32>, tensor<5x32xi8>, tensor<5x4xf8E4M3FN>, tensor<f32>) -> tensor<3x5xf32>
  return %0 : tensor<3x5xf32>
}

// Constant fp4 is packed, and the range of its scales is found once.
// CHECK-LABEL: @microscaled
// GPU: tosagpu.constant dense<51> : tensor<2048000xi8>
// GPU: tosagpu.setup
// GPU-COUNT-2: #tosagpu.reduce<
// CHECK: #tosagpu.block_cast<quantize, plain = f32, element = f4E2M1FN, scale = f8E8M0FNU, block = 32,
// CHECK: #tosagpu.nvfp4_matmul<{{.*}} input = f4E2M1FN, element = f4E2M1FN, packed, scale = f8E8M0FNU, block = 32,
// CHECK-SAME: constants [1, 400, 1000, 4096
func.func @microscaled(%x: tensor<2x200x4096xf32>) -> tensor<2x200x1000xf32> {
  %b = "tosa.const"() {values = dense<1.5> : tensor<1x1000x4096xf4E2M1FN>} : () -> tensor<1x1000x4096xf4E2M1FN>
  %b_scale = "tosa.const"() {values = dense<2.0> : tensor<1x1000x128xf8E8M0FNU>} : () -> tensor<1x1000x128xf8E8M0FNU>
  %a, %a_scale = tosa.cast_to_block_scaled %x {block_size = BLOCK_SIZE_32} : (tensor<2x200x4096xf32>) -> (tensor<2x200x4096xf4E2M1FN>, tensor<2x200x128xf8E8M0FNU>)
  %0 = tosa.matmul_t_block_scaled %a, %a_scale, %b, %b_scale {block_size = BLOCK_SIZE_32} : (tensor<2x200x4096xf4E2M1FN>, tensor<2x200x128xf8E8M0FNU>, tensor<1x1000x4096xf4E2M1FN>, tensor<1x1000x128xf8E8M0FNU>) -> tensor<2x200x1000xf32>
  return %0 : tensor<2x200x1000xf32>
}
