// DEFINE: %{function} =
// DEFINE: %{check} = rm -rf %t \
// DEFINE:   && tosa-compile %s --target=sm_80 --function=%{function} -o %t.tgp --dump-kernels=%t \
// DEFINE:   && cat %t/*.ptx | FileCheck %s

// One barrier a step, and no operand passes through registers on its way in.
// LOOP: delivery = async_copy
// LOOP-NOT: ld.global.nc.v4
// LOOP: cp.async.cg.shared.global
// LOOP: cp.async.wait_group {{[12]}};
// LOOP-NEXT: bar.sync
// LOOP: "nounroll"
// LOOP-NOT: {{bar.sync|ld.global|div.u32|rem.u32}}
// LOOP: ldmatrix.sync.aligned.m8n8.x4.shared.b16
// LOOP: mma.sync.aligned.[[MMA]]
// LOOP-NOT: {{bar.sync|ld.global|div.u32|rem.u32}}
// LOOP: cp.async.cg.shared.global
// PAD: st.shared.v4
// LOOP: cp.async.commit_group
// LOOP-NOT: bar.sync
// LOOP: cp.async.wait_group {{[12]}};
// LOOP-NEXT: bar.sync
// LOOP-NOT: bar.sync
// LOOP: cp.async.wait_group 0;
// LOOP-NEXT: bar.sync

// ATTENTION: attention<{{.*}} delivery = async_copy
// ATTENTION: cp.async.cg.shared.global
// ATTENTION: cp.async.wait_group
// ATTENTION: mma.sync.aligned.[[MMA]]
// ATTENTION: shfl.sync
// ATTENTION: ldmatrix.sync.aligned.m8n8.x4.trans
// ATTENTION: mma.sync.aligned.[[MMA]]

// REDEFINE: %{function} = matmul_f16
// RUN: %{check} --check-prefixes=LOOP -DMMA=m16n8k16.row.col.f32.f16.f16.f32
func.func @matmul_f16(%a: tensor<1x512x512xf16>, %b: tensor<1x512x512xf16>) -> tensor<1x512x512xf16> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %0 = tosa.matmul %a, %b, %zero, %zero : (tensor<1x512x512xf16>, tensor<1x512x512xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x512x512xf16>
  return %0 : tensor<1x512x512xf16>
}

// REDEFINE: %{function} = matmul_bf16
// RUN: %{check} --check-prefixes=LOOP -DMMA=m16n8k16.row.col.f32.bf16.bf16.f32
func.func @matmul_bf16(%a: tensor<1x512x512xbf16>, %b: tensor<1x512x512xbf16>) -> tensor<1x512x512xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xbf16>}> : () -> tensor<1xbf16>
  %0 = tosa.matmul %a, %b, %zero, %zero : (tensor<1x512x512xbf16>, tensor<1x512x512xbf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<1x512x512xf32>
  return %0 : tensor<1x512x512xf32>
}

// REDEFINE: %{function} = matmul_i8
// RUN: %{check} --check-prefixes=LOOP -DMMA=m16n8k32.row.col.s32.s8.s8.s32
func.func @matmul_i8(%a: tensor<1x512x512xi8>, %b: tensor<1x512x512xi8>) -> tensor<1x512x512xi32> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul %a, %b, %zero, %zero : (tensor<1x512x512xi8>, tensor<1x512x512xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x512x512xi32>
  return %0 : tensor<1x512x512xi32>
}

// REDEFINE: %{function} = conv_f16
// RUN: %{check} --check-prefixes=LOOP -DMMA=m16n8k16.row.col.f32.f16.f16.f32
func.func @conv_f16(%x: tensor<8x28x28x64xf16>, %w: tensor<64x3x3x64xf16>, %b: tensor<64xf16>) -> tensor<8x28x28x64xf16> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %0 = tosa.conv2d %x, %w, %b, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<8x28x28x64xf16>, tensor<64x3x3x64xf16>, tensor<64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<8x28x28x64xf16>
  return %0 : tensor<8x28x28x64xf16>
}

// REDEFINE: %{function} = conv_bf16
// RUN: %{check} --check-prefixes=LOOP,BF16 -DMMA=m16n8k16.row.col.f32.bf16.bf16.f32
// BF16: cvt.rn.bf16x2.f32
func.func @conv_bf16(%x: tensor<8x28x28x64xbf16>, %w: tensor<64x3x3x64xbf16>, %b: tensor<64xbf16>) -> tensor<8x28x28x64xbf16> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xbf16>}> : () -> tensor<1xbf16>
  %0 = tosa.conv2d %x, %w, %b, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<8x28x28x64xbf16>, tensor<64x3x3x64xbf16>, tensor<64xbf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<8x28x28x64xbf16>
  return %0 : tensor<8x28x28x64xbf16>
}

// Threads store the zero point where there is padding.
// REDEFINE: %{function} = conv_i8
// RUN: %{check} --check-prefixes=LOOP,PAD -DMMA=m16n8k32.row.col.s32.s8.s8.s32
func.func @conv_i8(%x: tensor<8x28x28x64xi8>, %w: tensor<64x3x3x64xi8>, %b: tensor<64xi32>, %point: tensor<1xi8>) -> tensor<8x28x28x64xi32> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.conv2d %x, %w, %b, %point, %zero {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<8x28x28x64xi8>, tensor<64x3x3x64xi8>, tensor<64xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<8x28x28x64xi32>
  return %0 : tensor<8x28x28x64xi32>
}

// REDEFINE: %{function} = attention_f16
// RUN: %{check} --check-prefixes=ATTENTION -DMMA=m16n8k16.row.col.f32.f16.f16.f32
func.func @attention_f16(%x: tensor<4x128x64xf16>) -> tensor<4x128x64xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %keys = tosa.transpose %x {perms = array<i32: 0, 2, 1>} : (tensor<4x128x64xf16>) -> tensor<4x64x128xf16>
  %0 = tosa.matmul %x, %keys, %zero, %zero : (tensor<4x128x64xf16>, tensor<4x64x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<4x128x128xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %exp = tosa.exp %0 : (tensor<4x128x128xf32>) -> tensor<4x128x128xf32>
  %sum = tosa.reduce_sum %exp {axis = 2 : i32} : (tensor<4x128x128xf32>) -> tensor<4x128x1xf32>
  %1 = tosa.reciprocal %sum : (tensor<4x128x1xf32>) -> tensor<4x128x1xf32>
  %2 = tosa.mul %exp, %1, %shift : (tensor<4x128x128xf32>, tensor<4x128x1xf32>, tensor<1xi8>) -> tensor<4x128x128xf32>
  %3 = tosa.cast %2 : (tensor<4x128x128xf32>) -> tensor<4x128x128xf16>
  %4 = tosa.matmul %3, %x, %zero, %zero : (tensor<4x128x128xf16>, tensor<4x128x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<4x128x64xf32>
  return %4 : tensor<4x128x64xf32>
}

// REDEFINE: %{function} = attention_bf16
// RUN: %{check} --check-prefixes=ATTENTION -DMMA=m16n8k16.row.col.f32.bf16.bf16.f32
func.func @attention_bf16(%x: tensor<4x128x64xbf16>) -> tensor<4x128x64xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xbf16>}> : () -> tensor<1xbf16>
  %keys = tosa.transpose %x {perms = array<i32: 0, 2, 1>} : (tensor<4x128x64xbf16>) -> tensor<4x64x128xbf16>
  %0 = tosa.matmul %x, %keys, %zero, %zero : (tensor<4x128x64xbf16>, tensor<4x64x128xbf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<4x128x128xf32>
  %shift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %exp = tosa.exp %0 : (tensor<4x128x128xf32>) -> tensor<4x128x128xf32>
  %sum = tosa.reduce_sum %exp {axis = 2 : i32} : (tensor<4x128x128xf32>) -> tensor<4x128x1xf32>
  %1 = tosa.reciprocal %sum : (tensor<4x128x1xf32>) -> tensor<4x128x1xf32>
  %2 = tosa.mul %exp, %1, %shift : (tensor<4x128x128xf32>, tensor<4x128x1xf32>, tensor<1xi8>) -> tensor<4x128x128xf32>
  %3 = tosa.cast %2 : (tensor<4x128x128xf32>) -> tensor<4x128x128xbf16>
  %4 = tosa.matmul %3, %x, %zero, %zero : (tensor<4x128x128xbf16>, tensor<4x128x64xbf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<4x128x64xf32>
  return %4 : tensor<4x128x64xf32>
}

// Rows that are not aligned to 16 bytes are left to threads.
// REDEFINE: %{function} = odd_rows
// RUN: %{check} --check-prefixes=THREADS --implicit-check-not=cp.async -DMMA=m16n8k16.row.col.f32.f16.f16.f32
// THREADS: ld.global
// THREADS: st.shared.v4
// THREADS: mma.sync.aligned.[[MMA]]
func.func @odd_rows(%a: tensor<1x512x510xf16>, %b: tensor<1x510x512xf16>) -> tensor<1x512x512xf16> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %0 = tosa.matmul %a, %b, %zero, %zero : (tensor<1x512x510xf16>, tensor<1x510x512xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x512x512xf16>
  return %0 : tensor<1x512x512xf16>
}
