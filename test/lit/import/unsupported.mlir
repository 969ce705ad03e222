// RUN: tosagpu-opt %s --tosagpu-import -split-input-file -verify-diagnostics

// expected-error @+3 {{has argument 0 of type 'tensor<?xf32>', whose shape is not known}}
// expected-error @+2 {{has argument 1 of type 'tensor<1073741824xf32>', but a tensor must be smaller than 2 GiB, unless it is a weight}}
// expected-error @+1 {{has argument 2 of type 'tensor<4294967296x4294967296xi8>', but a tensor must be smaller than 2 GiB}}
func.func @arguments(%a: tensor<?xf32>, %b: tensor<1073741824xf32>, %c: tensor<4294967296x4294967296xi8>) {
  return
}

// -----

func.func @size(%largest: tensor<2147483647xi8>, %x: tensor<268435456xi8>) {
  // expected-error @+1 {{must be smaller than 2 GiB}}
  %0 = tosa.cast %x : (tensor<268435456xi8>) -> tensor<268435456xi48>
  // expected-error @+1 {{must be smaller than 2 GiB}}
  %1 = arith.constant dense<1.0> : tensor<536870912xf32>
  return
}

// -----

!x = tensor<1x1x1x1xf32>
func.func @coordinates(%x: !x) {
  // expected-error @+1 {{has stride [4294967297, 1], past the limit of 1073741823}}
  %0 = tosa.max_pool2d %x {kernel = array<i64: 1, 1>, stride = array<i64: 4294967297, 1>, pad = array<i64: 0, 0, 0, 0>} : (!x) -> !x
  // expected-error @+1 {{has a window size of [4294967296], past the limit}}
  %1 = tosa.max_pool2d %x {kernel = array<i64: 65536, 65536>, stride = array<i64: 1, 1>, pad = array<i64: 65535, 0, 65535, 0>} : (!x) -> !x
  return
}

// -----

func.func @attributes(%x: tensor<2xf32>) {
  // expected-error @+1 {{has the unknown attribute 'saturate', which may belong to a newer TOSA}}
  %0 = tosa.cast %x {saturate = true} : (tensor<2xf32>) -> tensor<2xf16>
  // expected-error @+1 {{has the unknown attribute 'tosa.saturate'}}
  %1 = tosa.abs %x {tosa.saturate} : (tensor<2xf32>) -> tensor<2xf32>
  %2 = tosa.abs %x {tf.device = "cpu"} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func private @elsewhere()

func.func @even() {
  call @odd() : () -> ()
  return
}

func.func private @odd() {
  // expected-error @+1 {{calls @even recursively}}
  call @even() : () -> ()
  // expected-error @+1 {{calls @elsewhere, which has no body}}
  call @elsewhere() : () -> ()
  return
}

// -----

func.func @dequantise(%x: tensor<2x!quant.uniform<i8:f32, 0.5>>) {
  // expected-error @+1 {{depends on the scale in a quantised type}}
  %0 = quant.dcast %x : tensor<2x!quant.uniform<i8:f32, 0.5>> to tensor<2xf32>
  return
}
