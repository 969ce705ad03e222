// RUN: rm -rf %t && tosa-compile %s --target=%gpu -o %t.tgp --dump-kernels=%t
// RUN: cat %t/*.kir | FileCheck %s

// Each thread sums its share of a row in a loop, and the subgroup then combines
// the partial sums by butterfly shuffles.
// CHECK: kernel reduce<
// CHECK: = for %{{[0-9]+}} < %{{[0-9]+}}, %{{[0-9]+}} = {{.*}} : f32 {
// CHECK: = load buffer0,
// CHECK: = add {{.*}} : f32
// CHECK: yield %
// CHECK: {{^ *}}}
// CHECK: = shuffle_xor #{{[0-9]+}}, %{{[0-9]+}}
// CHECK: = add {{.*}} : f32
// CHECK: = shuffle_xor
// CHECK: if %{{[0-9]+}} {
// CHECK: store buffer1,
func.func @main(%x: tensor<4096x4096xf32>) -> tensor<4096x1xf32> {
  %y = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<4096x4096xf32>) -> tensor<4096x1xf32>
  return %y : tensor<4096x1xf32>
}
