"builtin.module"() ({
  "func.func"() <{arg_attrs = [{tosagpu.name = "input_ids"}], function_type = (tensor<2x9xi64>) -> tensor<2x9x50xf16>, res_attrs = [{tosagpu.name = "logits"}], sym_name = "main"}> ({
  ^bb0(%arg0: tensor<2x9xi64>):
    %0 = "tosa.const"() <{values = dense_resource<transformer.wte.weight> : tensor<50x128xf16>}> : () -> tensor<50x128xf16>
    %1 = "tosa.const_shape"() <{values = dense<[1, 50, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %2 = "tosa.reshape"(%0, %1) : (tensor<50x128xf16>, !tosa.shape<3>) -> tensor<1x50x128xf16>
    %3 = "tosa.const_shape"() <{values = dense<18> : tensor<1xindex>}> : () -> !tosa.shape<1>
    %4 = "tosa.reshape"(%arg0, %3) : (tensor<2x9xi64>, !tosa.shape<1>) -> tensor<18xi64>
    %5 = "tosa.cast"(%4) : (tensor<18xi64>) -> tensor<18xi32>
    %6 = "tosa.const_shape"() <{values = dense<[1, 18]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %7 = "tosa.reshape"(%5, %6) : (tensor<18xi32>, !tosa.shape<2>) -> tensor<1x18xi32>
    %8 = "tosa.gather"(%2, %7) : (tensor<1x50x128xf16>, tensor<1x18xi32>) -> tensor<1x18x128xf16>
    %9 = "tosa.const_shape"() <{values = dense<[18, 128]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %10 = "tosa.reshape"(%8, %9) : (tensor<1x18x128xf16>, !tosa.shape<2>) -> tensor<18x128xf16>
    %11 = "tosa.const_shape"() <{values = dense<[2, 9, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %12 = "tosa.reshape"(%10, %11) : (tensor<18x128xf16>, !tosa.shape<3>) -> tensor<2x9x128xf16>
    %13 = "tosa.const"() <{values = dense_resource<transformer.wpe.weight> : tensor<16x128xf16>}> : () -> tensor<16x128xf16>
    %14 = "tosa.const_shape"() <{values = dense<[1, 16, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %15 = "tosa.reshape"(%13, %14) : (tensor<16x128xf16>, !tosa.shape<3>) -> tensor<1x16x128xf16>
    %16 = "tosa.const"() <{values = dense<[[0, 1, 2, 3, 4, 5, 6, 7, 8]]> : tensor<1x9xi32>}> : () -> tensor<1x9xi32>
    %17 = "tosa.gather"(%15, %16) : (tensor<1x16x128xf16>, tensor<1x9xi32>) -> tensor<1x9x128xf16>
    %18 = "tosa.const_shape"() <{values = dense<[9, 128]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %19 = "tosa.reshape"(%17, %18) : (tensor<1x9x128xf16>, !tosa.shape<2>) -> tensor<9x128xf16>
    %20 = "tosa.const_shape"() <{values = dense<[1, 9, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %21 = "tosa.reshape"(%19, %20) : (tensor<9x128xf16>, !tosa.shape<3>) -> tensor<1x9x128xf16>
    %22 = "tosa.add"(%12, %21) : (tensor<2x9x128xf16>, tensor<1x9x128xf16>) -> tensor<2x9x128xf16>
    %23 = "tosa.cast"(%22) : (tensor<2x9x128xf16>) -> tensor<2x9x128xf32>
    %24 = "tosa.reduce_sum"(%23) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %25 = "tosa.const"() <{values = dense<7.812500e-03> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %26 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %27 = "tosa.mul"(%24, %25, %26) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %28 = "tosa.sub"(%23, %27) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>) -> tensor<2x9x128xf32>
    %29 = "tosa.mul"(%28, %28, %26) : (tensor<2x9x128xf32>, tensor<2x9x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %30 = "tosa.reduce_sum"(%29) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %31 = "tosa.mul"(%30, %25, %26) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %32 = "tosa.const"() <{values = dense<9.99999974E-6> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %33 = "tosa.add"(%31, %32) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>) -> tensor<2x9x1xf32>
    %34 = "tosa.rsqrt"(%33) : (tensor<2x9x1xf32>) -> tensor<2x9x1xf32>
    %35 = "tosa.mul"(%28, %34, %26) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %36 = "tosa.const"() <{values = dense_resource<transformer.h.0.ln_1.weight> : tensor<128xf16>}> : () -> tensor<128xf16>
    %37 = "tosa.cast"(%36) : (tensor<128xf16>) -> tensor<128xf32>
    %38 = "tosa.const_shape"() <{values = dense<[1, 1, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %39 = "tosa.reshape"(%37, %38) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %40 = "tosa.mul"(%35, %39, %26) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %41 = "tosa.const"() <{values = dense_resource<transformer.h.0.ln_1.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %42 = "tosa.cast"(%41) : (tensor<128xf16>) -> tensor<128xf32>
    %43 = "tosa.reshape"(%42, %38) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %44 = "tosa.add"(%40, %43) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>) -> tensor<2x9x128xf32>
    %45 = "tosa.cast"(%44) : (tensor<2x9x128xf32>) -> tensor<2x9x128xf16>
    %46 = "tosa.const_shape"() <{values = dense<[1, 18, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %47 = "tosa.reshape"(%45, %46) : (tensor<2x9x128xf16>, !tosa.shape<3>) -> tensor<1x18x128xf16>
    %48 = "tosa.const"() <{values = dense_resource<transformer.h.0.attn.c_attn.weight> : tensor<128x384xf16>}> : () -> tensor<128x384xf16>
    %49 = "tosa.const_shape"() <{values = dense<[1, 128, 384]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %50 = "tosa.reshape"(%48, %49) : (tensor<128x384xf16>, !tosa.shape<3>) -> tensor<1x128x384xf16>
    %51 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf16>}> : () -> tensor<1xf16>
    %52 = "tosa.matmul"(%47, %50, %51, %51) : (tensor<1x18x128xf16>, tensor<1x128x384xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x18x384xf32>
    %53 = "tosa.const_shape"() <{values = dense<[18, 384]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %54 = "tosa.reshape"(%52, %53) : (tensor<1x18x384xf32>, !tosa.shape<2>) -> tensor<18x384xf32>
    %55 = "tosa.const"() <{values = dense_resource<transformer.h.0.attn.c_attn.bias> : tensor<384xf16>}> : () -> tensor<384xf16>
    %56 = "tosa.cast"(%55) : (tensor<384xf16>) -> tensor<384xf32>
    %57 = "tosa.const_shape"() <{values = dense<[1, 384]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %58 = "tosa.reshape"(%56, %57) : (tensor<384xf32>, !tosa.shape<2>) -> tensor<1x384xf32>
    %59 = "tosa.add"(%54, %58) : (tensor<18x384xf32>, tensor<1x384xf32>) -> tensor<18x384xf32>
    %60 = "tosa.cast"(%59) : (tensor<18x384xf32>) -> tensor<18x384xf16>
    %61 = "tosa.const_shape"() <{values = dense<[2, 9, 384]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %62 = "tosa.reshape"(%60, %61) : (tensor<18x384xf16>, !tosa.shape<3>) -> tensor<2x9x384xf16>
    %63 = "tosa.const_shape"() <{values = dense<0> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %64 = "tosa.slice"(%62, %63, %11) : (tensor<2x9x384xf16>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x9x128xf16>
    %65 = "tosa.const_shape"() <{values = dense<[2, 9, 2, 64]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %66 = "tosa.reshape"(%64, %65) : (tensor<2x9x128xf16>, !tosa.shape<4>) -> tensor<2x9x2x64xf16>
    %67 = "tosa.transpose"(%66) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x9x2x64xf16>) -> tensor<2x2x9x64xf16>
    %68 = "tosa.const_shape"() <{values = dense<[4, 9, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %69 = "tosa.reshape"(%67, %68) : (tensor<2x2x9x64xf16>, !tosa.shape<3>) -> tensor<4x9x64xf16>
    %70 = "tosa.const_shape"() <{values = dense<[0, 0, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %71 = "tosa.slice"(%62, %70, %11) : (tensor<2x9x384xf16>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x9x128xf16>
    %72 = "tosa.reshape"(%71, %65) : (tensor<2x9x128xf16>, !tosa.shape<4>) -> tensor<2x9x2x64xf16>
    %73 = "tosa.transpose"(%72) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x9x2x64xf16>) -> tensor<2x2x9x64xf16>
    %74 = "tosa.transpose"(%73) <{perms = array<i32: 0, 1, 3, 2>}> : (tensor<2x2x9x64xf16>) -> tensor<2x2x64x9xf16>
    %75 = "tosa.const_shape"() <{values = dense<[4, 64, 9]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %76 = "tosa.reshape"(%74, %75) : (tensor<2x2x64x9xf16>, !tosa.shape<3>) -> tensor<4x64x9xf16>
    %77 = "tosa.matmul"(%69, %76, %51, %51) : (tensor<4x9x64xf16>, tensor<4x64x9xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<4x9x9xf32>
    %78 = "tosa.const_shape"() <{values = dense<[2, 2, 9, 9]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %79 = "tosa.reshape"(%77, %78) : (tensor<4x9x9xf32>, !tosa.shape<4>) -> tensor<2x2x9x9xf32>
    %80 = "tosa.cast"(%79) : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x9xf16>
    %81 = "tosa.const"() <{values = dense<1.250000e-01> : tensor<1x1x1x1xf16>}> : () -> tensor<1x1x1x1xf16>
    %82 = "tosa.mul"(%80, %81, %26) : (tensor<2x2x9x9xf16>, tensor<1x1x1x1xf16>, tensor<1xi8>) -> tensor<2x2x9x9xf16>
    %83 = "tosa.const"() <{values = dense<[[[[0.000000e+00, -6.550400e+04, -6.550400e+04, -6.550400e+04, -6.550400e+04, -6.550400e+04, -6.550400e+04, -6.550400e+04, -6.550400e+04], [0.000000e+00, 0.000000e+00, -6.550400e+04, -6.550400e+04, -6.550400e+04, -6.550400e+04, -6.550400e+04, -6.550400e+04, -6.550400e+04], [0.000000e+00, 0.000000e+00, 0.000000e+00, -6.550400e+04, -6.550400e+04, -6.550400e+04, -6.550400e+04, -6.550400e+04, -6.550400e+04], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, -6.550400e+04, -6.550400e+04, -6.550400e+04, -6.550400e+04, -6.550400e+04], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, -6.550400e+04, -6.550400e+04, -6.550400e+04, -6.550400e+04], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, -6.550400e+04, -6.550400e+04, -6.550400e+04], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, -6.550400e+04, -6.550400e+04], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, -6.550400e+04], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00]]]]> : tensor<1x1x9x9xf16>}> : () -> tensor<1x1x9x9xf16>
    %84 = "tosa.const_shape"() <{values = dense<[2, 1, 1, 1]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %85 = "tosa.tile"(%83, %84) : (tensor<1x1x9x9xf16>, !tosa.shape<4>) -> tensor<2x1x9x9xf16>
    %86 = "tosa.add"(%82, %85) : (tensor<2x2x9x9xf16>, tensor<2x1x9x9xf16>) -> tensor<2x2x9x9xf16>
    %87 = "tosa.cast"(%86) : (tensor<2x2x9x9xf16>) -> tensor<2x2x9x9xf32>
    %88 = "tosa.reduce_max"(%87) <{axis = 3 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x1xf32>
    %89 = "tosa.sub"(%87, %88) : (tensor<2x2x9x9xf32>, tensor<2x2x9x1xf32>) -> tensor<2x2x9x9xf32>
    %90 = "tosa.exp"(%89) : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x9xf32>
    %91 = "tosa.reduce_sum"(%90) <{axis = 3 : i32}> : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x1xf32>
    %92 = "tosa.reciprocal"(%91) : (tensor<2x2x9x1xf32>) -> tensor<2x2x9x1xf32>
    %93 = "tosa.mul"(%90, %92, %26) : (tensor<2x2x9x9xf32>, tensor<2x2x9x1xf32>, tensor<1xi8>) -> tensor<2x2x9x9xf32>
    %94 = "tosa.cast"(%93) : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x9xf16>
    %95 = "tosa.const_shape"() <{values = dense<[4, 9, 9]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %96 = "tosa.reshape"(%94, %95) : (tensor<2x2x9x9xf16>, !tosa.shape<3>) -> tensor<4x9x9xf16>
    %97 = "tosa.const_shape"() <{values = dense<[0, 0, 256]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %98 = "tosa.slice"(%62, %97, %11) : (tensor<2x9x384xf16>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x9x128xf16>
    %99 = "tosa.reshape"(%98, %65) : (tensor<2x9x128xf16>, !tosa.shape<4>) -> tensor<2x9x2x64xf16>
    %100 = "tosa.transpose"(%99) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x9x2x64xf16>) -> tensor<2x2x9x64xf16>
    %101 = "tosa.reshape"(%100, %68) : (tensor<2x2x9x64xf16>, !tosa.shape<3>) -> tensor<4x9x64xf16>
    %102 = "tosa.matmul"(%96, %101, %51, %51) : (tensor<4x9x9xf16>, tensor<4x9x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<4x9x64xf32>
    %103 = "tosa.const_shape"() <{values = dense<[2, 2, 9, 64]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %104 = "tosa.reshape"(%102, %103) : (tensor<4x9x64xf32>, !tosa.shape<4>) -> tensor<2x2x9x64xf32>
    %105 = "tosa.cast"(%104) : (tensor<2x2x9x64xf32>) -> tensor<2x2x9x64xf16>
    %106 = "tosa.transpose"(%105) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x2x9x64xf16>) -> tensor<2x9x2x64xf16>
    %107 = "tosa.reshape"(%106, %46) : (tensor<2x9x2x64xf16>, !tosa.shape<3>) -> tensor<1x18x128xf16>
    %108 = "tosa.const"() <{values = dense_resource<transformer.h.0.attn.c_proj.weight> : tensor<128x128xf16>}> : () -> tensor<128x128xf16>
    %109 = "tosa.const_shape"() <{values = dense<[1, 128, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %110 = "tosa.reshape"(%108, %109) : (tensor<128x128xf16>, !tosa.shape<3>) -> tensor<1x128x128xf16>
    %111 = "tosa.matmul"(%107, %110, %51, %51) : (tensor<1x18x128xf16>, tensor<1x128x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x18x128xf32>
    %112 = "tosa.reshape"(%111, %9) : (tensor<1x18x128xf32>, !tosa.shape<2>) -> tensor<18x128xf32>
    %113 = "tosa.const"() <{values = dense_resource<transformer.h.0.attn.c_proj.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %114 = "tosa.cast"(%113) : (tensor<128xf16>) -> tensor<128xf32>
    %115 = "tosa.const_shape"() <{values = dense<[1, 128]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %116 = "tosa.reshape"(%114, %115) : (tensor<128xf32>, !tosa.shape<2>) -> tensor<1x128xf32>
    %117 = "tosa.add"(%112, %116) : (tensor<18x128xf32>, tensor<1x128xf32>) -> tensor<18x128xf32>
    %118 = "tosa.cast"(%117) : (tensor<18x128xf32>) -> tensor<18x128xf16>
    %119 = "tosa.reshape"(%118, %11) : (tensor<18x128xf16>, !tosa.shape<3>) -> tensor<2x9x128xf16>
    %120 = "tosa.add"(%119, %22) : (tensor<2x9x128xf16>, tensor<2x9x128xf16>) -> tensor<2x9x128xf16>
    %121 = "tosa.cast"(%120) : (tensor<2x9x128xf16>) -> tensor<2x9x128xf32>
    %122 = "tosa.reduce_sum"(%121) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %123 = "tosa.mul"(%122, %25, %26) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %124 = "tosa.sub"(%121, %123) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>) -> tensor<2x9x128xf32>
    %125 = "tosa.mul"(%124, %124, %26) : (tensor<2x9x128xf32>, tensor<2x9x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %126 = "tosa.reduce_sum"(%125) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %127 = "tosa.mul"(%126, %25, %26) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %128 = "tosa.add"(%127, %32) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>) -> tensor<2x9x1xf32>
    %129 = "tosa.rsqrt"(%128) : (tensor<2x9x1xf32>) -> tensor<2x9x1xf32>
    %130 = "tosa.mul"(%124, %129, %26) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %131 = "tosa.const"() <{values = dense_resource<transformer.h.0.ln_2.weight> : tensor<128xf16>}> : () -> tensor<128xf16>
    %132 = "tosa.cast"(%131) : (tensor<128xf16>) -> tensor<128xf32>
    %133 = "tosa.reshape"(%132, %38) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %134 = "tosa.mul"(%130, %133, %26) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %135 = "tosa.const"() <{values = dense_resource<transformer.h.0.ln_2.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %136 = "tosa.cast"(%135) : (tensor<128xf16>) -> tensor<128xf32>
    %137 = "tosa.reshape"(%136, %38) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %138 = "tosa.add"(%134, %137) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>) -> tensor<2x9x128xf32>
    %139 = "tosa.cast"(%138) : (tensor<2x9x128xf32>) -> tensor<2x9x128xf16>
    %140 = "tosa.reshape"(%139, %46) : (tensor<2x9x128xf16>, !tosa.shape<3>) -> tensor<1x18x128xf16>
    %141 = "tosa.const"() <{values = dense_resource<transformer.h.0.mlp.c_fc.weight> : tensor<128x512xf16>}> : () -> tensor<128x512xf16>
    %142 = "tosa.const_shape"() <{values = dense<[1, 128, 512]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %143 = "tosa.reshape"(%141, %142) : (tensor<128x512xf16>, !tosa.shape<3>) -> tensor<1x128x512xf16>
    %144 = "tosa.matmul"(%140, %143, %51, %51) : (tensor<1x18x128xf16>, tensor<1x128x512xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x18x512xf32>
    %145 = "tosa.const_shape"() <{values = dense<[18, 512]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %146 = "tosa.reshape"(%144, %145) : (tensor<1x18x512xf32>, !tosa.shape<2>) -> tensor<18x512xf32>
    %147 = "tosa.const"() <{values = dense_resource<transformer.h.0.mlp.c_fc.bias> : tensor<512xf16>}> : () -> tensor<512xf16>
    %148 = "tosa.cast"(%147) : (tensor<512xf16>) -> tensor<512xf32>
    %149 = "tosa.const_shape"() <{values = dense<[1, 512]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %150 = "tosa.reshape"(%148, %149) : (tensor<512xf32>, !tosa.shape<2>) -> tensor<1x512xf32>
    %151 = "tosa.add"(%146, %150) : (tensor<18x512xf32>, tensor<1x512xf32>) -> tensor<18x512xf32>
    %152 = "tosa.cast"(%151) : (tensor<18x512xf32>) -> tensor<18x512xf16>
    %153 = "tosa.const_shape"() <{values = dense<[2, 9, 512]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %154 = "tosa.reshape"(%152, %153) : (tensor<18x512xf16>, !tosa.shape<3>) -> tensor<2x9x512xf16>
    %155 = "tosa.const"() <{values = dense<5.000000e-01> : tensor<1x1x1xf16>}> : () -> tensor<1x1x1xf16>
    %156 = "tosa.mul"(%154, %155, %26) : (tensor<2x9x512xf16>, tensor<1x1x1xf16>, tensor<1xi8>) -> tensor<2x9x512xf16>
    %157 = "tosa.const"() <{values = dense<3.000000e+00> : tensor<1x1x1xf16>}> : () -> tensor<1x1x1xf16>
    %158 = "tosa.pow"(%154, %157) : (tensor<2x9x512xf16>, tensor<1x1x1xf16>) -> tensor<2x9x512xf16>
    %159 = "tosa.cast"(%158) : (tensor<2x9x512xf16>) -> tensor<2x9x512xf32>
    %160 = "tosa.const"() <{values = dense<4.471500e-02> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %161 = "tosa.mul"(%159, %160, %26) : (tensor<2x9x512xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x512xf32>
    %162 = "tosa.cast"(%161) : (tensor<2x9x512xf32>) -> tensor<2x9x512xf16>
    %163 = "tosa.add"(%154, %162) : (tensor<2x9x512xf16>, tensor<2x9x512xf16>) -> tensor<2x9x512xf16>
    %164 = "tosa.cast"(%163) : (tensor<2x9x512xf16>) -> tensor<2x9x512xf32>
    %165 = "tosa.const"() <{values = dense<0.797884583> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %166 = "tosa.mul"(%164, %165, %26) : (tensor<2x9x512xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x512xf32>
    %167 = "tosa.cast"(%166) : (tensor<2x9x512xf32>) -> tensor<2x9x512xf16>
    %168 = "tosa.tanh"(%167) : (tensor<2x9x512xf16>) -> tensor<2x9x512xf16>
    %169 = "tosa.const"() <{values = dense<1.000000e+00> : tensor<1x1x1xf16>}> : () -> tensor<1x1x1xf16>
    %170 = "tosa.add"(%168, %169) : (tensor<2x9x512xf16>, tensor<1x1x1xf16>) -> tensor<2x9x512xf16>
    %171 = "tosa.mul"(%156, %170, %26) : (tensor<2x9x512xf16>, tensor<2x9x512xf16>, tensor<1xi8>) -> tensor<2x9x512xf16>
    %172 = "tosa.const_shape"() <{values = dense<[1, 18, 512]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %173 = "tosa.reshape"(%171, %172) : (tensor<2x9x512xf16>, !tosa.shape<3>) -> tensor<1x18x512xf16>
    %174 = "tosa.const"() <{values = dense_resource<transformer.h.0.mlp.c_proj.weight> : tensor<512x128xf16>}> : () -> tensor<512x128xf16>
    %175 = "tosa.const_shape"() <{values = dense<[1, 512, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %176 = "tosa.reshape"(%174, %175) : (tensor<512x128xf16>, !tosa.shape<3>) -> tensor<1x512x128xf16>
    %177 = "tosa.matmul"(%173, %176, %51, %51) : (tensor<1x18x512xf16>, tensor<1x512x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x18x128xf32>
    %178 = "tosa.reshape"(%177, %9) : (tensor<1x18x128xf32>, !tosa.shape<2>) -> tensor<18x128xf32>
    %179 = "tosa.const"() <{values = dense_resource<transformer.h.0.mlp.c_proj.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %180 = "tosa.cast"(%179) : (tensor<128xf16>) -> tensor<128xf32>
    %181 = "tosa.reshape"(%180, %115) : (tensor<128xf32>, !tosa.shape<2>) -> tensor<1x128xf32>
    %182 = "tosa.add"(%178, %181) : (tensor<18x128xf32>, tensor<1x128xf32>) -> tensor<18x128xf32>
    %183 = "tosa.cast"(%182) : (tensor<18x128xf32>) -> tensor<18x128xf16>
    %184 = "tosa.reshape"(%183, %11) : (tensor<18x128xf16>, !tosa.shape<3>) -> tensor<2x9x128xf16>
    %185 = "tosa.add"(%120, %184) : (tensor<2x9x128xf16>, tensor<2x9x128xf16>) -> tensor<2x9x128xf16>
    %186 = "tosa.cast"(%185) : (tensor<2x9x128xf16>) -> tensor<2x9x128xf32>
    %187 = "tosa.reduce_sum"(%186) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %188 = "tosa.mul"(%187, %25, %26) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %189 = "tosa.sub"(%186, %188) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>) -> tensor<2x9x128xf32>
    %190 = "tosa.mul"(%189, %189, %26) : (tensor<2x9x128xf32>, tensor<2x9x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %191 = "tosa.reduce_sum"(%190) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %192 = "tosa.mul"(%191, %25, %26) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %193 = "tosa.add"(%192, %32) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>) -> tensor<2x9x1xf32>
    %194 = "tosa.rsqrt"(%193) : (tensor<2x9x1xf32>) -> tensor<2x9x1xf32>
    %195 = "tosa.mul"(%189, %194, %26) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %196 = "tosa.const"() <{values = dense_resource<transformer.h.1.ln_1.weight> : tensor<128xf16>}> : () -> tensor<128xf16>
    %197 = "tosa.cast"(%196) : (tensor<128xf16>) -> tensor<128xf32>
    %198 = "tosa.reshape"(%197, %38) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %199 = "tosa.mul"(%195, %198, %26) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %200 = "tosa.const"() <{values = dense_resource<transformer.h.1.ln_1.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %201 = "tosa.cast"(%200) : (tensor<128xf16>) -> tensor<128xf32>
    %202 = "tosa.reshape"(%201, %38) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %203 = "tosa.add"(%199, %202) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>) -> tensor<2x9x128xf32>
    %204 = "tosa.cast"(%203) : (tensor<2x9x128xf32>) -> tensor<2x9x128xf16>
    %205 = "tosa.reshape"(%204, %46) : (tensor<2x9x128xf16>, !tosa.shape<3>) -> tensor<1x18x128xf16>
    %206 = "tosa.const"() <{values = dense_resource<transformer.h.1.attn.c_attn.weight> : tensor<128x384xf16>}> : () -> tensor<128x384xf16>
    %207 = "tosa.reshape"(%206, %49) : (tensor<128x384xf16>, !tosa.shape<3>) -> tensor<1x128x384xf16>
    %208 = "tosa.matmul"(%205, %207, %51, %51) : (tensor<1x18x128xf16>, tensor<1x128x384xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x18x384xf32>
    %209 = "tosa.reshape"(%208, %53) : (tensor<1x18x384xf32>, !tosa.shape<2>) -> tensor<18x384xf32>
    %210 = "tosa.const"() <{values = dense_resource<transformer.h.1.attn.c_attn.bias> : tensor<384xf16>}> : () -> tensor<384xf16>
    %211 = "tosa.cast"(%210) : (tensor<384xf16>) -> tensor<384xf32>
    %212 = "tosa.reshape"(%211, %57) : (tensor<384xf32>, !tosa.shape<2>) -> tensor<1x384xf32>
    %213 = "tosa.add"(%209, %212) : (tensor<18x384xf32>, tensor<1x384xf32>) -> tensor<18x384xf32>
    %214 = "tosa.cast"(%213) : (tensor<18x384xf32>) -> tensor<18x384xf16>
    %215 = "tosa.reshape"(%214, %61) : (tensor<18x384xf16>, !tosa.shape<3>) -> tensor<2x9x384xf16>
    %216 = "tosa.slice"(%215, %63, %11) : (tensor<2x9x384xf16>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x9x128xf16>
    %217 = "tosa.reshape"(%216, %65) : (tensor<2x9x128xf16>, !tosa.shape<4>) -> tensor<2x9x2x64xf16>
    %218 = "tosa.transpose"(%217) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x9x2x64xf16>) -> tensor<2x2x9x64xf16>
    %219 = "tosa.reshape"(%218, %68) : (tensor<2x2x9x64xf16>, !tosa.shape<3>) -> tensor<4x9x64xf16>
    %220 = "tosa.slice"(%215, %70, %11) : (tensor<2x9x384xf16>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x9x128xf16>
    %221 = "tosa.reshape"(%220, %65) : (tensor<2x9x128xf16>, !tosa.shape<4>) -> tensor<2x9x2x64xf16>
    %222 = "tosa.transpose"(%221) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x9x2x64xf16>) -> tensor<2x2x9x64xf16>
    %223 = "tosa.transpose"(%222) <{perms = array<i32: 0, 1, 3, 2>}> : (tensor<2x2x9x64xf16>) -> tensor<2x2x64x9xf16>
    %224 = "tosa.reshape"(%223, %75) : (tensor<2x2x64x9xf16>, !tosa.shape<3>) -> tensor<4x64x9xf16>
    %225 = "tosa.matmul"(%219, %224, %51, %51) : (tensor<4x9x64xf16>, tensor<4x64x9xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<4x9x9xf32>
    %226 = "tosa.reshape"(%225, %78) : (tensor<4x9x9xf32>, !tosa.shape<4>) -> tensor<2x2x9x9xf32>
    %227 = "tosa.cast"(%226) : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x9xf16>
    %228 = "tosa.mul"(%227, %81, %26) : (tensor<2x2x9x9xf16>, tensor<1x1x1x1xf16>, tensor<1xi8>) -> tensor<2x2x9x9xf16>
    %229 = "tosa.add"(%228, %85) : (tensor<2x2x9x9xf16>, tensor<2x1x9x9xf16>) -> tensor<2x2x9x9xf16>
    %230 = "tosa.cast"(%229) : (tensor<2x2x9x9xf16>) -> tensor<2x2x9x9xf32>
    %231 = "tosa.reduce_max"(%230) <{axis = 3 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x1xf32>
    %232 = "tosa.sub"(%230, %231) : (tensor<2x2x9x9xf32>, tensor<2x2x9x1xf32>) -> tensor<2x2x9x9xf32>
    %233 = "tosa.exp"(%232) : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x9xf32>
    %234 = "tosa.reduce_sum"(%233) <{axis = 3 : i32}> : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x1xf32>
    %235 = "tosa.reciprocal"(%234) : (tensor<2x2x9x1xf32>) -> tensor<2x2x9x1xf32>
    %236 = "tosa.mul"(%233, %235, %26) : (tensor<2x2x9x9xf32>, tensor<2x2x9x1xf32>, tensor<1xi8>) -> tensor<2x2x9x9xf32>
    %237 = "tosa.cast"(%236) : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x9xf16>
    %238 = "tosa.reshape"(%237, %95) : (tensor<2x2x9x9xf16>, !tosa.shape<3>) -> tensor<4x9x9xf16>
    %239 = "tosa.slice"(%215, %97, %11) : (tensor<2x9x384xf16>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x9x128xf16>
    %240 = "tosa.reshape"(%239, %65) : (tensor<2x9x128xf16>, !tosa.shape<4>) -> tensor<2x9x2x64xf16>
    %241 = "tosa.transpose"(%240) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x9x2x64xf16>) -> tensor<2x2x9x64xf16>
    %242 = "tosa.reshape"(%241, %68) : (tensor<2x2x9x64xf16>, !tosa.shape<3>) -> tensor<4x9x64xf16>
    %243 = "tosa.matmul"(%238, %242, %51, %51) : (tensor<4x9x9xf16>, tensor<4x9x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<4x9x64xf32>
    %244 = "tosa.reshape"(%243, %103) : (tensor<4x9x64xf32>, !tosa.shape<4>) -> tensor<2x2x9x64xf32>
    %245 = "tosa.cast"(%244) : (tensor<2x2x9x64xf32>) -> tensor<2x2x9x64xf16>
    %246 = "tosa.transpose"(%245) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x2x9x64xf16>) -> tensor<2x9x2x64xf16>
    %247 = "tosa.reshape"(%246, %46) : (tensor<2x9x2x64xf16>, !tosa.shape<3>) -> tensor<1x18x128xf16>
    %248 = "tosa.const"() <{values = dense_resource<transformer.h.1.attn.c_proj.weight> : tensor<128x128xf16>}> : () -> tensor<128x128xf16>
    %249 = "tosa.reshape"(%248, %109) : (tensor<128x128xf16>, !tosa.shape<3>) -> tensor<1x128x128xf16>
    %250 = "tosa.matmul"(%247, %249, %51, %51) : (tensor<1x18x128xf16>, tensor<1x128x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x18x128xf32>
    %251 = "tosa.reshape"(%250, %9) : (tensor<1x18x128xf32>, !tosa.shape<2>) -> tensor<18x128xf32>
    %252 = "tosa.const"() <{values = dense_resource<transformer.h.1.attn.c_proj.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %253 = "tosa.cast"(%252) : (tensor<128xf16>) -> tensor<128xf32>
    %254 = "tosa.reshape"(%253, %115) : (tensor<128xf32>, !tosa.shape<2>) -> tensor<1x128xf32>
    %255 = "tosa.add"(%251, %254) : (tensor<18x128xf32>, tensor<1x128xf32>) -> tensor<18x128xf32>
    %256 = "tosa.cast"(%255) : (tensor<18x128xf32>) -> tensor<18x128xf16>
    %257 = "tosa.reshape"(%256, %11) : (tensor<18x128xf16>, !tosa.shape<3>) -> tensor<2x9x128xf16>
    %258 = "tosa.add"(%257, %185) : (tensor<2x9x128xf16>, tensor<2x9x128xf16>) -> tensor<2x9x128xf16>
    %259 = "tosa.cast"(%258) : (tensor<2x9x128xf16>) -> tensor<2x9x128xf32>
    %260 = "tosa.reduce_sum"(%259) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %261 = "tosa.mul"(%260, %25, %26) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %262 = "tosa.sub"(%259, %261) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>) -> tensor<2x9x128xf32>
    %263 = "tosa.mul"(%262, %262, %26) : (tensor<2x9x128xf32>, tensor<2x9x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %264 = "tosa.reduce_sum"(%263) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %265 = "tosa.mul"(%264, %25, %26) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %266 = "tosa.add"(%265, %32) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>) -> tensor<2x9x1xf32>
    %267 = "tosa.rsqrt"(%266) : (tensor<2x9x1xf32>) -> tensor<2x9x1xf32>
    %268 = "tosa.mul"(%262, %267, %26) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %269 = "tosa.const"() <{values = dense_resource<transformer.h.1.ln_2.weight> : tensor<128xf16>}> : () -> tensor<128xf16>
    %270 = "tosa.cast"(%269) : (tensor<128xf16>) -> tensor<128xf32>
    %271 = "tosa.reshape"(%270, %38) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %272 = "tosa.mul"(%268, %271, %26) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %273 = "tosa.const"() <{values = dense_resource<transformer.h.1.ln_2.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %274 = "tosa.cast"(%273) : (tensor<128xf16>) -> tensor<128xf32>
    %275 = "tosa.reshape"(%274, %38) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %276 = "tosa.add"(%272, %275) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>) -> tensor<2x9x128xf32>
    %277 = "tosa.cast"(%276) : (tensor<2x9x128xf32>) -> tensor<2x9x128xf16>
    %278 = "tosa.reshape"(%277, %46) : (tensor<2x9x128xf16>, !tosa.shape<3>) -> tensor<1x18x128xf16>
    %279 = "tosa.const"() <{values = dense_resource<transformer.h.1.mlp.c_fc.weight> : tensor<128x512xf16>}> : () -> tensor<128x512xf16>
    %280 = "tosa.reshape"(%279, %142) : (tensor<128x512xf16>, !tosa.shape<3>) -> tensor<1x128x512xf16>
    %281 = "tosa.matmul"(%278, %280, %51, %51) : (tensor<1x18x128xf16>, tensor<1x128x512xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x18x512xf32>
    %282 = "tosa.reshape"(%281, %145) : (tensor<1x18x512xf32>, !tosa.shape<2>) -> tensor<18x512xf32>
    %283 = "tosa.const"() <{values = dense_resource<transformer.h.1.mlp.c_fc.bias> : tensor<512xf16>}> : () -> tensor<512xf16>
    %284 = "tosa.cast"(%283) : (tensor<512xf16>) -> tensor<512xf32>
    %285 = "tosa.reshape"(%284, %149) : (tensor<512xf32>, !tosa.shape<2>) -> tensor<1x512xf32>
    %286 = "tosa.add"(%282, %285) : (tensor<18x512xf32>, tensor<1x512xf32>) -> tensor<18x512xf32>
    %287 = "tosa.cast"(%286) : (tensor<18x512xf32>) -> tensor<18x512xf16>
    %288 = "tosa.reshape"(%287, %153) : (tensor<18x512xf16>, !tosa.shape<3>) -> tensor<2x9x512xf16>
    %289 = "tosa.mul"(%288, %155, %26) : (tensor<2x9x512xf16>, tensor<1x1x1xf16>, tensor<1xi8>) -> tensor<2x9x512xf16>
    %290 = "tosa.pow"(%288, %157) : (tensor<2x9x512xf16>, tensor<1x1x1xf16>) -> tensor<2x9x512xf16>
    %291 = "tosa.cast"(%290) : (tensor<2x9x512xf16>) -> tensor<2x9x512xf32>
    %292 = "tosa.mul"(%291, %160, %26) : (tensor<2x9x512xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x512xf32>
    %293 = "tosa.cast"(%292) : (tensor<2x9x512xf32>) -> tensor<2x9x512xf16>
    %294 = "tosa.add"(%288, %293) : (tensor<2x9x512xf16>, tensor<2x9x512xf16>) -> tensor<2x9x512xf16>
    %295 = "tosa.cast"(%294) : (tensor<2x9x512xf16>) -> tensor<2x9x512xf32>
    %296 = "tosa.mul"(%295, %165, %26) : (tensor<2x9x512xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x512xf32>
    %297 = "tosa.cast"(%296) : (tensor<2x9x512xf32>) -> tensor<2x9x512xf16>
    %298 = "tosa.tanh"(%297) : (tensor<2x9x512xf16>) -> tensor<2x9x512xf16>
    %299 = "tosa.add"(%298, %169) : (tensor<2x9x512xf16>, tensor<1x1x1xf16>) -> tensor<2x9x512xf16>
    %300 = "tosa.mul"(%289, %299, %26) : (tensor<2x9x512xf16>, tensor<2x9x512xf16>, tensor<1xi8>) -> tensor<2x9x512xf16>
    %301 = "tosa.reshape"(%300, %172) : (tensor<2x9x512xf16>, !tosa.shape<3>) -> tensor<1x18x512xf16>
    %302 = "tosa.const"() <{values = dense_resource<transformer.h.1.mlp.c_proj.weight> : tensor<512x128xf16>}> : () -> tensor<512x128xf16>
    %303 = "tosa.reshape"(%302, %175) : (tensor<512x128xf16>, !tosa.shape<3>) -> tensor<1x512x128xf16>
    %304 = "tosa.matmul"(%301, %303, %51, %51) : (tensor<1x18x512xf16>, tensor<1x512x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x18x128xf32>
    %305 = "tosa.reshape"(%304, %9) : (tensor<1x18x128xf32>, !tosa.shape<2>) -> tensor<18x128xf32>
    %306 = "tosa.const"() <{values = dense_resource<transformer.h.1.mlp.c_proj.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %307 = "tosa.cast"(%306) : (tensor<128xf16>) -> tensor<128xf32>
    %308 = "tosa.reshape"(%307, %115) : (tensor<128xf32>, !tosa.shape<2>) -> tensor<1x128xf32>
    %309 = "tosa.add"(%305, %308) : (tensor<18x128xf32>, tensor<1x128xf32>) -> tensor<18x128xf32>
    %310 = "tosa.cast"(%309) : (tensor<18x128xf32>) -> tensor<18x128xf16>
    %311 = "tosa.reshape"(%310, %11) : (tensor<18x128xf16>, !tosa.shape<3>) -> tensor<2x9x128xf16>
    %312 = "tosa.add"(%258, %311) : (tensor<2x9x128xf16>, tensor<2x9x128xf16>) -> tensor<2x9x128xf16>
    %313 = "tosa.cast"(%312) : (tensor<2x9x128xf16>) -> tensor<2x9x128xf32>
    %314 = "tosa.reduce_sum"(%313) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %315 = "tosa.mul"(%314, %25, %26) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %316 = "tosa.sub"(%313, %315) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>) -> tensor<2x9x128xf32>
    %317 = "tosa.mul"(%316, %316, %26) : (tensor<2x9x128xf32>, tensor<2x9x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %318 = "tosa.reduce_sum"(%317) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %319 = "tosa.mul"(%318, %25, %26) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %320 = "tosa.add"(%319, %32) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>) -> tensor<2x9x1xf32>
    %321 = "tosa.rsqrt"(%320) : (tensor<2x9x1xf32>) -> tensor<2x9x1xf32>
    %322 = "tosa.mul"(%316, %321, %26) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %323 = "tosa.const"() <{values = dense_resource<transformer.ln_f.weight> : tensor<128xf16>}> : () -> tensor<128xf16>
    %324 = "tosa.cast"(%323) : (tensor<128xf16>) -> tensor<128xf32>
    %325 = "tosa.reshape"(%324, %38) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %326 = "tosa.mul"(%322, %325, %26) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %327 = "tosa.const"() <{values = dense_resource<transformer.ln_f.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %328 = "tosa.cast"(%327) : (tensor<128xf16>) -> tensor<128xf32>
    %329 = "tosa.reshape"(%328, %38) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %330 = "tosa.add"(%326, %329) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>) -> tensor<2x9x128xf32>
    %331 = "tosa.cast"(%330) : (tensor<2x9x128xf32>) -> tensor<2x9x128xf16>
    %332 = "tosa.reshape"(%331, %46) : (tensor<2x9x128xf16>, !tosa.shape<3>) -> tensor<1x18x128xf16>
    %333 = "tosa.transpose"(%0) <{perms = array<i32: 1, 0>}> : (tensor<50x128xf16>) -> tensor<128x50xf16>
    %334 = "tosa.const_shape"() <{values = dense<[1, 128, 50]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %335 = "tosa.reshape"(%333, %334) : (tensor<128x50xf16>, !tosa.shape<3>) -> tensor<1x128x50xf16>
    %336 = "tosa.matmul"(%332, %335, %51, %51) : (tensor<1x18x128xf16>, tensor<1x128x50xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x18x50xf32>
    %337 = "tosa.const_shape"() <{values = dense<[2, 9, 50]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %338 = "tosa.reshape"(%336, %337) : (tensor<1x18x50xf32>, !tosa.shape<3>) -> tensor<2x9x50xf32>
    %339 = "tosa.cast"(%338) : (tensor<2x9x50xf32>) -> tensor<2x9x50xf16>
    "func.return"(%339) : (tensor<2x9x50xf16>) -> ()
  }) : () -> ()
}) : () -> ()
