"builtin.module"() ({
  "func.func"() <{arg_attrs = [{tosagpu.name = "input_ids"}], function_type = (tensor<2x9xi64>) -> tensor<2x9x50xf32>, res_attrs = [{tosagpu.name = "logits"}], sym_name = "main"}> ({
  ^bb0(%arg0: tensor<2x9xi64>):
    %0 = "tosa.const"() <{values = dense_resource<transformer.wte.weight> : tensor<50x128xf32>}> : () -> tensor<50x128xf32>
    %1 = "tosa.const_shape"() <{values = dense<[1, 50, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %2 = "tosa.reshape"(%0, %1) : (tensor<50x128xf32>, !tosa.shape<3>) -> tensor<1x50x128xf32>
    %3 = "tosa.const_shape"() <{values = dense<18> : tensor<1xindex>}> : () -> !tosa.shape<1>
    %4 = "tosa.reshape"(%arg0, %3) : (tensor<2x9xi64>, !tosa.shape<1>) -> tensor<18xi64>
    %5 = "tosa.cast"(%4) : (tensor<18xi64>) -> tensor<18xi32>
    %6 = "tosa.const_shape"() <{values = dense<[1, 18]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %7 = "tosa.reshape"(%5, %6) : (tensor<18xi32>, !tosa.shape<2>) -> tensor<1x18xi32>
    %8 = "tosa.gather"(%2, %7) : (tensor<1x50x128xf32>, tensor<1x18xi32>) -> tensor<1x18x128xf32>
    %9 = "tosa.const_shape"() <{values = dense<[18, 128]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %10 = "tosa.reshape"(%8, %9) : (tensor<1x18x128xf32>, !tosa.shape<2>) -> tensor<18x128xf32>
    %11 = "tosa.const_shape"() <{values = dense<[2, 9, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %12 = "tosa.reshape"(%10, %11) : (tensor<18x128xf32>, !tosa.shape<3>) -> tensor<2x9x128xf32>
    %13 = "tosa.const"() <{values = dense_resource<transformer.wpe.weight> : tensor<16x128xf32>}> : () -> tensor<16x128xf32>
    %14 = "tosa.const_shape"() <{values = dense<[1, 16, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %15 = "tosa.reshape"(%13, %14) : (tensor<16x128xf32>, !tosa.shape<3>) -> tensor<1x16x128xf32>
    %16 = "tosa.const"() <{values = dense<[[0, 1, 2, 3, 4, 5, 6, 7, 8]]> : tensor<1x9xi32>}> : () -> tensor<1x9xi32>
    %17 = "tosa.gather"(%15, %16) : (tensor<1x16x128xf32>, tensor<1x9xi32>) -> tensor<1x9x128xf32>
    %18 = "tosa.const_shape"() <{values = dense<[9, 128]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %19 = "tosa.reshape"(%17, %18) : (tensor<1x9x128xf32>, !tosa.shape<2>) -> tensor<9x128xf32>
    %20 = "tosa.const_shape"() <{values = dense<[1, 9, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %21 = "tosa.reshape"(%19, %20) : (tensor<9x128xf32>, !tosa.shape<3>) -> tensor<1x9x128xf32>
    %22 = "tosa.add"(%12, %21) : (tensor<2x9x128xf32>, tensor<1x9x128xf32>) -> tensor<2x9x128xf32>
    %23 = "tosa.reduce_sum"(%22) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %24 = "tosa.const"() <{values = dense<7.812500e-03> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %25 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %26 = "tosa.mul"(%23, %24, %25) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %27 = "tosa.sub"(%22, %26) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>) -> tensor<2x9x128xf32>
    %28 = "tosa.mul"(%27, %27, %25) : (tensor<2x9x128xf32>, tensor<2x9x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %29 = "tosa.reduce_sum"(%28) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %30 = "tosa.mul"(%29, %24, %25) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %31 = "tosa.const"() <{values = dense<9.99999974E-6> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %32 = "tosa.add"(%30, %31) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>) -> tensor<2x9x1xf32>
    %33 = "tosa.rsqrt"(%32) : (tensor<2x9x1xf32>) -> tensor<2x9x1xf32>
    %34 = "tosa.mul"(%27, %33, %25) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %35 = "tosa.const"() <{values = dense_resource<transformer.h.0.ln_1.weight> : tensor<128xf32>}> : () -> tensor<128xf32>
    %36 = "tosa.const_shape"() <{values = dense<[1, 1, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %37 = "tosa.reshape"(%35, %36) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %38 = "tosa.mul"(%34, %37, %25) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %39 = "tosa.const"() <{values = dense_resource<transformer.h.0.ln_1.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %40 = "tosa.reshape"(%39, %36) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %41 = "tosa.add"(%38, %40) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>) -> tensor<2x9x128xf32>
    %42 = "tosa.const_shape"() <{values = dense<[1, 18, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %43 = "tosa.reshape"(%41, %42) : (tensor<2x9x128xf32>, !tosa.shape<3>) -> tensor<1x18x128xf32>
    %44 = "tosa.const"() <{values = dense_resource<transformer.h.0.attn.c_attn.weight> : tensor<128x384xf32>}> : () -> tensor<128x384xf32>
    %45 = "tosa.const_shape"() <{values = dense<[1, 128, 384]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %46 = "tosa.reshape"(%44, %45) : (tensor<128x384xf32>, !tosa.shape<3>) -> tensor<1x128x384xf32>
    %47 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %48 = "tosa.matmul"(%43, %46, %47, %47) : (tensor<1x18x128xf32>, tensor<1x128x384xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x18x384xf32>
    %49 = "tosa.const_shape"() <{values = dense<[18, 384]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %50 = "tosa.reshape"(%48, %49) : (tensor<1x18x384xf32>, !tosa.shape<2>) -> tensor<18x384xf32>
    %51 = "tosa.const"() <{values = dense_resource<transformer.h.0.attn.c_attn.bias> : tensor<384xf32>}> : () -> tensor<384xf32>
    %52 = "tosa.const_shape"() <{values = dense<[1, 384]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %53 = "tosa.reshape"(%51, %52) : (tensor<384xf32>, !tosa.shape<2>) -> tensor<1x384xf32>
    %54 = "tosa.add"(%50, %53) : (tensor<18x384xf32>, tensor<1x384xf32>) -> tensor<18x384xf32>
    %55 = "tosa.const_shape"() <{values = dense<[2, 9, 384]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %56 = "tosa.reshape"(%54, %55) : (tensor<18x384xf32>, !tosa.shape<3>) -> tensor<2x9x384xf32>
    %57 = "tosa.const_shape"() <{values = dense<0> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %58 = "tosa.slice"(%56, %57, %11) : (tensor<2x9x384xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x9x128xf32>
    %59 = "tosa.const_shape"() <{values = dense<[2, 9, 2, 64]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %60 = "tosa.reshape"(%58, %59) : (tensor<2x9x128xf32>, !tosa.shape<4>) -> tensor<2x9x2x64xf32>
    %61 = "tosa.transpose"(%60) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x9x2x64xf32>) -> tensor<2x2x9x64xf32>
    %62 = "tosa.const_shape"() <{values = dense<[4, 9, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %63 = "tosa.reshape"(%61, %62) : (tensor<2x2x9x64xf32>, !tosa.shape<3>) -> tensor<4x9x64xf32>
    %64 = "tosa.const_shape"() <{values = dense<[0, 0, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %65 = "tosa.slice"(%56, %64, %11) : (tensor<2x9x384xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x9x128xf32>
    %66 = "tosa.reshape"(%65, %59) : (tensor<2x9x128xf32>, !tosa.shape<4>) -> tensor<2x9x2x64xf32>
    %67 = "tosa.transpose"(%66) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x9x2x64xf32>) -> tensor<2x2x9x64xf32>
    %68 = "tosa.transpose"(%67) <{perms = array<i32: 0, 1, 3, 2>}> : (tensor<2x2x9x64xf32>) -> tensor<2x2x64x9xf32>
    %69 = "tosa.const_shape"() <{values = dense<[4, 64, 9]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %70 = "tosa.reshape"(%68, %69) : (tensor<2x2x64x9xf32>, !tosa.shape<3>) -> tensor<4x64x9xf32>
    %71 = "tosa.matmul"(%63, %70, %47, %47) : (tensor<4x9x64xf32>, tensor<4x64x9xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4x9x9xf32>
    %72 = "tosa.const_shape"() <{values = dense<[2, 2, 9, 9]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %73 = "tosa.reshape"(%71, %72) : (tensor<4x9x9xf32>, !tosa.shape<4>) -> tensor<2x2x9x9xf32>
    %74 = "tosa.const"() <{values = dense<1.250000e-01> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %75 = "tosa.mul"(%73, %74, %25) : (tensor<2x2x9x9xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x2x9x9xf32>
    %76 = "tosa.const"() <{values = dense<[[[[0.000000e+00, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38], [0.000000e+00, 0.000000e+00, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38], [0.000000e+00, 0.000000e+00, 0.000000e+00, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, -3.40282347E+38, -3.40282347E+38, -3.40282347E+38], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, -3.40282347E+38, -3.40282347E+38], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, -3.40282347E+38], [0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00, 0.000000e+00]]]]> : tensor<1x1x9x9xf32>}> : () -> tensor<1x1x9x9xf32>
    %77 = "tosa.const_shape"() <{values = dense<[2, 1, 1, 1]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %78 = "tosa.tile"(%76, %77) : (tensor<1x1x9x9xf32>, !tosa.shape<4>) -> tensor<2x1x9x9xf32>
    %79 = "tosa.add"(%75, %78) : (tensor<2x2x9x9xf32>, tensor<2x1x9x9xf32>) -> tensor<2x2x9x9xf32>
    %80 = "tosa.reduce_max"(%79) <{axis = 3 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x1xf32>
    %81 = "tosa.sub"(%79, %80) : (tensor<2x2x9x9xf32>, tensor<2x2x9x1xf32>) -> tensor<2x2x9x9xf32>
    %82 = "tosa.exp"(%81) : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x9xf32>
    %83 = "tosa.reduce_sum"(%82) <{axis = 3 : i32}> : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x1xf32>
    %84 = "tosa.reciprocal"(%83) : (tensor<2x2x9x1xf32>) -> tensor<2x2x9x1xf32>
    %85 = "tosa.mul"(%82, %84, %25) : (tensor<2x2x9x9xf32>, tensor<2x2x9x1xf32>, tensor<1xi8>) -> tensor<2x2x9x9xf32>
    %86 = "tosa.const_shape"() <{values = dense<[4, 9, 9]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %87 = "tosa.reshape"(%85, %86) : (tensor<2x2x9x9xf32>, !tosa.shape<3>) -> tensor<4x9x9xf32>
    %88 = "tosa.const_shape"() <{values = dense<[0, 0, 256]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %89 = "tosa.slice"(%56, %88, %11) : (tensor<2x9x384xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x9x128xf32>
    %90 = "tosa.reshape"(%89, %59) : (tensor<2x9x128xf32>, !tosa.shape<4>) -> tensor<2x9x2x64xf32>
    %91 = "tosa.transpose"(%90) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x9x2x64xf32>) -> tensor<2x2x9x64xf32>
    %92 = "tosa.reshape"(%91, %62) : (tensor<2x2x9x64xf32>, !tosa.shape<3>) -> tensor<4x9x64xf32>
    %93 = "tosa.matmul"(%87, %92, %47, %47) : (tensor<4x9x9xf32>, tensor<4x9x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4x9x64xf32>
    %94 = "tosa.const_shape"() <{values = dense<[2, 2, 9, 64]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %95 = "tosa.reshape"(%93, %94) : (tensor<4x9x64xf32>, !tosa.shape<4>) -> tensor<2x2x9x64xf32>
    %96 = "tosa.transpose"(%95) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x2x9x64xf32>) -> tensor<2x9x2x64xf32>
    %97 = "tosa.reshape"(%96, %42) : (tensor<2x9x2x64xf32>, !tosa.shape<3>) -> tensor<1x18x128xf32>
    %98 = "tosa.const"() <{values = dense_resource<transformer.h.0.attn.c_proj.weight> : tensor<128x128xf32>}> : () -> tensor<128x128xf32>
    %99 = "tosa.const_shape"() <{values = dense<[1, 128, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %100 = "tosa.reshape"(%98, %99) : (tensor<128x128xf32>, !tosa.shape<3>) -> tensor<1x128x128xf32>
    %101 = "tosa.matmul"(%97, %100, %47, %47) : (tensor<1x18x128xf32>, tensor<1x128x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x18x128xf32>
    %102 = "tosa.reshape"(%101, %9) : (tensor<1x18x128xf32>, !tosa.shape<2>) -> tensor<18x128xf32>
    %103 = "tosa.const"() <{values = dense_resource<transformer.h.0.attn.c_proj.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %104 = "tosa.const_shape"() <{values = dense<[1, 128]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %105 = "tosa.reshape"(%103, %104) : (tensor<128xf32>, !tosa.shape<2>) -> tensor<1x128xf32>
    %106 = "tosa.add"(%102, %105) : (tensor<18x128xf32>, tensor<1x128xf32>) -> tensor<18x128xf32>
    %107 = "tosa.reshape"(%106, %11) : (tensor<18x128xf32>, !tosa.shape<3>) -> tensor<2x9x128xf32>
    %108 = "tosa.add"(%107, %22) : (tensor<2x9x128xf32>, tensor<2x9x128xf32>) -> tensor<2x9x128xf32>
    %109 = "tosa.reduce_sum"(%108) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %110 = "tosa.mul"(%109, %24, %25) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %111 = "tosa.sub"(%108, %110) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>) -> tensor<2x9x128xf32>
    %112 = "tosa.mul"(%111, %111, %25) : (tensor<2x9x128xf32>, tensor<2x9x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %113 = "tosa.reduce_sum"(%112) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %114 = "tosa.mul"(%113, %24, %25) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %115 = "tosa.add"(%114, %31) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>) -> tensor<2x9x1xf32>
    %116 = "tosa.rsqrt"(%115) : (tensor<2x9x1xf32>) -> tensor<2x9x1xf32>
    %117 = "tosa.mul"(%111, %116, %25) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %118 = "tosa.const"() <{values = dense_resource<transformer.h.0.ln_2.weight> : tensor<128xf32>}> : () -> tensor<128xf32>
    %119 = "tosa.reshape"(%118, %36) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %120 = "tosa.mul"(%117, %119, %25) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %121 = "tosa.const"() <{values = dense_resource<transformer.h.0.ln_2.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %122 = "tosa.reshape"(%121, %36) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %123 = "tosa.add"(%120, %122) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>) -> tensor<2x9x128xf32>
    %124 = "tosa.reshape"(%123, %42) : (tensor<2x9x128xf32>, !tosa.shape<3>) -> tensor<1x18x128xf32>
    %125 = "tosa.const"() <{values = dense_resource<transformer.h.0.mlp.c_fc.weight> : tensor<128x512xf32>}> : () -> tensor<128x512xf32>
    %126 = "tosa.const_shape"() <{values = dense<[1, 128, 512]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %127 = "tosa.reshape"(%125, %126) : (tensor<128x512xf32>, !tosa.shape<3>) -> tensor<1x128x512xf32>
    %128 = "tosa.matmul"(%124, %127, %47, %47) : (tensor<1x18x128xf32>, tensor<1x128x512xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x18x512xf32>
    %129 = "tosa.const_shape"() <{values = dense<[18, 512]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %130 = "tosa.reshape"(%128, %129) : (tensor<1x18x512xf32>, !tosa.shape<2>) -> tensor<18x512xf32>
    %131 = "tosa.const"() <{values = dense_resource<transformer.h.0.mlp.c_fc.bias> : tensor<512xf32>}> : () -> tensor<512xf32>
    %132 = "tosa.const_shape"() <{values = dense<[1, 512]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %133 = "tosa.reshape"(%131, %132) : (tensor<512xf32>, !tosa.shape<2>) -> tensor<1x512xf32>
    %134 = "tosa.add"(%130, %133) : (tensor<18x512xf32>, tensor<1x512xf32>) -> tensor<18x512xf32>
    %135 = "tosa.const_shape"() <{values = dense<[2, 9, 512]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %136 = "tosa.reshape"(%134, %135) : (tensor<18x512xf32>, !tosa.shape<3>) -> tensor<2x9x512xf32>
    %137 = "tosa.const"() <{values = dense<5.000000e-01> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %138 = "tosa.mul"(%136, %137, %25) : (tensor<2x9x512xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x512xf32>
    %139 = "tosa.const"() <{values = dense<3.000000e+00> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %140 = "tosa.pow"(%136, %139) : (tensor<2x9x512xf32>, tensor<1x1x1xf32>) -> tensor<2x9x512xf32>
    %141 = "tosa.const"() <{values = dense<4.471500e-02> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %142 = "tosa.mul"(%140, %141, %25) : (tensor<2x9x512xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x512xf32>
    %143 = "tosa.add"(%136, %142) : (tensor<2x9x512xf32>, tensor<2x9x512xf32>) -> tensor<2x9x512xf32>
    %144 = "tosa.const"() <{values = dense<0.797884583> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %145 = "tosa.mul"(%143, %144, %25) : (tensor<2x9x512xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x512xf32>
    %146 = "tosa.tanh"(%145) : (tensor<2x9x512xf32>) -> tensor<2x9x512xf32>
    %147 = "tosa.const"() <{values = dense<1.000000e+00> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %148 = "tosa.add"(%146, %147) : (tensor<2x9x512xf32>, tensor<1x1x1xf32>) -> tensor<2x9x512xf32>
    %149 = "tosa.mul"(%138, %148, %25) : (tensor<2x9x512xf32>, tensor<2x9x512xf32>, tensor<1xi8>) -> tensor<2x9x512xf32>
    %150 = "tosa.const_shape"() <{values = dense<[1, 18, 512]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %151 = "tosa.reshape"(%149, %150) : (tensor<2x9x512xf32>, !tosa.shape<3>) -> tensor<1x18x512xf32>
    %152 = "tosa.const"() <{values = dense_resource<transformer.h.0.mlp.c_proj.weight> : tensor<512x128xf32>}> : () -> tensor<512x128xf32>
    %153 = "tosa.const_shape"() <{values = dense<[1, 512, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %154 = "tosa.reshape"(%152, %153) : (tensor<512x128xf32>, !tosa.shape<3>) -> tensor<1x512x128xf32>
    %155 = "tosa.matmul"(%151, %154, %47, %47) : (tensor<1x18x512xf32>, tensor<1x512x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x18x128xf32>
    %156 = "tosa.reshape"(%155, %9) : (tensor<1x18x128xf32>, !tosa.shape<2>) -> tensor<18x128xf32>
    %157 = "tosa.const"() <{values = dense_resource<transformer.h.0.mlp.c_proj.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %158 = "tosa.reshape"(%157, %104) : (tensor<128xf32>, !tosa.shape<2>) -> tensor<1x128xf32>
    %159 = "tosa.add"(%156, %158) : (tensor<18x128xf32>, tensor<1x128xf32>) -> tensor<18x128xf32>
    %160 = "tosa.reshape"(%159, %11) : (tensor<18x128xf32>, !tosa.shape<3>) -> tensor<2x9x128xf32>
    %161 = "tosa.add"(%108, %160) : (tensor<2x9x128xf32>, tensor<2x9x128xf32>) -> tensor<2x9x128xf32>
    %162 = "tosa.reduce_sum"(%161) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %163 = "tosa.mul"(%162, %24, %25) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %164 = "tosa.sub"(%161, %163) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>) -> tensor<2x9x128xf32>
    %165 = "tosa.mul"(%164, %164, %25) : (tensor<2x9x128xf32>, tensor<2x9x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %166 = "tosa.reduce_sum"(%165) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %167 = "tosa.mul"(%166, %24, %25) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %168 = "tosa.add"(%167, %31) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>) -> tensor<2x9x1xf32>
    %169 = "tosa.rsqrt"(%168) : (tensor<2x9x1xf32>) -> tensor<2x9x1xf32>
    %170 = "tosa.mul"(%164, %169, %25) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %171 = "tosa.const"() <{values = dense_resource<transformer.h.1.ln_1.weight> : tensor<128xf32>}> : () -> tensor<128xf32>
    %172 = "tosa.reshape"(%171, %36) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %173 = "tosa.mul"(%170, %172, %25) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %174 = "tosa.const"() <{values = dense_resource<transformer.h.1.ln_1.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %175 = "tosa.reshape"(%174, %36) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %176 = "tosa.add"(%173, %175) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>) -> tensor<2x9x128xf32>
    %177 = "tosa.reshape"(%176, %42) : (tensor<2x9x128xf32>, !tosa.shape<3>) -> tensor<1x18x128xf32>
    %178 = "tosa.const"() <{values = dense_resource<transformer.h.1.attn.c_attn.weight> : tensor<128x384xf32>}> : () -> tensor<128x384xf32>
    %179 = "tosa.reshape"(%178, %45) : (tensor<128x384xf32>, !tosa.shape<3>) -> tensor<1x128x384xf32>
    %180 = "tosa.matmul"(%177, %179, %47, %47) : (tensor<1x18x128xf32>, tensor<1x128x384xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x18x384xf32>
    %181 = "tosa.reshape"(%180, %49) : (tensor<1x18x384xf32>, !tosa.shape<2>) -> tensor<18x384xf32>
    %182 = "tosa.const"() <{values = dense_resource<transformer.h.1.attn.c_attn.bias> : tensor<384xf32>}> : () -> tensor<384xf32>
    %183 = "tosa.reshape"(%182, %52) : (tensor<384xf32>, !tosa.shape<2>) -> tensor<1x384xf32>
    %184 = "tosa.add"(%181, %183) : (tensor<18x384xf32>, tensor<1x384xf32>) -> tensor<18x384xf32>
    %185 = "tosa.reshape"(%184, %55) : (tensor<18x384xf32>, !tosa.shape<3>) -> tensor<2x9x384xf32>
    %186 = "tosa.slice"(%185, %57, %11) : (tensor<2x9x384xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x9x128xf32>
    %187 = "tosa.reshape"(%186, %59) : (tensor<2x9x128xf32>, !tosa.shape<4>) -> tensor<2x9x2x64xf32>
    %188 = "tosa.transpose"(%187) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x9x2x64xf32>) -> tensor<2x2x9x64xf32>
    %189 = "tosa.reshape"(%188, %62) : (tensor<2x2x9x64xf32>, !tosa.shape<3>) -> tensor<4x9x64xf32>
    %190 = "tosa.slice"(%185, %64, %11) : (tensor<2x9x384xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x9x128xf32>
    %191 = "tosa.reshape"(%190, %59) : (tensor<2x9x128xf32>, !tosa.shape<4>) -> tensor<2x9x2x64xf32>
    %192 = "tosa.transpose"(%191) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x9x2x64xf32>) -> tensor<2x2x9x64xf32>
    %193 = "tosa.transpose"(%192) <{perms = array<i32: 0, 1, 3, 2>}> : (tensor<2x2x9x64xf32>) -> tensor<2x2x64x9xf32>
    %194 = "tosa.reshape"(%193, %69) : (tensor<2x2x64x9xf32>, !tosa.shape<3>) -> tensor<4x64x9xf32>
    %195 = "tosa.matmul"(%189, %194, %47, %47) : (tensor<4x9x64xf32>, tensor<4x64x9xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4x9x9xf32>
    %196 = "tosa.reshape"(%195, %72) : (tensor<4x9x9xf32>, !tosa.shape<4>) -> tensor<2x2x9x9xf32>
    %197 = "tosa.mul"(%196, %74, %25) : (tensor<2x2x9x9xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x2x9x9xf32>
    %198 = "tosa.add"(%197, %78) : (tensor<2x2x9x9xf32>, tensor<2x1x9x9xf32>) -> tensor<2x2x9x9xf32>
    %199 = "tosa.reduce_max"(%198) <{axis = 3 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x1xf32>
    %200 = "tosa.sub"(%198, %199) : (tensor<2x2x9x9xf32>, tensor<2x2x9x1xf32>) -> tensor<2x2x9x9xf32>
    %201 = "tosa.exp"(%200) : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x9xf32>
    %202 = "tosa.reduce_sum"(%201) <{axis = 3 : i32}> : (tensor<2x2x9x9xf32>) -> tensor<2x2x9x1xf32>
    %203 = "tosa.reciprocal"(%202) : (tensor<2x2x9x1xf32>) -> tensor<2x2x9x1xf32>
    %204 = "tosa.mul"(%201, %203, %25) : (tensor<2x2x9x9xf32>, tensor<2x2x9x1xf32>, tensor<1xi8>) -> tensor<2x2x9x9xf32>
    %205 = "tosa.reshape"(%204, %86) : (tensor<2x2x9x9xf32>, !tosa.shape<3>) -> tensor<4x9x9xf32>
    %206 = "tosa.slice"(%185, %88, %11) : (tensor<2x9x384xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x9x128xf32>
    %207 = "tosa.reshape"(%206, %59) : (tensor<2x9x128xf32>, !tosa.shape<4>) -> tensor<2x9x2x64xf32>
    %208 = "tosa.transpose"(%207) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x9x2x64xf32>) -> tensor<2x2x9x64xf32>
    %209 = "tosa.reshape"(%208, %62) : (tensor<2x2x9x64xf32>, !tosa.shape<3>) -> tensor<4x9x64xf32>
    %210 = "tosa.matmul"(%205, %209, %47, %47) : (tensor<4x9x9xf32>, tensor<4x9x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4x9x64xf32>
    %211 = "tosa.reshape"(%210, %94) : (tensor<4x9x64xf32>, !tosa.shape<4>) -> tensor<2x2x9x64xf32>
    %212 = "tosa.transpose"(%211) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x2x9x64xf32>) -> tensor<2x9x2x64xf32>
    %213 = "tosa.reshape"(%212, %42) : (tensor<2x9x2x64xf32>, !tosa.shape<3>) -> tensor<1x18x128xf32>
    %214 = "tosa.const"() <{values = dense_resource<transformer.h.1.attn.c_proj.weight> : tensor<128x128xf32>}> : () -> tensor<128x128xf32>
    %215 = "tosa.reshape"(%214, %99) : (tensor<128x128xf32>, !tosa.shape<3>) -> tensor<1x128x128xf32>
    %216 = "tosa.matmul"(%213, %215, %47, %47) : (tensor<1x18x128xf32>, tensor<1x128x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x18x128xf32>
    %217 = "tosa.reshape"(%216, %9) : (tensor<1x18x128xf32>, !tosa.shape<2>) -> tensor<18x128xf32>
    %218 = "tosa.const"() <{values = dense_resource<transformer.h.1.attn.c_proj.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %219 = "tosa.reshape"(%218, %104) : (tensor<128xf32>, !tosa.shape<2>) -> tensor<1x128xf32>
    %220 = "tosa.add"(%217, %219) : (tensor<18x128xf32>, tensor<1x128xf32>) -> tensor<18x128xf32>
    %221 = "tosa.reshape"(%220, %11) : (tensor<18x128xf32>, !tosa.shape<3>) -> tensor<2x9x128xf32>
    %222 = "tosa.add"(%221, %161) : (tensor<2x9x128xf32>, tensor<2x9x128xf32>) -> tensor<2x9x128xf32>
    %223 = "tosa.reduce_sum"(%222) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %224 = "tosa.mul"(%223, %24, %25) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %225 = "tosa.sub"(%222, %224) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>) -> tensor<2x9x128xf32>
    %226 = "tosa.mul"(%225, %225, %25) : (tensor<2x9x128xf32>, tensor<2x9x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %227 = "tosa.reduce_sum"(%226) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %228 = "tosa.mul"(%227, %24, %25) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %229 = "tosa.add"(%228, %31) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>) -> tensor<2x9x1xf32>
    %230 = "tosa.rsqrt"(%229) : (tensor<2x9x1xf32>) -> tensor<2x9x1xf32>
    %231 = "tosa.mul"(%225, %230, %25) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %232 = "tosa.const"() <{values = dense_resource<transformer.h.1.ln_2.weight> : tensor<128xf32>}> : () -> tensor<128xf32>
    %233 = "tosa.reshape"(%232, %36) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %234 = "tosa.mul"(%231, %233, %25) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %235 = "tosa.const"() <{values = dense_resource<transformer.h.1.ln_2.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %236 = "tosa.reshape"(%235, %36) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %237 = "tosa.add"(%234, %236) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>) -> tensor<2x9x128xf32>
    %238 = "tosa.reshape"(%237, %42) : (tensor<2x9x128xf32>, !tosa.shape<3>) -> tensor<1x18x128xf32>
    %239 = "tosa.const"() <{values = dense_resource<transformer.h.1.mlp.c_fc.weight> : tensor<128x512xf32>}> : () -> tensor<128x512xf32>
    %240 = "tosa.reshape"(%239, %126) : (tensor<128x512xf32>, !tosa.shape<3>) -> tensor<1x128x512xf32>
    %241 = "tosa.matmul"(%238, %240, %47, %47) : (tensor<1x18x128xf32>, tensor<1x128x512xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x18x512xf32>
    %242 = "tosa.reshape"(%241, %129) : (tensor<1x18x512xf32>, !tosa.shape<2>) -> tensor<18x512xf32>
    %243 = "tosa.const"() <{values = dense_resource<transformer.h.1.mlp.c_fc.bias> : tensor<512xf32>}> : () -> tensor<512xf32>
    %244 = "tosa.reshape"(%243, %132) : (tensor<512xf32>, !tosa.shape<2>) -> tensor<1x512xf32>
    %245 = "tosa.add"(%242, %244) : (tensor<18x512xf32>, tensor<1x512xf32>) -> tensor<18x512xf32>
    %246 = "tosa.reshape"(%245, %135) : (tensor<18x512xf32>, !tosa.shape<3>) -> tensor<2x9x512xf32>
    %247 = "tosa.mul"(%246, %137, %25) : (tensor<2x9x512xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x512xf32>
    %248 = "tosa.pow"(%246, %139) : (tensor<2x9x512xf32>, tensor<1x1x1xf32>) -> tensor<2x9x512xf32>
    %249 = "tosa.mul"(%248, %141, %25) : (tensor<2x9x512xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x512xf32>
    %250 = "tosa.add"(%246, %249) : (tensor<2x9x512xf32>, tensor<2x9x512xf32>) -> tensor<2x9x512xf32>
    %251 = "tosa.mul"(%250, %144, %25) : (tensor<2x9x512xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x512xf32>
    %252 = "tosa.tanh"(%251) : (tensor<2x9x512xf32>) -> tensor<2x9x512xf32>
    %253 = "tosa.add"(%252, %147) : (tensor<2x9x512xf32>, tensor<1x1x1xf32>) -> tensor<2x9x512xf32>
    %254 = "tosa.mul"(%247, %253, %25) : (tensor<2x9x512xf32>, tensor<2x9x512xf32>, tensor<1xi8>) -> tensor<2x9x512xf32>
    %255 = "tosa.reshape"(%254, %150) : (tensor<2x9x512xf32>, !tosa.shape<3>) -> tensor<1x18x512xf32>
    %256 = "tosa.const"() <{values = dense_resource<transformer.h.1.mlp.c_proj.weight> : tensor<512x128xf32>}> : () -> tensor<512x128xf32>
    %257 = "tosa.reshape"(%256, %153) : (tensor<512x128xf32>, !tosa.shape<3>) -> tensor<1x512x128xf32>
    %258 = "tosa.matmul"(%255, %257, %47, %47) : (tensor<1x18x512xf32>, tensor<1x512x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x18x128xf32>
    %259 = "tosa.reshape"(%258, %9) : (tensor<1x18x128xf32>, !tosa.shape<2>) -> tensor<18x128xf32>
    %260 = "tosa.const"() <{values = dense_resource<transformer.h.1.mlp.c_proj.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %261 = "tosa.reshape"(%260, %104) : (tensor<128xf32>, !tosa.shape<2>) -> tensor<1x128xf32>
    %262 = "tosa.add"(%259, %261) : (tensor<18x128xf32>, tensor<1x128xf32>) -> tensor<18x128xf32>
    %263 = "tosa.reshape"(%262, %11) : (tensor<18x128xf32>, !tosa.shape<3>) -> tensor<2x9x128xf32>
    %264 = "tosa.add"(%222, %263) : (tensor<2x9x128xf32>, tensor<2x9x128xf32>) -> tensor<2x9x128xf32>
    %265 = "tosa.reduce_sum"(%264) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %266 = "tosa.mul"(%265, %24, %25) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %267 = "tosa.sub"(%264, %266) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>) -> tensor<2x9x128xf32>
    %268 = "tosa.mul"(%267, %267, %25) : (tensor<2x9x128xf32>, tensor<2x9x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %269 = "tosa.reduce_sum"(%268) <{axis = 2 : i32}> : (tensor<2x9x128xf32>) -> tensor<2x9x1xf32>
    %270 = "tosa.mul"(%269, %24, %25) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x9x1xf32>
    %271 = "tosa.add"(%270, %31) : (tensor<2x9x1xf32>, tensor<1x1x1xf32>) -> tensor<2x9x1xf32>
    %272 = "tosa.rsqrt"(%271) : (tensor<2x9x1xf32>) -> tensor<2x9x1xf32>
    %273 = "tosa.mul"(%267, %272, %25) : (tensor<2x9x128xf32>, tensor<2x9x1xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %274 = "tosa.const"() <{values = dense_resource<transformer.ln_f.weight> : tensor<128xf32>}> : () -> tensor<128xf32>
    %275 = "tosa.reshape"(%274, %36) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %276 = "tosa.mul"(%273, %275, %25) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x9x128xf32>
    %277 = "tosa.const"() <{values = dense_resource<transformer.ln_f.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %278 = "tosa.reshape"(%277, %36) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %279 = "tosa.add"(%276, %278) : (tensor<2x9x128xf32>, tensor<1x1x128xf32>) -> tensor<2x9x128xf32>
    %280 = "tosa.reshape"(%279, %42) : (tensor<2x9x128xf32>, !tosa.shape<3>) -> tensor<1x18x128xf32>
    %281 = "tosa.transpose"(%0) <{perms = array<i32: 1, 0>}> : (tensor<50x128xf32>) -> tensor<128x50xf32>
    %282 = "tosa.const_shape"() <{values = dense<[1, 128, 50]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %283 = "tosa.reshape"(%281, %282) : (tensor<128x50xf32>, !tosa.shape<3>) -> tensor<1x128x50xf32>
    %284 = "tosa.matmul"(%280, %283, %47, %47) : (tensor<1x18x128xf32>, tensor<1x128x50xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x18x50xf32>
    %285 = "tosa.const_shape"() <{values = dense<[2, 9, 50]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %286 = "tosa.reshape"(%284, %285) : (tensor<1x18x50xf32>, !tosa.shape<3>) -> tensor<2x9x50xf32>
    "func.return"(%286) : (tensor<2x9x50xf32>) -> ()
  }) : () -> ()
}) : () -> ()
