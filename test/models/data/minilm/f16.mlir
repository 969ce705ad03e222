"builtin.module"() ({
  "func.func"() <{arg_attrs = [{tosagpu.name = "input_ids"}, {tosagpu.name = "attention_mask"}, {tosagpu.name = "token_type_ids"}], function_type = (tensor<2x11xi64>, tensor<2x11xi64>, tensor<2x11xi64>) -> (tensor<2x11x64xf16>, tensor<2x64xf16>), res_attrs = [{tosagpu.name = "last_hidden_state"}, {tosagpu.name = "pooler_output"}], sym_name = "main"}> ({
  ^bb0(%arg0: tensor<2x11xi64>, %arg1: tensor<2x11xi64>, %arg2: tensor<2x11xi64>):
    %0 = "tosa.const"() <{values = dense_resource<embeddings.word_embeddings.weight> : tensor<50x64xf16>}> : () -> tensor<50x64xf16>
    %1 = "tosa.const_shape"() <{values = dense<[1, 50, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %2 = "tosa.reshape"(%0, %1) : (tensor<50x64xf16>, !tosa.shape<3>) -> tensor<1x50x64xf16>
    %3 = "tosa.const_shape"() <{values = dense<22> : tensor<1xindex>}> : () -> !tosa.shape<1>
    %4 = "tosa.reshape"(%arg0, %3) : (tensor<2x11xi64>, !tosa.shape<1>) -> tensor<22xi64>
    %5 = "tosa.cast"(%4) : (tensor<22xi64>) -> tensor<22xi32>
    %6 = "tosa.const_shape"() <{values = dense<[1, 22]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %7 = "tosa.reshape"(%5, %6) : (tensor<22xi32>, !tosa.shape<2>) -> tensor<1x22xi32>
    %8 = "tosa.gather"(%2, %7) : (tensor<1x50x64xf16>, tensor<1x22xi32>) -> tensor<1x22x64xf16>
    %9 = "tosa.const_shape"() <{values = dense<[22, 64]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %10 = "tosa.reshape"(%8, %9) : (tensor<1x22x64xf16>, !tosa.shape<2>) -> tensor<22x64xf16>
    %11 = "tosa.const_shape"() <{values = dense<[2, 11, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %12 = "tosa.reshape"(%10, %11) : (tensor<22x64xf16>, !tosa.shape<3>) -> tensor<2x11x64xf16>
    %13 = "tosa.const"() <{values = dense_resource<embeddings.token_type_embeddings.weight> : tensor<2x64xf16>}> : () -> tensor<2x64xf16>
    %14 = "tosa.const_shape"() <{values = dense<[1, 2, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %15 = "tosa.reshape"(%13, %14) : (tensor<2x64xf16>, !tosa.shape<3>) -> tensor<1x2x64xf16>
    %16 = "tosa.reshape"(%arg2, %3) : (tensor<2x11xi64>, !tosa.shape<1>) -> tensor<22xi64>
    %17 = "tosa.cast"(%16) : (tensor<22xi64>) -> tensor<22xi32>
    %18 = "tosa.reshape"(%17, %6) : (tensor<22xi32>, !tosa.shape<2>) -> tensor<1x22xi32>
    %19 = "tosa.gather"(%15, %18) : (tensor<1x2x64xf16>, tensor<1x22xi32>) -> tensor<1x22x64xf16>
    %20 = "tosa.reshape"(%19, %9) : (tensor<1x22x64xf16>, !tosa.shape<2>) -> tensor<22x64xf16>
    %21 = "tosa.reshape"(%20, %11) : (tensor<22x64xf16>, !tosa.shape<3>) -> tensor<2x11x64xf16>
    %22 = "tosa.add"(%12, %21) : (tensor<2x11x64xf16>, tensor<2x11x64xf16>) -> tensor<2x11x64xf16>
    %23 = "tosa.const"() <{values = dense_resource<embeddings.position_embeddings.weight> : tensor<16x64xf16>}> : () -> tensor<16x64xf16>
    %24 = "tosa.const_shape"() <{values = dense<[1, 16, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %25 = "tosa.reshape"(%23, %24) : (tensor<16x64xf16>, !tosa.shape<3>) -> tensor<1x16x64xf16>
    %26 = "tosa.const"() <{values = dense_resource<embeddings.position_ids> : tensor<1x16xi64>}> : () -> tensor<1x16xi64>
    %27 = "tosa.const_shape"() <{values = dense<[1, 11]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %28 = "tosa.const_shape"() <{values = dense<0> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %29 = "tosa.slice"(%26, %28, %27) : (tensor<1x16xi64>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x11xi64>
    %30 = "tosa.const_shape"() <{values = dense<11> : tensor<1xindex>}> : () -> !tosa.shape<1>
    %31 = "tosa.reshape"(%29, %30) : (tensor<1x11xi64>, !tosa.shape<1>) -> tensor<11xi64>
    %32 = "tosa.cast"(%31) : (tensor<11xi64>) -> tensor<11xi32>
    %33 = "tosa.reshape"(%32, %27) : (tensor<11xi32>, !tosa.shape<2>) -> tensor<1x11xi32>
    %34 = "tosa.gather"(%25, %33) : (tensor<1x16x64xf16>, tensor<1x11xi32>) -> tensor<1x11x64xf16>
    %35 = "tosa.const_shape"() <{values = dense<[11, 64]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %36 = "tosa.reshape"(%34, %35) : (tensor<1x11x64xf16>, !tosa.shape<2>) -> tensor<11x64xf16>
    %37 = "tosa.const_shape"() <{values = dense<[1, 11, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %38 = "tosa.reshape"(%36, %37) : (tensor<11x64xf16>, !tosa.shape<3>) -> tensor<1x11x64xf16>
    %39 = "tosa.add"(%22, %38) : (tensor<2x11x64xf16>, tensor<1x11x64xf16>) -> tensor<2x11x64xf16>
    %40 = "tosa.cast"(%39) : (tensor<2x11x64xf16>) -> tensor<2x11x64xf32>
    %41 = "tosa.reduce_sum"(%40) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %42 = "tosa.const"() <{values = dense<1.562500e-02> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %43 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %44 = "tosa.mul"(%41, %42, %43) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %45 = "tosa.sub"(%40, %44) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>) -> tensor<2x11x64xf32>
    %46 = "tosa.mul"(%45, %45, %43) : (tensor<2x11x64xf32>, tensor<2x11x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %47 = "tosa.reduce_sum"(%46) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %48 = "tosa.mul"(%47, %42, %43) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %49 = "tosa.const"() <{values = dense<9.99999996E-13> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %50 = "tosa.add"(%48, %49) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>) -> tensor<2x11x1xf32>
    %51 = "tosa.rsqrt"(%50) : (tensor<2x11x1xf32>) -> tensor<2x11x1xf32>
    %52 = "tosa.mul"(%45, %51, %43) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %53 = "tosa.const"() <{values = dense_resource<embeddings.LayerNorm.weight> : tensor<64xf16>}> : () -> tensor<64xf16>
    %54 = "tosa.cast"(%53) : (tensor<64xf16>) -> tensor<64xf32>
    %55 = "tosa.const_shape"() <{values = dense<[1, 1, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %56 = "tosa.reshape"(%54, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %57 = "tosa.mul"(%52, %56, %43) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %58 = "tosa.const"() <{values = dense_resource<embeddings.LayerNorm.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %59 = "tosa.cast"(%58) : (tensor<64xf16>) -> tensor<64xf32>
    %60 = "tosa.reshape"(%59, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %61 = "tosa.add"(%57, %60) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %62 = "tosa.cast"(%61) : (tensor<2x11x64xf32>) -> tensor<2x11x64xf16>
    %63 = "tosa.const_shape"() <{values = dense<[1, 22, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %64 = "tosa.reshape"(%62, %63) : (tensor<2x11x64xf16>, !tosa.shape<3>) -> tensor<1x22x64xf16>
    %65 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.self.query.weight> : tensor<64x64xf16>}> : () -> tensor<64x64xf16>
    %66 = "tosa.transpose"(%65) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf16>) -> tensor<64x64xf16>
    %67 = "tosa.const_shape"() <{values = dense<[1, 64, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %68 = "tosa.reshape"(%66, %67) : (tensor<64x64xf16>, !tosa.shape<3>) -> tensor<1x64x64xf16>
    %69 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf16>}> : () -> tensor<1xf16>
    %70 = "tosa.matmul"(%64, %68, %69, %69) : (tensor<1x22x64xf16>, tensor<1x64x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x22x64xf32>
    %71 = "tosa.reshape"(%70, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %72 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.self.query.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %73 = "tosa.cast"(%72) : (tensor<64xf16>) -> tensor<64xf32>
    %74 = "tosa.reshape"(%73, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %75 = "tosa.add"(%71, %74) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %76 = "tosa.cast"(%75) : (tensor<2x11x64xf32>) -> tensor<2x11x64xf16>
    %77 = "tosa.const_shape"() <{values = dense<[2, 11, 2, 32]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %78 = "tosa.reshape"(%76, %77) : (tensor<2x11x64xf16>, !tosa.shape<4>) -> tensor<2x11x2x32xf16>
    %79 = "tosa.transpose"(%78) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x11x2x32xf16>) -> tensor<2x2x11x32xf16>
    %80 = "tosa.const_shape"() <{values = dense<[4, 11, 32]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %81 = "tosa.reshape"(%79, %80) : (tensor<2x2x11x32xf16>, !tosa.shape<3>) -> tensor<4x11x32xf16>
    %82 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.self.key.weight> : tensor<64x64xf16>}> : () -> tensor<64x64xf16>
    %83 = "tosa.transpose"(%82) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf16>) -> tensor<64x64xf16>
    %84 = "tosa.reshape"(%83, %67) : (tensor<64x64xf16>, !tosa.shape<3>) -> tensor<1x64x64xf16>
    %85 = "tosa.matmul"(%64, %84, %69, %69) : (tensor<1x22x64xf16>, tensor<1x64x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x22x64xf32>
    %86 = "tosa.reshape"(%85, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %87 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.self.key.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %88 = "tosa.cast"(%87) : (tensor<64xf16>) -> tensor<64xf32>
    %89 = "tosa.reshape"(%88, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %90 = "tosa.add"(%86, %89) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %91 = "tosa.cast"(%90) : (tensor<2x11x64xf32>) -> tensor<2x11x64xf16>
    %92 = "tosa.reshape"(%91, %77) : (tensor<2x11x64xf16>, !tosa.shape<4>) -> tensor<2x11x2x32xf16>
    %93 = "tosa.transpose"(%92) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x11x2x32xf16>) -> tensor<2x2x11x32xf16>
    %94 = "tosa.transpose"(%93) <{perms = array<i32: 0, 1, 3, 2>}> : (tensor<2x2x11x32xf16>) -> tensor<2x2x32x11xf16>
    %95 = "tosa.const_shape"() <{values = dense<[4, 32, 11]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %96 = "tosa.reshape"(%94, %95) : (tensor<2x2x32x11xf16>, !tosa.shape<3>) -> tensor<4x32x11xf16>
    %97 = "tosa.matmul"(%81, %96, %69, %69) : (tensor<4x11x32xf16>, tensor<4x32x11xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<4x11x11xf32>
    %98 = "tosa.const_shape"() <{values = dense<[2, 2, 11, 11]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %99 = "tosa.reshape"(%97, %98) : (tensor<4x11x11xf32>, !tosa.shape<4>) -> tensor<2x2x11x11xf32>
    %100 = "tosa.cast"(%99) : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x11xf16>
    %101 = "tosa.cast"(%100) : (tensor<2x2x11x11xf16>) -> tensor<2x2x11x11xf32>
    %102 = "tosa.const"() <{values = dense<0.176776692> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %103 = "tosa.mul"(%101, %102, %43) : (tensor<2x2x11x11xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x2x11x11xf32>
    %104 = "tosa.cast"(%103) : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x11xf16>
    %105 = "tosa.const"() <{values = dense<true> : tensor<1x1x11x1xi1>}> : () -> tensor<1x1x11x1xi1>
    %106 = "tosa.cast"(%arg1) : (tensor<2x11xi64>) -> tensor<2x11xi1>
    %107 = "tosa.const_shape"() <{values = dense<[1, 22, 1]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %108 = "tosa.reshape"(%106, %107) : (tensor<2x11xi1>, !tosa.shape<3>) -> tensor<1x22x1xi1>
    %109 = "tosa.cast"(%108) : (tensor<1x22x1xi1>) -> tensor<1x22x1xi8>
    %110 = "tosa.const"() <{values = dense<[[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21]]> : tensor<1x22xi32>}> : () -> tensor<1x22xi32>
    %111 = "tosa.gather"(%109, %110) : (tensor<1x22x1xi8>, tensor<1x22xi32>) -> tensor<1x22x1xi8>
    %112 = "tosa.cast"(%111) : (tensor<1x22x1xi8>) -> tensor<1x22x1xi1>
    %113 = "tosa.const_shape"() <{values = dense<[2, 1, 1, 11]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %114 = "tosa.reshape"(%112, %113) : (tensor<1x22x1xi1>, !tosa.shape<4>) -> tensor<2x1x1x11xi1>
    %115 = "tosa.logical_and"(%105, %114) : (tensor<1x1x11x1xi1>, tensor<2x1x1x11xi1>) -> tensor<2x1x11x11xi1>
    %116 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1x1x1x1xf16>}> : () -> tensor<1x1x1x1xf16>
    %117 = "tosa.const"() <{values = dense<-6.550400e+04> : tensor<1x1x1x1xf16>}> : () -> tensor<1x1x1x1xf16>
    %118 = "tosa.select"(%115, %116, %117) : (tensor<2x1x11x11xi1>, tensor<1x1x1x1xf16>, tensor<1x1x1x1xf16>) -> tensor<2x1x11x11xf16>
    %119 = "tosa.add"(%104, %118) : (tensor<2x2x11x11xf16>, tensor<2x1x11x11xf16>) -> tensor<2x2x11x11xf16>
    %120 = "tosa.cast"(%119) : (tensor<2x2x11x11xf16>) -> tensor<2x2x11x11xf32>
    %121 = "tosa.reduce_max"(%120) <{axis = 3 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x1xf32>
    %122 = "tosa.sub"(%120, %121) : (tensor<2x2x11x11xf32>, tensor<2x2x11x1xf32>) -> tensor<2x2x11x11xf32>
    %123 = "tosa.exp"(%122) : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x11xf32>
    %124 = "tosa.reduce_sum"(%123) <{axis = 3 : i32}> : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x1xf32>
    %125 = "tosa.reciprocal"(%124) : (tensor<2x2x11x1xf32>) -> tensor<2x2x11x1xf32>
    %126 = "tosa.mul"(%123, %125, %43) : (tensor<2x2x11x11xf32>, tensor<2x2x11x1xf32>, tensor<1xi8>) -> tensor<2x2x11x11xf32>
    %127 = "tosa.cast"(%126) : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x11xf16>
    %128 = "tosa.const_shape"() <{values = dense<[4, 11, 11]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %129 = "tosa.reshape"(%127, %128) : (tensor<2x2x11x11xf16>, !tosa.shape<3>) -> tensor<4x11x11xf16>
    %130 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.self.value.weight> : tensor<64x64xf16>}> : () -> tensor<64x64xf16>
    %131 = "tosa.transpose"(%130) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf16>) -> tensor<64x64xf16>
    %132 = "tosa.reshape"(%131, %67) : (tensor<64x64xf16>, !tosa.shape<3>) -> tensor<1x64x64xf16>
    %133 = "tosa.matmul"(%64, %132, %69, %69) : (tensor<1x22x64xf16>, tensor<1x64x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x22x64xf32>
    %134 = "tosa.reshape"(%133, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %135 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.self.value.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %136 = "tosa.cast"(%135) : (tensor<64xf16>) -> tensor<64xf32>
    %137 = "tosa.reshape"(%136, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %138 = "tosa.add"(%134, %137) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %139 = "tosa.cast"(%138) : (tensor<2x11x64xf32>) -> tensor<2x11x64xf16>
    %140 = "tosa.reshape"(%139, %77) : (tensor<2x11x64xf16>, !tosa.shape<4>) -> tensor<2x11x2x32xf16>
    %141 = "tosa.transpose"(%140) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x11x2x32xf16>) -> tensor<2x2x11x32xf16>
    %142 = "tosa.reshape"(%141, %80) : (tensor<2x2x11x32xf16>, !tosa.shape<3>) -> tensor<4x11x32xf16>
    %143 = "tosa.matmul"(%129, %142, %69, %69) : (tensor<4x11x11xf16>, tensor<4x11x32xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<4x11x32xf32>
    %144 = "tosa.const_shape"() <{values = dense<[2, 2, 11, 32]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %145 = "tosa.reshape"(%143, %144) : (tensor<4x11x32xf32>, !tosa.shape<4>) -> tensor<2x2x11x32xf32>
    %146 = "tosa.cast"(%145) : (tensor<2x2x11x32xf32>) -> tensor<2x2x11x32xf16>
    %147 = "tosa.transpose"(%146) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x2x11x32xf16>) -> tensor<2x11x2x32xf16>
    %148 = "tosa.reshape"(%147, %63) : (tensor<2x11x2x32xf16>, !tosa.shape<3>) -> tensor<1x22x64xf16>
    %149 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.output.dense.weight> : tensor<64x64xf16>}> : () -> tensor<64x64xf16>
    %150 = "tosa.transpose"(%149) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf16>) -> tensor<64x64xf16>
    %151 = "tosa.reshape"(%150, %67) : (tensor<64x64xf16>, !tosa.shape<3>) -> tensor<1x64x64xf16>
    %152 = "tosa.matmul"(%148, %151, %69, %69) : (tensor<1x22x64xf16>, tensor<1x64x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x22x64xf32>
    %153 = "tosa.reshape"(%152, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %154 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.output.dense.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %155 = "tosa.cast"(%154) : (tensor<64xf16>) -> tensor<64xf32>
    %156 = "tosa.reshape"(%155, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %157 = "tosa.add"(%153, %156) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %158 = "tosa.cast"(%157) : (tensor<2x11x64xf32>) -> tensor<2x11x64xf16>
    %159 = "tosa.add"(%158, %62) : (tensor<2x11x64xf16>, tensor<2x11x64xf16>) -> tensor<2x11x64xf16>
    %160 = "tosa.cast"(%159) : (tensor<2x11x64xf16>) -> tensor<2x11x64xf32>
    %161 = "tosa.reduce_sum"(%160) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %162 = "tosa.mul"(%161, %42, %43) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %163 = "tosa.sub"(%160, %162) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>) -> tensor<2x11x64xf32>
    %164 = "tosa.mul"(%163, %163, %43) : (tensor<2x11x64xf32>, tensor<2x11x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %165 = "tosa.reduce_sum"(%164) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %166 = "tosa.mul"(%165, %42, %43) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %167 = "tosa.add"(%166, %49) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>) -> tensor<2x11x1xf32>
    %168 = "tosa.rsqrt"(%167) : (tensor<2x11x1xf32>) -> tensor<2x11x1xf32>
    %169 = "tosa.mul"(%163, %168, %43) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %170 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.output.LayerNorm.weight> : tensor<64xf16>}> : () -> tensor<64xf16>
    %171 = "tosa.cast"(%170) : (tensor<64xf16>) -> tensor<64xf32>
    %172 = "tosa.reshape"(%171, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %173 = "tosa.mul"(%169, %172, %43) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %174 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.output.LayerNorm.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %175 = "tosa.cast"(%174) : (tensor<64xf16>) -> tensor<64xf32>
    %176 = "tosa.reshape"(%175, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %177 = "tosa.add"(%173, %176) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %178 = "tosa.cast"(%177) : (tensor<2x11x64xf32>) -> tensor<2x11x64xf16>
    %179 = "tosa.reshape"(%178, %63) : (tensor<2x11x64xf16>, !tosa.shape<3>) -> tensor<1x22x64xf16>
    %180 = "tosa.const"() <{values = dense_resource<encoder.layer.0.intermediate.dense.weight> : tensor<128x64xf16>}> : () -> tensor<128x64xf16>
    %181 = "tosa.transpose"(%180) <{perms = array<i32: 1, 0>}> : (tensor<128x64xf16>) -> tensor<64x128xf16>
    %182 = "tosa.const_shape"() <{values = dense<[1, 64, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %183 = "tosa.reshape"(%181, %182) : (tensor<64x128xf16>, !tosa.shape<3>) -> tensor<1x64x128xf16>
    %184 = "tosa.matmul"(%179, %183, %69, %69) : (tensor<1x22x64xf16>, tensor<1x64x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x22x128xf32>
    %185 = "tosa.const_shape"() <{values = dense<[2, 11, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %186 = "tosa.reshape"(%184, %185) : (tensor<1x22x128xf32>, !tosa.shape<3>) -> tensor<2x11x128xf32>
    %187 = "tosa.const"() <{values = dense_resource<encoder.layer.0.intermediate.dense.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %188 = "tosa.cast"(%187) : (tensor<128xf16>) -> tensor<128xf32>
    %189 = "tosa.const_shape"() <{values = dense<[1, 1, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %190 = "tosa.reshape"(%188, %189) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %191 = "tosa.add"(%186, %190) : (tensor<2x11x128xf32>, tensor<1x1x128xf32>) -> tensor<2x11x128xf32>
    %192 = "tosa.cast"(%191) : (tensor<2x11x128xf32>) -> tensor<2x11x128xf16>
    %193 = "tosa.cast"(%192) : (tensor<2x11x128xf16>) -> tensor<2x11x128xf32>
    %194 = "tosa.const"() <{values = dense<0.707106769> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %195 = "tosa.mul"(%193, %194, %43) : (tensor<2x11x128xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x128xf32>
    %196 = "tosa.erf"(%195) : (tensor<2x11x128xf32>) -> tensor<2x11x128xf32>
    %197 = "tosa.const"() <{values = dense<5.000000e-01> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %198 = "tosa.mul"(%196, %197, %43) : (tensor<2x11x128xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x128xf32>
    %199 = "tosa.add"(%198, %197) : (tensor<2x11x128xf32>, tensor<1x1x1xf32>) -> tensor<2x11x128xf32>
    %200 = "tosa.mul"(%193, %199, %43) : (tensor<2x11x128xf32>, tensor<2x11x128xf32>, tensor<1xi8>) -> tensor<2x11x128xf32>
    %201 = "tosa.cast"(%200) : (tensor<2x11x128xf32>) -> tensor<2x11x128xf16>
    %202 = "tosa.const_shape"() <{values = dense<[1, 22, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %203 = "tosa.reshape"(%201, %202) : (tensor<2x11x128xf16>, !tosa.shape<3>) -> tensor<1x22x128xf16>
    %204 = "tosa.const"() <{values = dense_resource<encoder.layer.0.output.dense.weight> : tensor<64x128xf16>}> : () -> tensor<64x128xf16>
    %205 = "tosa.transpose"(%204) <{perms = array<i32: 1, 0>}> : (tensor<64x128xf16>) -> tensor<128x64xf16>
    %206 = "tosa.const_shape"() <{values = dense<[1, 128, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %207 = "tosa.reshape"(%205, %206) : (tensor<128x64xf16>, !tosa.shape<3>) -> tensor<1x128x64xf16>
    %208 = "tosa.matmul"(%203, %207, %69, %69) : (tensor<1x22x128xf16>, tensor<1x128x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x22x64xf32>
    %209 = "tosa.reshape"(%208, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %210 = "tosa.const"() <{values = dense_resource<encoder.layer.0.output.dense.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %211 = "tosa.cast"(%210) : (tensor<64xf16>) -> tensor<64xf32>
    %212 = "tosa.reshape"(%211, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %213 = "tosa.add"(%209, %212) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %214 = "tosa.cast"(%213) : (tensor<2x11x64xf32>) -> tensor<2x11x64xf16>
    %215 = "tosa.add"(%214, %178) : (tensor<2x11x64xf16>, tensor<2x11x64xf16>) -> tensor<2x11x64xf16>
    %216 = "tosa.cast"(%215) : (tensor<2x11x64xf16>) -> tensor<2x11x64xf32>
    %217 = "tosa.reduce_sum"(%216) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %218 = "tosa.mul"(%217, %42, %43) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %219 = "tosa.sub"(%216, %218) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>) -> tensor<2x11x64xf32>
    %220 = "tosa.mul"(%219, %219, %43) : (tensor<2x11x64xf32>, tensor<2x11x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %221 = "tosa.reduce_sum"(%220) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %222 = "tosa.mul"(%221, %42, %43) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %223 = "tosa.add"(%222, %49) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>) -> tensor<2x11x1xf32>
    %224 = "tosa.rsqrt"(%223) : (tensor<2x11x1xf32>) -> tensor<2x11x1xf32>
    %225 = "tosa.mul"(%219, %224, %43) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %226 = "tosa.const"() <{values = dense_resource<encoder.layer.0.output.LayerNorm.weight> : tensor<64xf16>}> : () -> tensor<64xf16>
    %227 = "tosa.cast"(%226) : (tensor<64xf16>) -> tensor<64xf32>
    %228 = "tosa.reshape"(%227, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %229 = "tosa.mul"(%225, %228, %43) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %230 = "tosa.const"() <{values = dense_resource<encoder.layer.0.output.LayerNorm.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %231 = "tosa.cast"(%230) : (tensor<64xf16>) -> tensor<64xf32>
    %232 = "tosa.reshape"(%231, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %233 = "tosa.add"(%229, %232) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %234 = "tosa.cast"(%233) : (tensor<2x11x64xf32>) -> tensor<2x11x64xf16>
    %235 = "tosa.reshape"(%234, %63) : (tensor<2x11x64xf16>, !tosa.shape<3>) -> tensor<1x22x64xf16>
    %236 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.self.query.weight> : tensor<64x64xf16>}> : () -> tensor<64x64xf16>
    %237 = "tosa.transpose"(%236) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf16>) -> tensor<64x64xf16>
    %238 = "tosa.reshape"(%237, %67) : (tensor<64x64xf16>, !tosa.shape<3>) -> tensor<1x64x64xf16>
    %239 = "tosa.matmul"(%235, %238, %69, %69) : (tensor<1x22x64xf16>, tensor<1x64x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x22x64xf32>
    %240 = "tosa.reshape"(%239, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %241 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.self.query.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %242 = "tosa.cast"(%241) : (tensor<64xf16>) -> tensor<64xf32>
    %243 = "tosa.reshape"(%242, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %244 = "tosa.add"(%240, %243) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %245 = "tosa.cast"(%244) : (tensor<2x11x64xf32>) -> tensor<2x11x64xf16>
    %246 = "tosa.reshape"(%245, %77) : (tensor<2x11x64xf16>, !tosa.shape<4>) -> tensor<2x11x2x32xf16>
    %247 = "tosa.transpose"(%246) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x11x2x32xf16>) -> tensor<2x2x11x32xf16>
    %248 = "tosa.reshape"(%247, %80) : (tensor<2x2x11x32xf16>, !tosa.shape<3>) -> tensor<4x11x32xf16>
    %249 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.self.key.weight> : tensor<64x64xf16>}> : () -> tensor<64x64xf16>
    %250 = "tosa.transpose"(%249) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf16>) -> tensor<64x64xf16>
    %251 = "tosa.reshape"(%250, %67) : (tensor<64x64xf16>, !tosa.shape<3>) -> tensor<1x64x64xf16>
    %252 = "tosa.matmul"(%235, %251, %69, %69) : (tensor<1x22x64xf16>, tensor<1x64x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x22x64xf32>
    %253 = "tosa.reshape"(%252, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %254 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.self.key.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %255 = "tosa.cast"(%254) : (tensor<64xf16>) -> tensor<64xf32>
    %256 = "tosa.reshape"(%255, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %257 = "tosa.add"(%253, %256) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %258 = "tosa.cast"(%257) : (tensor<2x11x64xf32>) -> tensor<2x11x64xf16>
    %259 = "tosa.reshape"(%258, %77) : (tensor<2x11x64xf16>, !tosa.shape<4>) -> tensor<2x11x2x32xf16>
    %260 = "tosa.transpose"(%259) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x11x2x32xf16>) -> tensor<2x2x11x32xf16>
    %261 = "tosa.transpose"(%260) <{perms = array<i32: 0, 1, 3, 2>}> : (tensor<2x2x11x32xf16>) -> tensor<2x2x32x11xf16>
    %262 = "tosa.reshape"(%261, %95) : (tensor<2x2x32x11xf16>, !tosa.shape<3>) -> tensor<4x32x11xf16>
    %263 = "tosa.matmul"(%248, %262, %69, %69) : (tensor<4x11x32xf16>, tensor<4x32x11xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<4x11x11xf32>
    %264 = "tosa.reshape"(%263, %98) : (tensor<4x11x11xf32>, !tosa.shape<4>) -> tensor<2x2x11x11xf32>
    %265 = "tosa.cast"(%264) : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x11xf16>
    %266 = "tosa.cast"(%265) : (tensor<2x2x11x11xf16>) -> tensor<2x2x11x11xf32>
    %267 = "tosa.mul"(%266, %102, %43) : (tensor<2x2x11x11xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x2x11x11xf32>
    %268 = "tosa.cast"(%267) : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x11xf16>
    %269 = "tosa.add"(%268, %118) : (tensor<2x2x11x11xf16>, tensor<2x1x11x11xf16>) -> tensor<2x2x11x11xf16>
    %270 = "tosa.cast"(%269) : (tensor<2x2x11x11xf16>) -> tensor<2x2x11x11xf32>
    %271 = "tosa.reduce_max"(%270) <{axis = 3 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x1xf32>
    %272 = "tosa.sub"(%270, %271) : (tensor<2x2x11x11xf32>, tensor<2x2x11x1xf32>) -> tensor<2x2x11x11xf32>
    %273 = "tosa.exp"(%272) : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x11xf32>
    %274 = "tosa.reduce_sum"(%273) <{axis = 3 : i32}> : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x1xf32>
    %275 = "tosa.reciprocal"(%274) : (tensor<2x2x11x1xf32>) -> tensor<2x2x11x1xf32>
    %276 = "tosa.mul"(%273, %275, %43) : (tensor<2x2x11x11xf32>, tensor<2x2x11x1xf32>, tensor<1xi8>) -> tensor<2x2x11x11xf32>
    %277 = "tosa.cast"(%276) : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x11xf16>
    %278 = "tosa.reshape"(%277, %128) : (tensor<2x2x11x11xf16>, !tosa.shape<3>) -> tensor<4x11x11xf16>
    %279 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.self.value.weight> : tensor<64x64xf16>}> : () -> tensor<64x64xf16>
    %280 = "tosa.transpose"(%279) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf16>) -> tensor<64x64xf16>
    %281 = "tosa.reshape"(%280, %67) : (tensor<64x64xf16>, !tosa.shape<3>) -> tensor<1x64x64xf16>
    %282 = "tosa.matmul"(%235, %281, %69, %69) : (tensor<1x22x64xf16>, tensor<1x64x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x22x64xf32>
    %283 = "tosa.reshape"(%282, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %284 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.self.value.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %285 = "tosa.cast"(%284) : (tensor<64xf16>) -> tensor<64xf32>
    %286 = "tosa.reshape"(%285, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %287 = "tosa.add"(%283, %286) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %288 = "tosa.cast"(%287) : (tensor<2x11x64xf32>) -> tensor<2x11x64xf16>
    %289 = "tosa.reshape"(%288, %77) : (tensor<2x11x64xf16>, !tosa.shape<4>) -> tensor<2x11x2x32xf16>
    %290 = "tosa.transpose"(%289) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x11x2x32xf16>) -> tensor<2x2x11x32xf16>
    %291 = "tosa.reshape"(%290, %80) : (tensor<2x2x11x32xf16>, !tosa.shape<3>) -> tensor<4x11x32xf16>
    %292 = "tosa.matmul"(%278, %291, %69, %69) : (tensor<4x11x11xf16>, tensor<4x11x32xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<4x11x32xf32>
    %293 = "tosa.reshape"(%292, %144) : (tensor<4x11x32xf32>, !tosa.shape<4>) -> tensor<2x2x11x32xf32>
    %294 = "tosa.cast"(%293) : (tensor<2x2x11x32xf32>) -> tensor<2x2x11x32xf16>
    %295 = "tosa.transpose"(%294) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x2x11x32xf16>) -> tensor<2x11x2x32xf16>
    %296 = "tosa.reshape"(%295, %63) : (tensor<2x11x2x32xf16>, !tosa.shape<3>) -> tensor<1x22x64xf16>
    %297 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.output.dense.weight> : tensor<64x64xf16>}> : () -> tensor<64x64xf16>
    %298 = "tosa.transpose"(%297) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf16>) -> tensor<64x64xf16>
    %299 = "tosa.reshape"(%298, %67) : (tensor<64x64xf16>, !tosa.shape<3>) -> tensor<1x64x64xf16>
    %300 = "tosa.matmul"(%296, %299, %69, %69) : (tensor<1x22x64xf16>, tensor<1x64x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x22x64xf32>
    %301 = "tosa.reshape"(%300, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %302 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.output.dense.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %303 = "tosa.cast"(%302) : (tensor<64xf16>) -> tensor<64xf32>
    %304 = "tosa.reshape"(%303, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %305 = "tosa.add"(%301, %304) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %306 = "tosa.cast"(%305) : (tensor<2x11x64xf32>) -> tensor<2x11x64xf16>
    %307 = "tosa.add"(%306, %234) : (tensor<2x11x64xf16>, tensor<2x11x64xf16>) -> tensor<2x11x64xf16>
    %308 = "tosa.cast"(%307) : (tensor<2x11x64xf16>) -> tensor<2x11x64xf32>
    %309 = "tosa.reduce_sum"(%308) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %310 = "tosa.mul"(%309, %42, %43) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %311 = "tosa.sub"(%308, %310) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>) -> tensor<2x11x64xf32>
    %312 = "tosa.mul"(%311, %311, %43) : (tensor<2x11x64xf32>, tensor<2x11x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %313 = "tosa.reduce_sum"(%312) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %314 = "tosa.mul"(%313, %42, %43) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %315 = "tosa.add"(%314, %49) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>) -> tensor<2x11x1xf32>
    %316 = "tosa.rsqrt"(%315) : (tensor<2x11x1xf32>) -> tensor<2x11x1xf32>
    %317 = "tosa.mul"(%311, %316, %43) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %318 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.output.LayerNorm.weight> : tensor<64xf16>}> : () -> tensor<64xf16>
    %319 = "tosa.cast"(%318) : (tensor<64xf16>) -> tensor<64xf32>
    %320 = "tosa.reshape"(%319, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %321 = "tosa.mul"(%317, %320, %43) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %322 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.output.LayerNorm.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %323 = "tosa.cast"(%322) : (tensor<64xf16>) -> tensor<64xf32>
    %324 = "tosa.reshape"(%323, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %325 = "tosa.add"(%321, %324) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %326 = "tosa.cast"(%325) : (tensor<2x11x64xf32>) -> tensor<2x11x64xf16>
    %327 = "tosa.reshape"(%326, %63) : (tensor<2x11x64xf16>, !tosa.shape<3>) -> tensor<1x22x64xf16>
    %328 = "tosa.const"() <{values = dense_resource<encoder.layer.1.intermediate.dense.weight> : tensor<128x64xf16>}> : () -> tensor<128x64xf16>
    %329 = "tosa.transpose"(%328) <{perms = array<i32: 1, 0>}> : (tensor<128x64xf16>) -> tensor<64x128xf16>
    %330 = "tosa.reshape"(%329, %182) : (tensor<64x128xf16>, !tosa.shape<3>) -> tensor<1x64x128xf16>
    %331 = "tosa.matmul"(%327, %330, %69, %69) : (tensor<1x22x64xf16>, tensor<1x64x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x22x128xf32>
    %332 = "tosa.reshape"(%331, %185) : (tensor<1x22x128xf32>, !tosa.shape<3>) -> tensor<2x11x128xf32>
    %333 = "tosa.const"() <{values = dense_resource<encoder.layer.1.intermediate.dense.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %334 = "tosa.cast"(%333) : (tensor<128xf16>) -> tensor<128xf32>
    %335 = "tosa.reshape"(%334, %189) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %336 = "tosa.add"(%332, %335) : (tensor<2x11x128xf32>, tensor<1x1x128xf32>) -> tensor<2x11x128xf32>
    %337 = "tosa.cast"(%336) : (tensor<2x11x128xf32>) -> tensor<2x11x128xf16>
    %338 = "tosa.cast"(%337) : (tensor<2x11x128xf16>) -> tensor<2x11x128xf32>
    %339 = "tosa.mul"(%338, %194, %43) : (tensor<2x11x128xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x128xf32>
    %340 = "tosa.erf"(%339) : (tensor<2x11x128xf32>) -> tensor<2x11x128xf32>
    %341 = "tosa.mul"(%340, %197, %43) : (tensor<2x11x128xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x128xf32>
    %342 = "tosa.add"(%341, %197) : (tensor<2x11x128xf32>, tensor<1x1x1xf32>) -> tensor<2x11x128xf32>
    %343 = "tosa.mul"(%338, %342, %43) : (tensor<2x11x128xf32>, tensor<2x11x128xf32>, tensor<1xi8>) -> tensor<2x11x128xf32>
    %344 = "tosa.cast"(%343) : (tensor<2x11x128xf32>) -> tensor<2x11x128xf16>
    %345 = "tosa.reshape"(%344, %202) : (tensor<2x11x128xf16>, !tosa.shape<3>) -> tensor<1x22x128xf16>
    %346 = "tosa.const"() <{values = dense_resource<encoder.layer.1.output.dense.weight> : tensor<64x128xf16>}> : () -> tensor<64x128xf16>
    %347 = "tosa.transpose"(%346) <{perms = array<i32: 1, 0>}> : (tensor<64x128xf16>) -> tensor<128x64xf16>
    %348 = "tosa.reshape"(%347, %206) : (tensor<128x64xf16>, !tosa.shape<3>) -> tensor<1x128x64xf16>
    %349 = "tosa.matmul"(%345, %348, %69, %69) : (tensor<1x22x128xf16>, tensor<1x128x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x22x64xf32>
    %350 = "tosa.reshape"(%349, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %351 = "tosa.const"() <{values = dense_resource<encoder.layer.1.output.dense.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %352 = "tosa.cast"(%351) : (tensor<64xf16>) -> tensor<64xf32>
    %353 = "tosa.reshape"(%352, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %354 = "tosa.add"(%350, %353) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %355 = "tosa.cast"(%354) : (tensor<2x11x64xf32>) -> tensor<2x11x64xf16>
    %356 = "tosa.add"(%355, %326) : (tensor<2x11x64xf16>, tensor<2x11x64xf16>) -> tensor<2x11x64xf16>
    %357 = "tosa.cast"(%356) : (tensor<2x11x64xf16>) -> tensor<2x11x64xf32>
    %358 = "tosa.reduce_sum"(%357) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %359 = "tosa.mul"(%358, %42, %43) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %360 = "tosa.sub"(%357, %359) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>) -> tensor<2x11x64xf32>
    %361 = "tosa.mul"(%360, %360, %43) : (tensor<2x11x64xf32>, tensor<2x11x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %362 = "tosa.reduce_sum"(%361) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %363 = "tosa.mul"(%362, %42, %43) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %364 = "tosa.add"(%363, %49) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>) -> tensor<2x11x1xf32>
    %365 = "tosa.rsqrt"(%364) : (tensor<2x11x1xf32>) -> tensor<2x11x1xf32>
    %366 = "tosa.mul"(%360, %365, %43) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %367 = "tosa.const"() <{values = dense_resource<encoder.layer.1.output.LayerNorm.weight> : tensor<64xf16>}> : () -> tensor<64xf16>
    %368 = "tosa.cast"(%367) : (tensor<64xf16>) -> tensor<64xf32>
    %369 = "tosa.reshape"(%368, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %370 = "tosa.mul"(%366, %369, %43) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %371 = "tosa.const"() <{values = dense_resource<encoder.layer.1.output.LayerNorm.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %372 = "tosa.cast"(%371) : (tensor<64xf16>) -> tensor<64xf32>
    %373 = "tosa.reshape"(%372, %55) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %374 = "tosa.add"(%370, %373) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %375 = "tosa.cast"(%374) : (tensor<2x11x64xf32>) -> tensor<2x11x64xf16>
    %376 = "tosa.const_shape"() <{values = dense<[2, 1, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %377 = "tosa.const_shape"() <{values = dense<0> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %378 = "tosa.slice"(%375, %377, %376) : (tensor<2x11x64xf16>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x1x64xf16>
    %379 = "tosa.const_shape"() <{values = dense<[2, 64]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %380 = "tosa.reshape"(%378, %379) : (tensor<2x1x64xf16>, !tosa.shape<2>) -> tensor<2x64xf16>
    %381 = "tosa.reshape"(%380, %14) : (tensor<2x64xf16>, !tosa.shape<3>) -> tensor<1x2x64xf16>
    %382 = "tosa.const"() <{values = dense_resource<pooler.dense.weight> : tensor<64x64xf16>}> : () -> tensor<64x64xf16>
    %383 = "tosa.transpose"(%382) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf16>) -> tensor<64x64xf16>
    %384 = "tosa.reshape"(%383, %67) : (tensor<64x64xf16>, !tosa.shape<3>) -> tensor<1x64x64xf16>
    %385 = "tosa.matmul"(%381, %384, %69, %69) : (tensor<1x2x64xf16>, tensor<1x64x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x64xf32>
    %386 = "tosa.reshape"(%385, %379) : (tensor<1x2x64xf32>, !tosa.shape<2>) -> tensor<2x64xf32>
    %387 = "tosa.const"() <{values = dense_resource<pooler.dense.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %388 = "tosa.cast"(%387) : (tensor<64xf16>) -> tensor<64xf32>
    %389 = "tosa.const_shape"() <{values = dense<[1, 64]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %390 = "tosa.reshape"(%388, %389) : (tensor<64xf32>, !tosa.shape<2>) -> tensor<1x64xf32>
    %391 = "tosa.add"(%386, %390) : (tensor<2x64xf32>, tensor<1x64xf32>) -> tensor<2x64xf32>
    %392 = "tosa.cast"(%391) : (tensor<2x64xf32>) -> tensor<2x64xf16>
    %393 = "tosa.tanh"(%392) : (tensor<2x64xf16>) -> tensor<2x64xf16>
    "func.return"(%375, %393) : (tensor<2x11x64xf16>, tensor<2x64xf16>) -> ()
  }) : () -> ()
}) : () -> ()
