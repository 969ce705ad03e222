// A moving average. Both functions use the window of the last four samples.
!window = tensor<1x4x1xf32>
!sample = tensor<1x1x1xf32>
!slot = tensor<1x1xi32>
tosa.variable @window = dense<0.0> : !window
tosa.variable @slot = dense<0> : !slot

func.func @push(%sample: !sample {tosagpu.name = "sample"}) {
  %window = tosa.variable_read @window : !window
  %slot = tosa.variable_read @slot : !slot
  %updated = tosa.scatter %window, %slot, %sample : (!window, !slot, !sample) -> !window
  tosa.variable_write @window, %updated : !window

  %one = "tosa.const"() {values = dense<1> : !slot} : () -> !slot
  %last = "tosa.const"() {values = dense<3> : !slot} : () -> !slot
  %next = tosa.add %slot, %one : (!slot, !slot) -> !slot
  %wrapped = tosa.bitwise_and %next, %last : (!slot, !slot) -> !slot
  tosa.variable_write @slot, %wrapped : !slot
  return
}

func.func @average() -> (!sample {tosagpu.name = "average"}) {
  %window = tosa.variable_read @window : !window
  %sum = tosa.reduce_sum %window {axis = 1 : i32} : (!window) -> !sample
  %quarter = "tosa.const"() {values = dense<0.25> : !sample} : () -> !sample
  %none = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %average = tosa.mul %sum, %quarter, %none : (!sample, !sample, tensor<1xi8>) -> !sample
  return %average : !sample
}
