!row = tensor<1x1x96xi32>
!rows = tensor<1x?x96xi32>
tosa.variable @total = dense<1> : !row

func.func @add(%x: !rows {tosagpu.name = "x"}, %w: !row {tosagpu.weight = "w"}) -> !rows {
  %sum = tosa.add %x, %w : (!rows, !row) -> !rows
  return %sum : !rows
}

func.func @accumulate(%w: !row {tosagpu.weight = "w"}) -> (tensor<1x1x1xi32> {tosagpu.name = "sum"}) {
  %old = tosa.variable_read @total : !row
  %new = tosa.add %old, %w : (!row, !row) -> !row
  tosa.variable_write @total, %new : !row
  %sum = tosa.reduce_sum %new {axis = 2 : i32} : (!row) -> tensor<1x1x1xi32>
  return %sum : tensor<1x1x1xi32>
}
