// RUN: tosagpu-opt %s --tosagpu-select=target=%S/../Inputs/short-loops.json --verify-diagnostics

// One run lists them all, and is silent about what is fine between them.
func.func @several(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error@+1 {{'tosa.cast' is not supported: there are no kernels for 'f64'}}
  %0 = tosa.cast %x : (tensor<4xf32>) -> tensor<4xf64>
  // expected-error@+1 {{'tosa.cast' is not supported}}
  %1 = tosa.cast %0 : (tensor<4xf64>) -> tensor<4xf32>
  %2 = tosa.abs %1 : (tensor<4xf32>) -> tensor<4xf32>
  // expected-error@+1 {{'arith.negf' is not supported: there is no kernel for it}}
  %3 = arith.negf %2 : tensor<4xf32>
  return %3 : tensor<4xf32>
}

// expected-error@+1 {{argument 0 is not supported: there are no kernels for 'f64'}}
func.func @argument(%x: tensor<4xf64>) -> tensor<4xf64> {
  return %x : tensor<4xf64>
}

func.func @refused(%x: tensor<1x300x300x1xf32>) -> tensor<1x1x1x1xf32> {
  // expected-error@+2 {{the target 'short loops' refuses every kernel for it}}
  // expected-note@+1 {{a candidate needs 90000 loop iterations in one thread, but the driver silently ends loops after 65535}}
  %0 = tosa.max_pool2d %x {kernel = array<i64: 300, 300>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>} : (tensor<1x300x300x1xf32>) -> tensor<1x1x1x1xf32>
  return %0 : tensor<1x1x1x1xf32>
}
