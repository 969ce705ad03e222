// program.tgp was made from this file in format version 3, and lowered.mlir in
// format 2. They stand for the files that users keep, with offsets in dispatches.
!half = tensor<4xi32>
!s = !tosa.shape<1>
func.func @main(%x: tensor<9xi32>) -> tensor<8xi32> {
  %one = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !s
  %four = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !s
  %early = tosa.slice %x, %one, %four : (tensor<9xi32>, !s, !s) -> !half
  %late = tosa.slice %x, %four, %four : (tensor<9xi32>, !s, !s) -> !half
  %sums = tosa.add %early, %late : (!half, !half) -> !half
  %y = tosa.concat %late, %sums {axis = 0 : i32} : (!half, !half) -> tensor<8xi32>
  return %y : tensor<8xi32>
}
