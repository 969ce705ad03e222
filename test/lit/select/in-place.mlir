// RUN: tosagpu-opt %s --tosagpu-select | FileCheck %s

!table = tensor<1x64x8xf32>
!row = tensor<1x1x8xf32>
!id = tensor<1x1xi32>

// CHECK-LABEL: @temporary
// CHECK: #tosagpu.elementwise<{{.*}} outs(%[[TABLE:[0-9]+]]
// CHECK-NEXT: #tosagpu.scatter<{{.*}} outs(%[[TABLE]]
func.func @temporary(%x: !table, %id: !id, %row: !row) -> !table {
  %table = tosa.exp %x : (!table) -> !table
  %y = tosa.scatter %table, %id, %row : (!table, !id, !row) -> !table
  return %y : !table
}

// A copy in each run is cheaper than computing the table in each.
// CHECK-LABEL: @from_constants
// CHECK: tosagpu.setup
// CHECK-NEXT: #tosagpu.elementwise<
// CHECK: #tosagpu.move<
// CHECK-NEXT: #tosagpu.scatter<
func.func @from_constants(%id: !id, %row: !row) -> !table {
  %x = "tosa.const"() {values = dense<1.0> : !table} : () -> !table
  %table = tosa.exp %x : (!table) -> !table
  %y = tosa.scatter %table, %id, %row : (!table, !id, !row) -> !table
  return %y : !table
}

!large = tensor<1x65536x8xf32>

// This one is too large to keep, so each run fills it, and needs no copy.
// CHECK-LABEL: @from_a_small_constant
// CHECK: #tosagpu.elementwise<{{.*}} outs(%[[TABLE:[0-9]+]]
// CHECK-NEXT: #tosagpu.scatter<{{.*}} outs(%[[TABLE]]
func.func @from_a_small_constant(%id: !id, %row: !row) -> !large {
  %x = "tosa.const"() {values = dense<1.0> : !large} : () -> !large
  %table = tosa.exp %x : (!large) -> !large
  %y = tosa.scatter %table, %id, %row : (!large, !id, !row) -> !large
  return %y : !large
}
