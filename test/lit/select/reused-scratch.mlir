// RUN: tosagpu-opt %s --tosagpu-select | FileCheck %s

!table = tensor<1x67108865x1xi8>
!rows = tensor<1x4300000x1xi8>
!half = tensor<1x2150000xi32>
!ids = tensor<1x4300000xi32>

// The indices follow from constants, but one buffer holds the winners of each
// window of rows in turn. So those cannot be found once, on loading.
// CHECK: tosagpu.setup
// CHECK-NOT: scatter_winners
// CHECK: }
// CHECK-COUNT-2: #tosagpu.scatter_winners<
// CHECK: #tosagpu.scatter<
// CHECK-COUNT-2: #tosagpu.scatter_winners<
// CHECK: #tosagpu.scatter<
func.func @main(%table: !table, %rows: !rows) -> !table {
  %first = "tosa.const"() {values = dense<0> : !half} : () -> !half
  %last = "tosa.const"() {values = dense<67108864> : !half} : () -> !half
  %ids = tosa.concat %first, %last {axis = 1 : i32} : (!half, !half) -> !ids
  %y = tosa.scatter %table, %ids, %rows : (!table, !ids, !rows) -> !table
  return %y : !table
}
