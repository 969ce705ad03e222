// DEFINE: %{prefer} = _warpgroup
// DEFINE: %{function} =
// DEFINE: %{check} = rm -rf %t \
// DEFINE:   && tosa-compile %s --target=sm_90a --function=%{function} -o %t.tgp --dump-kernels=%t --prefer=%{prefer} \
// DEFINE:   && cat %t/*.ptx | FileCheck %s

// One producer thread fills the stages, with few registers. The consumers
// multiply, and meet it only at mbarriers.
// MAINLOOP: .target sm_90a
// MAINLOOP: mbarrier.init
// MAINLOOP: griddepcontrol.wait
// MAINLOOP: elect.sync
// MAINLOOP: mbarrier.try_wait.parity
// MAINLOOP: mbarrier.arrive.expect_tx
// MAINLOOP: cp.async.bulk.tensor.[[LOAD]]
// PLAIN-NOT: ld.global
// MAINLOOP-NOT: bar.sync
// BIAS: ld.global
// BIAS-NOT: bar.sync
// MAINLOOP: mbarrier.try_wait.parity
// MAINLOOP-NEXT: bra
// MAINLOOP-NOT: {{bar.sync|ld.global|ld.shared}}
// MAINLOOP: wgmma.fence
// MAINLOOP: wgmma.mma_async.sync.aligned.m64n{{[0-9]+}}[[MMA]]
// MAINLOOP: wgmma.commit_group
// AHEAD-NEXT: wgmma.wait_group.sync.aligned 1;
// PROMOTE-NOT: wgmma
// PROMOTE: wgmma.wait_group.sync.aligned 0;
// RUNS: wgmma.wait_group.sync.aligned 0;
// RUNS: add.rn.f32
// TMASTORE: fence.proxy.async
// TMASTORE: cp.async.bulk.tensor.{{[0-9]}}d.global.shared::cta
// TMASTORE: cp.async.bulk.wait_group.read 0;

// REDEFINE: %{function} = matmul_f16
// RUN: %{check} --check-prefixes=MAINLOOP,PLAIN,AHEAD,TMASTORE -DLOAD=4d.shared::cluster.global -DMMA=k16.f32.f16.f16
// RUN: cat %t/*.ptx | FileCheck %s --check-prefix=LARGE --implicit-check-not=st.global
// LARGE: setmaxnreg.dec
// LARGE: multicast::cluster
// LARGE: setmaxnreg.inc
func.func @matmul_f16(%a: tensor<1x4096x4096xf16>, %b: tensor<1x4096x4096xf16>) -> tensor<1x4096x4096xf16> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %0 = tosa.matmul %a, %b, %zero, %zero : (tensor<1x4096x4096xf16>, tensor<1x4096x4096xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x4096x4096xf16>
  return %0 : tensor<1x4096x4096xf16>
}

// It promotes after runs of several steps.
// REDEFINE: %{function} = matmul_bf16
// RUN: %{check} --check-prefixes=MAINLOOP,PLAIN,AHEAD,RUNS,TMASTORE -DLOAD=4d.shared::cluster.global -DMMA=k16.f32.bf16.bf16
func.func @matmul_bf16(%a: tensor<1x1024x1024xbf16>) -> tensor<1x1024x1024xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xbf16>}> : () -> tensor<1xbf16>
  %0 = tosa.matmul %a, %a, %zero, %zero : (tensor<1x1024x1024xbf16>, tensor<1x1024x1024xbf16>, tensor<1xbf16>, tensor<1xbf16>) -> tensor<1x1024x1024xf32>
  return %0 : tensor<1x1024x1024xf32>
}

// REDEFINE: %{function} = matmul_fp8
// RUN: %{check} --check-prefixes=MAINLOOP,PLAIN,PROMOTE,TMASTORE -DLOAD=4d.shared::cluster.global -DMMA=k32.f32.e4m3.e4m3
func.func @matmul_fp8(%a: tensor<1x1024x1024xf8E4M3FN>) -> tensor<1x1024x1024xf16> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf8E4M3FN>}> : () -> tensor<1xf8E4M3FN>
  %0 = tosa.matmul %a, %a, %zero, %zero : (tensor<1x1024x1024xf8E4M3FN>, tensor<1x1024x1024xf8E4M3FN>, tensor<1xf8E4M3FN>, tensor<1xf8E4M3FN>) -> tensor<1x1024x1024xf16>
  return %0 : tensor<1x1024x1024xf16>
}

// REDEFINE: %{function} = matmul_i8
// RUN: %{check} --check-prefixes=MAINLOOP,PLAIN,AHEAD,TMASTORE -DLOAD=4d.shared::cluster.global -DMMA=k32.s32.s8.s8
func.func @matmul_i8(%a: tensor<1x1024x1024xi8>) -> tensor<1x1024x1024xi32> {
  %zero = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.matmul %a, %a, %zero, %zero : (tensor<1x1024x1024xi8>, tensor<1x1024x1024xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1024x1024xi32>
  return %0 : tensor<1x1024x1024xi32>
}

// REDEFINE: %{function} = matmul_f32
// RUN: %{check} --check-prefixes=MAINLOOP,PLAIN,PROMOTE,TMASTORE --implicit-check-not=tf32 -DLOAD=4d.shared::cluster.global -DMMA=k16.f32.bf16.bf16
// RUN: cat %t/*.ptx | FileCheck %s --check-prefix=SPLIT
// SPLIT: bf16x3_split<
// SPLIT: matmul_warpgroup<{{.*}} bf16x3
func.func @matmul_f32(%a: tensor<1x1024x1024xf32>) -> tensor<1x1024x1024xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = tosa.matmul %a, %a, %zero, %zero : (tensor<1x1024x1024xf32>, tensor<1x1024x1024xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1024x1024xf32>
  return %0 : tensor<1x1024x1024xf32>
}

// The bias arrives during the main loop.
// REDEFINE: %{function} = conv_f16
// RUN: %{check} --check-prefixes=MAINLOOP,AHEAD,BIAS -DLOAD=4d.shared::cluster.global.im2col -DMMA=k16.f32.f16.f16
func.func @conv_f16(%x: tensor<8x28x28x64xf16>, %w: tensor<64x3x3x64xf16>, %b: tensor<64xf16>) -> tensor<8x28x28x64xf16> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %0 = tosa.conv2d %x, %w, %b, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<8x28x28x64xf16>, tensor<64x3x3x64xf16>, tensor<64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<8x28x28x64xf16>
  return %0 : tensor<8x28x28x64xf16>
}

// A tile is as narrow as fills the wave, and the last ones load only their own
// rows. The bias is loaded for all rows, and f16 is added in pairs.
// REDEFINE: %{function} = ragged_layer
// RUN: %{check} --check-prefix=RAGGED
// RAGGED: matmul_warpgroup<{{.*}} tile_n = {{(80|112|144|160|176|208|224|240)}},
// RAGGED-SAME: short_lhs, short_rhs
// RAGGED-SAME: per_column
// RAGGED: add.rn.f16x2
func.func @ragged_layer(%x: tensor<1x1000x768xf16>, %w: tensor<1x2296x768xf16>, %b: tensor<1x1x2296xf16>) -> tensor<1x1000x2296xf16> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %0 = tosa.transpose %w {perms = array<i32: 0, 2, 1>} : (tensor<1x2296x768xf16>) -> tensor<1x768x2296xf16>
  %1 = tosa.matmul %x, %0, %zero, %zero : (tensor<1x1000x768xf16>, tensor<1x768x2296xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x1000x2296xf16>
  %2 = tosa.add %1, %b : (tensor<1x1000x2296xf16>, tensor<1x1x2296xf16>) -> tensor<1x1000x2296xf16>
  return %2 : tensor<1x1000x2296xf16>
}

// TMA reads half of the channels where they lie, so there is no other kernel.
// REDEFINE: %{function} = conv_of_a_slice
// RUN: %{check} --check-prefix=SLICE --implicit-check-not="move<"
// SLICE: conv_warpgroup<
func.func @conv_of_a_slice(%x: tensor<8x28x28x128xf16>, %w: tensor<64x3x3x64xf16>, %b: tensor<64xf16>) -> tensor<8x28x28x64xf16> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %start = tosa.const_shape {values = dense<[0, 0, 0, 64]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %size = tosa.const_shape {values = dense<[8, 28, 28, 64]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %half = tosa.slice %x, %start, %size : (tensor<8x28x28x128xf16>, !tosa.shape<4>, !tosa.shape<4>) -> tensor<8x28x28x64xf16>
  %0 = tosa.conv2d %half, %w, %b, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<8x28x28x64xf16>, tensor<64x3x3x64xf16>, tensor<64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<8x28x28x64xf16>
  return %0 : tensor<8x28x28x64xf16>
}

// The softmax weights go from the QK GEMM to the PV GEMM in registers.
// REDEFINE: %{function} = attention_f16
// REDEFINE: %{prefer} = "attention_warpgroup.*tile_n = 128"
// RUN: %{check} --check-prefix=ATTENTION
// ATTENTION: attention_warpgroup<
// ATTENTION: cp.async.bulk.tensor
// ATTENTION: wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16
// ATTENTION-NOT: st.shared
// ATTENTION: shfl.sync
// ATTENTION-NOT: st.shared
// ATTENTION: wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16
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

// TMA cannot take these rows, and they are too few to pay for a copy.
// REDEFINE: %{prefer} =
// REDEFINE: %{function} = odd_rows
// RUN: %{check} --check-prefix=REFUSED --implicit-check-not=wgmma --implicit-check-not=cp.async.bulk
// REFUSED: mma.sync.aligned.m16n8k16
func.func @odd_rows(%a: tensor<1x128x510xf16>, %b: tensor<1x510x128xf16>) -> tensor<1x128x128xf16> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %0 = tosa.matmul %a, %b, %zero, %zero : (tensor<1x128x510xf16>, tensor<1x510x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x128x128xf16>
  return %0 : tensor<1x128x128xf16>
}
