// Stands for the files with PTX that users keep, with program.tgp, which was made
// from it in format version 2. Never change either.
// The results are x + 1, and the right half of x + 2.
!x = memref<2x8xi32>
!half = memref<2x4xi32>
tosagpu.program @main(%x: !x) -> (!x, !half) attributes {arena_bytes = 1024, format = 1} {
  %0 = tosagpu.alloc at 0 : !x
  %1 = tosagpu.alloc at 256 : !x
  %2 = tosagpu.alloc at 512 : !half
  %3 = tosagpu.alloc at 768 : !half
  tosagpu.dispatch @increment ins(%x : !x) outs(%0 : !x) constants [] grid [1, 1, 1]
  tosagpu.dispatch @increment ins(%x : !x) outs(%1 : !x) constants [] grid [1, 1, 1]
  tosagpu.barrier
  tosagpu.dispatch @right_half ins(%1 : !x) outs(%2 : !half) constants [] grid [1, 1, 1]
  tosagpu.barrier
  tosagpu.dispatch @resident ins(%2 : !half) outs(%3 : !half) constants [] grid [1, 1, 1]
  tosagpu.return %0, %3 : !x, !half
}
tosagpu.ptx_kernel @increment #tosagpu.increment<> {
    reads = 1, writes = 1, sm = 90, local_size = 16, starts_early,
    checksum = -5886380545857833765,
    ptx = ".version 8.0\n.target sm_90a\n.address_size 64\n.visible .entry kernel(.param .u64 from, .param .u64 to)\n{\n.reg .pred %p;\n.reg .b32 %r<4>;\n.reg .b64 %a<4>;\ngriddepcontrol.launch_dependents;\ngriddepcontrol.wait;\nmov.u32 %r0, %tid.x;\nmul.wide.u32 %a0, %r0, 4;\nld.param.u64 %a1, [from];\nadd.u64 %a1, %a1, %a0;\nld.global.u32 %r1, [%a1];\nadd.u32 %r1, %r1, 1;\nld.param.u64 %a1, [to];\nadd.u64 %a1, %a1, %a0;\nst.global.u32 [%a1], %r1;\nret;\n}\n"}
tosagpu.ptx_kernel @right_half #tosagpu.right_half<> {
    reads = 1, writes = 1, sm = 90, local_size = 8, shared_bytes = 65536, starts_early,
    tensor_maps = [{buffer = 0, element_bytes = 4, offset = 16, swizzle = 0,
      extents = array<i32: 4, 2>, strides = array<i32: 32>, box = array<i32: 4, 2>,
      steps = array<i32: 1, 1>, lower_corner = array<i32>, upper_corner = array<i32>}],
    checksum = -732531428740905527,
    ptx = ".version 8.0\n.target sm_90a\n.address_size 64\n.extern .shared .align 128 .b8 stage[];\n.visible .entry kernel(.param .u64 from, .param .u64 to, .param .align 64 .b8 map[128])\n{\n.reg .pred %p;\n.reg .b32 %r<4>;\n.reg .b64 %a<4>;\ngriddepcontrol.launch_dependents;\ngriddepcontrol.wait;\nmov.u32 %r0, %tid.x;\nmul.wide.u32 %a0, %r0, 4;\nmov.u32 %r2, stage;\nmov.u64 %a2, map;\ncvta.param.u64 %a2, %a2;\nsetp.eq.u32 %p, %r0, 0;\n@%p mbarrier.init.shared.b64 [%r2+128], 1;\nfence.proxy.async;\nbar.sync 0;\n@%p mbarrier.arrive.expect_tx.shared.b64 _, [%r2+128], 32;\n@%p cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%r2], [%a2, {0, 0}], [%r2+128];\nwait:\nmbarrier.try_wait.parity.shared.b64 %p, [%r2+128], 0;\n@!%p bra wait;\nmad.lo.u32 %r3, %r0, 4, %r2;\nld.shared.u32 %r1, [%r3];\nld.param.u64 %a1, [to];\nadd.u64 %a1, %a1, %a0;\nst.global.u32 [%a1], %r1;\nret;\n}\n"}
tosagpu.ptx_kernel @resident #tosagpu.resident<> {
    reads = 1, writes = 1, sm = 90, local_size = 8, resident,
    checksum = -242486694508176209,
    ptx = ".version 8.0\n.target sm_90a\n.address_size 64\n.visible .entry kernel(.param .u64 from, .param .u64 to)\n{\n.reg .pred %p;\n.reg .b32 %r<4>;\n.reg .b64 %a<4>;\nmov.u32 %r0, %tid.x;\nmul.wide.u32 %a0, %r0, 4;\nld.param.u64 %a1, [from];\nadd.u64 %a1, %a1, %a0;\nld.global.u32 %r1, [%a1];\nadd.u32 %r1, %r1, 1;\nld.param.u64 %a1, [to];\nadd.u64 %a1, %a1, %a0;\nst.global.u32 [%a1], %r1;\nret;\n}\n"}
