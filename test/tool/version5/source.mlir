// program.tgp has this for sm_80, rdna2 and baseline.
func.func @main(%x: tensor<2x2xf32>) -> tensor<2x1xf32> {
  %w = "tosa.const"() {values = dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>} : () -> tensor<2x2xf32>
  %sum = tosa.add %x, %w : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %y = tosa.reduce_sum %sum {axis = 1 : i32} : (tensor<2x2xf32>) -> tensor<2x1xf32>
  return %y : tensor<2x1xf32>
}
