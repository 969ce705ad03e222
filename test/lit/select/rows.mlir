// RUN: tosagpu-opt %s --tosagpu-select=target=%gpu | FileCheck %s

// Unpadded channels merge with the width. A misaligned border keeps whole lines.
// CHECK-LABEL: @pad
// CHECK: #tosagpu.pad<type = i16, rank = 3, line = 8, workgroup = 256, narrow_stores>
// CHECK-SAME: constants [3200, 128, 8, 2, 160, 10, 2, 16, 1, 0]
// CHECK: #tosagpu.pad<type = i16, rank = 2, line = 8, workgroup = 256, pieces = 2, alignment = 1,
func.func @pad(%x: tensor<2x8x8x16xf16>, %filler: tensor<1xf16>) -> tensor<2x10x10x19xf16> {
  %image = tosa.const_shape {values = dense<[0, 0, 1, 1, 1, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %channels = tosa.const_shape {values = dense<[0, 0, 0, 0, 0, 0, 1, 2]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %0 = tosa.pad %x, %image, %filler : (tensor<2x8x8x16xf16>, !tosa.shape<8>, tensor<1xf16>) -> tensor<2x10x10x16xf16>
  %1 = tosa.pad %0, %channels, %filler : (tensor<2x10x10x16xf16>, !tosa.shape<8>, tensor<1xf16>) -> tensor<2x10x10x19xf16>
  return %1 : tensor<2x10x10x19xf16>
}

// CHECK-LABEL: @odd_rows
// CHECK: #tosagpu.gather<type = i8, line = 16, unroll = 2, workgroup = 256, pieces = 2, alignment = 1,
func.func @odd_rows(%table: tensor<1x100x1001xi8>, %indices: tensor<1x65536xi32>) -> tensor<1x65536x1001xi8> {
  %0 = tosa.gather %table, %indices : (tensor<1x100x1001xi8>, tensor<1x65536xi32>) -> tensor<1x65536x1001xi8>
  return %0 : tensor<1x65536x1001xi8>
}

// No write is partial, so that barriers come between them.
// CHECK-LABEL: @scatter
// CHECK: #tosagpu.move<type = i32,
// CHECK-NOT: partial
// CHECK: #tosagpu.scatter_winners<clear, workgroup = 256>
// CHECK-NOT: partial
// CHECK: #tosagpu.scatter_winners<workgroup = 256>
// CHECK-NOT: partial
// CHECK: #tosagpu.scatter<type = i32, line = 4, workgroup = 256, repeats>
// CHECK-NOT: partial
func.func @scatter(%table: tensor<1x9x8xf32>, %indices: tensor<1x2xi32>, %rows: tensor<1x2x8xf32>) -> tensor<1x9x8xf32> {
  %0 = tosa.scatter %table, %indices, %rows : (tensor<1x9x8xf32>, tensor<1x2xi32>, tensor<1x2x8xf32>) -> tensor<1x9x8xf32>
  return %0 : tensor<1x9x8xf32>
}
