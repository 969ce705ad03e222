tosagpu_layer(Dialect
  AttentionOp.cpp Constants.cpp KernelOps.cpp TosaGpuDialect.cpp TosaGpuOps.cpp
  USES Kernels)
tosagpu_tablegen(Dialect TosaGpu.td
  TosaGpuDialect.h.inc -gen-dialect-decls
  TosaGpuDialect.cpp.inc -gen-dialect-defs
  TosaGpuAttrs.h.inc -gen-attrdef-decls
  TosaGpuAttrs.cpp.inc -gen-attrdef-defs
  TosaGpuOps.h.inc -gen-op-decls
  TosaGpuOps.cpp.inc -gen-op-defs)
