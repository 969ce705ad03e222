// program.tgp, lowered.mlir and lowered.mlirbc come from this file, in format version 1.
// Never make them again: they stand for the files that users keep.
!t = tensor<3xi32>
!n = tensor<1xi32>
tosa.variable @total = dense<[100, 200, 300]> : !t
func.func @main(%times: !n, %x: tensor<3xf32>) -> (!t, tensor<3xf16>) {
  %zero = "tosa.const"() {values = dense<0> : !n} : () -> !n
  %one = "tosa.const"() {values = dense<1> : !n} : () -> !n
  %ramp = "tosa.const"() {values = dense<[1, 2, 3]> : !t} : () -> !t
  %step = tosa.reverse %ramp {axis = 0 : i32} : (!t) -> !t
  %old = tosa.variable_read @total : !t
  %r:2 = tosa.while_loop (%left = %times, %sum = %old) : (!n, !t) -> (!n, !t) {
    %more = tosa.greater %left, %zero : (!n, !n) -> tensor<1xi1>
    tosa.yield %more : tensor<1xi1>
  } do {
  ^bb0(%left: !n, %sum: !t):
    %fewer = tosa.sub %left, %one : (!n, !n) -> !n
    %larger = tosa.add %sum, %step : (!t, !t) -> !t
    tosa.yield %fewer, %larger : !n, !t
  }
  tosa.variable_write @total, %r#1 : !t
  %narrow = tosa.cast %x : (tensor<3xf32>) -> tensor<3xf16>
  return %r#1, %narrow : !t, tensor<3xf16>
}
