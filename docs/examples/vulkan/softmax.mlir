!t = tensor<4xf32>
!one = tensor<1xf32>
func.func @main(%scores: !t) -> !t {
  %none = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %powers = tosa.exp %scores : (!t) -> !t
  %sum = tosa.reduce_sum %powers {axis = 0 : i32} : (!t) -> !one
  %inverse = tosa.reciprocal %sum : (!one) -> !one
  %shares = tosa.mul %powers, %inverse, %none : (!t, !one, tensor<1xi8>) -> !t
  return %shares : !t
}
