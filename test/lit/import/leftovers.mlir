// RUN: tosagpu-opt %s --tosagpu-import | FileCheck %s --implicit-check-not=arith. --implicit-check-not=tensor. --implicit-check-not=quant --implicit-check-not=private

// CHECK-LABEL: @reshapes
// CHECK-SAME: -> (tensor<6x4xf32>, tensor<2x3x4xf32>, tensor<4x6xf32>, tensor<3xf32>)
func.func @reshapes(%x: tensor<24xf32>) -> (tensor<?x4xf32>, tensor<2x3x4xf32>, tensor<?x?xf32>, tensor<3xf32>) {
  // CHECK: %[[SPLIT:.*]] = tosa.reshape %arg0, {{.*}} -> tensor<2x3x4xf32>
  %split = tensor.expand_shape %x [[0, 1, 2]] output_shape [2, 3, 4] : tensor<24xf32> into tensor<2x3x4xf32>
  %open = tensor.cast %split : tensor<2x3x4xf32> to tensor<?x3x4xf32>
  // CHECK: tosa.reshape %[[SPLIT]], {{.*}} -> tensor<6x4xf32>
  %rows = tensor.collapse_shape %open [[0, 1], [2]] : tensor<?x3x4xf32> into tensor<?x4xf32>
  %shape = arith.constant dense<[4, 6]> : tensor<2xindex>
  // CHECK: tosa.reshape %arg0, {{.*}} -> tensor<4x6xf32>
  %any = tensor.reshape %x(%shape) : (tensor<24xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  // CHECK: "tosa.const"() <{values = dense<0.000000e+00> : tensor<3xf32>}>
  %empty = tensor.empty() : tensor<3xf32>
  return %rows, %split, %any, %empty : tensor<?x4xf32>, tensor<2x3x4xf32>, tensor<?x?xf32>, tensor<3xf32>
}

!signed = tensor<2x!quant.uniform<i8:f32, 0.5:3>>
!unsigned = tensor<2x!quant.uniform<u8:f32, 0.5:128>>

// CHECK-LABEL: @storage_types
// CHECK-SAME: (%arg0: tensor<2xi8> {tosagpu.scales = array<f64: 5.000000e-01>, tosagpu.zero_points = array<i64: 3>},
// CHECK-SAME: %arg1: tensor<2xui8> {{.*}}) -> (tensor<2xi8>, tensor<2xi8>, tensor<2xui8> {
func.func @storage_types(%s: !signed, %u: !unsigned) -> (tensor<2xi8>, tensor<2xi8>, !unsigned) {
  %0 = builtin.unrealized_conversion_cast %s : !signed to tensor<2xi8>
  // CHECK: %[[VIEW:.*]] = tosa.identity %arg1 : (tensor<2xui8>) -> tensor<2xi8>
  %1 = quant.scast %u : !unsigned to tensor<2xi8>
  // CHECK: dense<[255, 1]> : tensor<2xui8>
  %2 = "tosa.const"() {values = dense<[255, 1]> : tensor<2xui8>} : () -> !unsigned
  // CHECK: return %arg0, %[[VIEW]]
  return %0, %1, %2 : tensor<2xi8>, tensor<2xi8>, !unsigned
}

// CHECK-LABEL: @unsigned_cast
func.func @unsigned_cast(%x: tensor<2xi8>) -> (tensor<2xf32>, tensor<2xf32>) {
  // CHECK: %[[VIEW:.*]] = tosa.identity %arg0 : (tensor<2xi8>) -> tensor<2xui8>
  // CHECK: tosa.cast %[[VIEW]] : (tensor<2xui8>)
  %0 = tosa.cast %x {input_unsigned = true} : (tensor<2xi8>) -> tensor<2xf32>
  // CHECK: tosa.cast %arg0 : (tensor<2xi8>)
  %1 = tosa.cast %x {input_unsigned = false} : (tensor<2xi8>) -> tensor<2xf32>
  return %0, %1 : tensor<2xf32>, tensor<2xf32>
}

func.func private @times_zero(%x: tensor<?xf32>) -> tensor<?xf32> {
  %zero = arith.constant dense<0.0> : tensor<1xf32>
  %shift = arith.constant dense<0> : tensor<1xi8>
  %y = tosa.mul %x, %zero, %shift : (tensor<?xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// Each call gets its own shape, and the product with zero stays.
// CHECK-LABEL: @calls
func.func @calls(%a: tensor<2xf32>, %b: tensor<3xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
  %0 = tensor.cast %a : tensor<2xf32> to tensor<?xf32>
  %1 = tensor.cast %b : tensor<3xf32> to tensor<?xf32>
  // CHECK: %[[A:.*]] = tosa.mul %arg0, {{.*}} -> tensor<2xf32>
  %2 = call @times_zero(%0) : (tensor<?xf32>) -> tensor<?xf32>
  // CHECK: %[[B:.*]] = tosa.mul %arg1, {{.*}} -> tensor<3xf32>
  %3 = call @times_zero(%1) : (tensor<?xf32>) -> tensor<?xf32>
  // CHECK: return %[[A]], %[[B]]
  return %2, %3 : tensor<?xf32>, tensor<?xf32>
}

// CHECK-LABEL: @left_for_selection
func.func @left_for_selection(%x: tensor<2xf64>) -> tensor<2xf64> {
  // CHECK: tosa.custom
  %0 = tosa.custom %x {domain_name = "acme", operator_name = "magic", implementation_attrs = ""} : (tensor<2xf64>) -> tensor<2xf64>
  return %0 : tensor<2xf64>
}
