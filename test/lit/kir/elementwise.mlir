// RUN: rm -rf %t && tosa-compile %s -o %t.tgp --dump-kernels=%t
// RUN: cat %t/*.kir | FileCheck %s

// Fused operators meet in registers: words are loaded, computed on as floats,
// and stored.
// CHECK: kernel elementwise<compute = "{{.*}}add f32{{.*}}mul f32
// CHECK-NEXT: workgroup: {{[0-9]+}} threads
// CHECK-NEXT: buffer0: read
// CHECK-NEXT: buffer1: read
// CHECK-NEXT: buffer2: write
// CHECK-EMPTY:
// CHECK: %{{[0-9]+}} = thread_id : u32
// CHECK-DAG: = load buffer0, %{{[0-9]+}} : u32
// CHECK-DAG: = load buffer1, %{{[0-9]+}} : u32
// CHECK: [[SUM:%[0-9]+]] = add %{{[0-9]+}}, %{{[0-9]+}} : f32
// CHECK: [[RESULT:%[0-9]+]] = mul [[SUM]], %{{[0-9]+}} : f32
// CHECK: [[WORD:%[0-9]+]] = bitcast [[RESULT]] : u32
// CHECK: store buffer2, %{{[0-9]+}}, [[WORD]]
func.func @main(%a: tensor<4096xf32>, %b: tensor<4096xf32>) -> tensor<4096xf32> {
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %sum = tosa.add %a, %b : (tensor<4096xf32>, tensor<4096xf32>) -> tensor<4096xf32>
  %y = tosa.mul %sum, %b, %shift : (tensor<4096xf32>, tensor<4096xf32>, tensor<1xi8>) -> tensor<4096xf32>
  return %y : tensor<4096xf32>
}
