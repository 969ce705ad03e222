// RUN: tosagpu-opt %s --tosa-to-kernels=target=sm_80 --emit-bytecode | tosagpu-opt | tosagpu-opt | FileCheck %s

// Dispatches share a kernel only if they agree in its constants too.
// CHECK-COUNT-2: dispatch @cast ins({{.*}} constants [] grid
// CHECK: dispatch @[[OTHER:cast_[0-9]+]] ins({{.*}} constants [] grid
// CHECK: tosagpu.ptx_kernel @cast #tosagpu.cast<{{.*}}.target sm_80{{.*}} sm = 80 : i64
// CHECK-NEXT: tosagpu.ptx_kernel @[[OTHER]]
// CHECK-NOT: ptx_kernel
func.func @main(%a: tensor<64xf32>, %b: tensor<64xf32>, %c: tensor<128xf32>)
    -> (tensor<64xf16>, tensor<64xf16>, tensor<128xf16>) {
  %0 = tosa.cast %a : (tensor<64xf32>) -> tensor<64xf16>
  %1 = tosa.cast %b : (tensor<64xf32>) -> tensor<64xf16>
  %2 = tosa.cast %c : (tensor<128xf32>) -> tensor<128xf16>
  return %0, %1, %2 : tensor<64xf16>, tensor<64xf16>, tensor<128xf16>
}
