// RUN: rm -rf %t && tosa-compile %s --target=%gpu -o %t.tgp --dump-kernels=%t
// RUN: cat %t/*.kir | FileCheck %s
// RUN: rm -rf %t && tosa-compile %s --target=sm_90a -o %t.tgp --dump-kernels=%t
// RUN: cat %t/*.kir | FileCheck %s --check-prefix=HOPPER

// The main loop carries the accumulators, and barriers part its stores to shared
// memory from the loads of fragments.
// CHECK: kernel matmul<
// CHECK: shared0: {{[0-9]+}} x {{[0-9]+}} bytes
// CHECK: matrix_unit: m16n16k16 f16
// CHECK: = for {{.*}}matrix_accumulator{{.*}} {
// CHECK-DAG: store_shared shared{{[0-9]+}},
// CHECK-DAG: {{^ +}}barrier{{$}}
// CHECK-DAG: = matrix_load shared{{[0-9]+}}, {{.*}} : matrix_lhs
// CHECK-DAG: = matrix_mul_add {{.*}} : matrix_accumulator
// CHECK: {{^ +}}yield %
// CHECK: matrix_store shared

// TMA fills the stages, and warpgroups wait for them on mbarriers.
// HOPPER: map0: buffer0, tiled, box {{[0-9]+x[0-9]+}}
// HOPPER: accumulators0: m64n{{[0-9]+}} f16 x f16
// HOPPER-DAG: tma_load map0,
// HOPPER-DAG: mbarrier_wait shared{{[0-9]+}},
// HOPPER-DAG: wgmma_mul_add accumulators0,
// HOPPER-DAG: wgmma_wait pending=0
func.func @main(%a: tensor<1x4096x4096xf16>, %b: tensor<1x4096x4096xf16>) -> tensor<1x4096x4096xf16> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %y = tosa.matmul %a, %b, %zero, %zero : (tensor<1x4096x4096xf16>, tensor<1x4096x4096xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x4096x4096xf16>
  return %y : tensor<1x4096x4096xf16>
}
