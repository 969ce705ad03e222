"builtin.module"() ({
  "func.func"() <{arg_attrs = [{tosagpu.name = "input_ids"}, {tosagpu.name = "attention_mask"}, {tosagpu.name = "token_type_ids"}], function_type = (tensor<2x11xi64>, tensor<2x11xi64>, tensor<2x11xi64>) -> (tensor<2x11x64xf32>, tensor<2x64xf32>), res_attrs = [{tosagpu.name = "last_hidden_state"}, {tosagpu.name = "pooler_output"}], sym_name = "main"}> ({
  ^bb0(%arg0: tensor<2x11xi64>, %arg1: tensor<2x11xi64>, %arg2: tensor<2x11xi64>):
    %0 = "tosa.const"() <{values = dense_resource<embeddings.word_embeddings.weight> : tensor<50x64xf32>}> : () -> tensor<50x64xf32>
    %1 = "tosa.const_shape"() <{values = dense<[1, 50, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %2 = "tosa.reshape"(%0, %1) : (tensor<50x64xf32>, !tosa.shape<3>) -> tensor<1x50x64xf32>
    %3 = "tosa.const_shape"() <{values = dense<22> : tensor<1xindex>}> : () -> !tosa.shape<1>
    %4 = "tosa.reshape"(%arg0, %3) : (tensor<2x11xi64>, !tosa.shape<1>) -> tensor<22xi64>
    %5 = "tosa.cast"(%4) : (tensor<22xi64>) -> tensor<22xi32>
    %6 = "tosa.const_shape"() <{values = dense<[1, 22]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %7 = "tosa.reshape"(%5, %6) : (tensor<22xi32>, !tosa.shape<2>) -> tensor<1x22xi32>
    %8 = "tosa.gather"(%2, %7) : (tensor<1x50x64xf32>, tensor<1x22xi32>) -> tensor<1x22x64xf32>
    %9 = "tosa.const_shape"() <{values = dense<[22, 64]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %10 = "tosa.reshape"(%8, %9) : (tensor<1x22x64xf32>, !tosa.shape<2>) -> tensor<22x64xf32>
    %11 = "tosa.const_shape"() <{values = dense<[2, 11, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %12 = "tosa.reshape"(%10, %11) : (tensor<22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %13 = "tosa.const"() <{values = dense_resource<embeddings.token_type_embeddings.weight> : tensor<2x64xf32>}> : () -> tensor<2x64xf32>
    %14 = "tosa.const_shape"() <{values = dense<[1, 2, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %15 = "tosa.reshape"(%13, %14) : (tensor<2x64xf32>, !tosa.shape<3>) -> tensor<1x2x64xf32>
    %16 = "tosa.reshape"(%arg2, %3) : (tensor<2x11xi64>, !tosa.shape<1>) -> tensor<22xi64>
    %17 = "tosa.cast"(%16) : (tensor<22xi64>) -> tensor<22xi32>
    %18 = "tosa.reshape"(%17, %6) : (tensor<22xi32>, !tosa.shape<2>) -> tensor<1x22xi32>
    %19 = "tosa.gather"(%15, %18) : (tensor<1x2x64xf32>, tensor<1x22xi32>) -> tensor<1x22x64xf32>
    %20 = "tosa.reshape"(%19, %9) : (tensor<1x22x64xf32>, !tosa.shape<2>) -> tensor<22x64xf32>
    %21 = "tosa.reshape"(%20, %11) : (tensor<22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %22 = "tosa.add"(%12, %21) : (tensor<2x11x64xf32>, tensor<2x11x64xf32>) -> tensor<2x11x64xf32>
    %23 = "tosa.const"() <{values = dense_resource<embeddings.position_embeddings.weight> : tensor<16x64xf32>}> : () -> tensor<16x64xf32>
    %24 = "tosa.const_shape"() <{values = dense<[1, 16, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %25 = "tosa.reshape"(%23, %24) : (tensor<16x64xf32>, !tosa.shape<3>) -> tensor<1x16x64xf32>
    %26 = "tosa.const"() <{values = dense_resource<embeddings.position_ids> : tensor<1x16xi64>}> : () -> tensor<1x16xi64>
    %27 = "tosa.const_shape"() <{values = dense<[1, 11]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %28 = "tosa.const_shape"() <{values = dense<0> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %29 = "tosa.slice"(%26, %28, %27) : (tensor<1x16xi64>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x11xi64>
    %30 = "tosa.const_shape"() <{values = dense<11> : tensor<1xindex>}> : () -> !tosa.shape<1>
    %31 = "tosa.reshape"(%29, %30) : (tensor<1x11xi64>, !tosa.shape<1>) -> tensor<11xi64>
    %32 = "tosa.cast"(%31) : (tensor<11xi64>) -> tensor<11xi32>
    %33 = "tosa.reshape"(%32, %27) : (tensor<11xi32>, !tosa.shape<2>) -> tensor<1x11xi32>
    %34 = "tosa.gather"(%25, %33) : (tensor<1x16x64xf32>, tensor<1x11xi32>) -> tensor<1x11x64xf32>
    %35 = "tosa.const_shape"() <{values = dense<[11, 64]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %36 = "tosa.reshape"(%34, %35) : (tensor<1x11x64xf32>, !tosa.shape<2>) -> tensor<11x64xf32>
    %37 = "tosa.const_shape"() <{values = dense<[1, 11, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %38 = "tosa.reshape"(%36, %37) : (tensor<11x64xf32>, !tosa.shape<3>) -> tensor<1x11x64xf32>
    %39 = "tosa.add"(%22, %38) : (tensor<2x11x64xf32>, tensor<1x11x64xf32>) -> tensor<2x11x64xf32>
    %40 = "tosa.reduce_sum"(%39) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %41 = "tosa.const"() <{values = dense<1.562500e-02> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %42 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %43 = "tosa.mul"(%40, %41, %42) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %44 = "tosa.sub"(%39, %43) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>) -> tensor<2x11x64xf32>
    %45 = "tosa.mul"(%44, %44, %42) : (tensor<2x11x64xf32>, tensor<2x11x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %46 = "tosa.reduce_sum"(%45) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %47 = "tosa.mul"(%46, %41, %42) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %48 = "tosa.const"() <{values = dense<9.99999996E-13> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %49 = "tosa.add"(%47, %48) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>) -> tensor<2x11x1xf32>
    %50 = "tosa.rsqrt"(%49) : (tensor<2x11x1xf32>) -> tensor<2x11x1xf32>
    %51 = "tosa.mul"(%44, %50, %42) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %52 = "tosa.const"() <{values = dense_resource<embeddings.LayerNorm.weight> : tensor<64xf32>}> : () -> tensor<64xf32>
    %53 = "tosa.const_shape"() <{values = dense<[1, 1, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %54 = "tosa.reshape"(%52, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %55 = "tosa.mul"(%51, %54, %42) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %56 = "tosa.const"() <{values = dense_resource<embeddings.LayerNorm.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %57 = "tosa.reshape"(%56, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %58 = "tosa.add"(%55, %57) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %59 = "tosa.const_shape"() <{values = dense<[1, 22, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %60 = "tosa.reshape"(%58, %59) : (tensor<2x11x64xf32>, !tosa.shape<3>) -> tensor<1x22x64xf32>
    %61 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.self.query.weight> : tensor<64x64xf32>}> : () -> tensor<64x64xf32>
    %62 = "tosa.transpose"(%61) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf32>) -> tensor<64x64xf32>
    %63 = "tosa.const_shape"() <{values = dense<[1, 64, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %64 = "tosa.reshape"(%62, %63) : (tensor<64x64xf32>, !tosa.shape<3>) -> tensor<1x64x64xf32>
    %65 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %66 = "tosa.matmul"(%60, %64, %65, %65) : (tensor<1x22x64xf32>, tensor<1x64x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x22x64xf32>
    %67 = "tosa.reshape"(%66, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %68 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.self.query.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %69 = "tosa.reshape"(%68, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %70 = "tosa.add"(%67, %69) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %71 = "tosa.const_shape"() <{values = dense<[2, 11, 2, 32]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %72 = "tosa.reshape"(%70, %71) : (tensor<2x11x64xf32>, !tosa.shape<4>) -> tensor<2x11x2x32xf32>
    %73 = "tosa.transpose"(%72) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x11x2x32xf32>) -> tensor<2x2x11x32xf32>
    %74 = "tosa.const_shape"() <{values = dense<[4, 11, 32]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %75 = "tosa.reshape"(%73, %74) : (tensor<2x2x11x32xf32>, !tosa.shape<3>) -> tensor<4x11x32xf32>
    %76 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.self.key.weight> : tensor<64x64xf32>}> : () -> tensor<64x64xf32>
    %77 = "tosa.transpose"(%76) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf32>) -> tensor<64x64xf32>
    %78 = "tosa.reshape"(%77, %63) : (tensor<64x64xf32>, !tosa.shape<3>) -> tensor<1x64x64xf32>
    %79 = "tosa.matmul"(%60, %78, %65, %65) : (tensor<1x22x64xf32>, tensor<1x64x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x22x64xf32>
    %80 = "tosa.reshape"(%79, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %81 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.self.key.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %82 = "tosa.reshape"(%81, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %83 = "tosa.add"(%80, %82) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %84 = "tosa.reshape"(%83, %71) : (tensor<2x11x64xf32>, !tosa.shape<4>) -> tensor<2x11x2x32xf32>
    %85 = "tosa.transpose"(%84) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x11x2x32xf32>) -> tensor<2x2x11x32xf32>
    %86 = "tosa.transpose"(%85) <{perms = array<i32: 0, 1, 3, 2>}> : (tensor<2x2x11x32xf32>) -> tensor<2x2x32x11xf32>
    %87 = "tosa.const_shape"() <{values = dense<[4, 32, 11]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %88 = "tosa.reshape"(%86, %87) : (tensor<2x2x32x11xf32>, !tosa.shape<3>) -> tensor<4x32x11xf32>
    %89 = "tosa.matmul"(%75, %88, %65, %65) : (tensor<4x11x32xf32>, tensor<4x32x11xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4x11x11xf32>
    %90 = "tosa.const_shape"() <{values = dense<[2, 2, 11, 11]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %91 = "tosa.reshape"(%89, %90) : (tensor<4x11x11xf32>, !tosa.shape<4>) -> tensor<2x2x11x11xf32>
    %92 = "tosa.const"() <{values = dense<0.176776692> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %93 = "tosa.mul"(%91, %92, %42) : (tensor<2x2x11x11xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x2x11x11xf32>
    %94 = "tosa.const"() <{values = dense<true> : tensor<1x1x11x1xi1>}> : () -> tensor<1x1x11x1xi1>
    %95 = "tosa.cast"(%arg1) : (tensor<2x11xi64>) -> tensor<2x11xi1>
    %96 = "tosa.const_shape"() <{values = dense<[1, 22, 1]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %97 = "tosa.reshape"(%95, %96) : (tensor<2x11xi1>, !tosa.shape<3>) -> tensor<1x22x1xi1>
    %98 = "tosa.cast"(%97) : (tensor<1x22x1xi1>) -> tensor<1x22x1xi8>
    %99 = "tosa.const"() <{values = dense<[[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21]]> : tensor<1x22xi32>}> : () -> tensor<1x22xi32>
    %100 = "tosa.gather"(%98, %99) : (tensor<1x22x1xi8>, tensor<1x22xi32>) -> tensor<1x22x1xi8>
    %101 = "tosa.cast"(%100) : (tensor<1x22x1xi8>) -> tensor<1x22x1xi1>
    %102 = "tosa.const_shape"() <{values = dense<[2, 1, 1, 11]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %103 = "tosa.reshape"(%101, %102) : (tensor<1x22x1xi1>, !tosa.shape<4>) -> tensor<2x1x1x11xi1>
    %104 = "tosa.logical_and"(%94, %103) : (tensor<1x1x11x1xi1>, tensor<2x1x1x11xi1>) -> tensor<2x1x11x11xi1>
    %105 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %106 = "tosa.const"() <{values = dense<-3.40282347E+38> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %107 = "tosa.select"(%104, %105, %106) : (tensor<2x1x11x11xi1>, tensor<1x1x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<2x1x11x11xf32>
    %108 = "tosa.add"(%93, %107) : (tensor<2x2x11x11xf32>, tensor<2x1x11x11xf32>) -> tensor<2x2x11x11xf32>
    %109 = "tosa.reduce_max"(%108) <{axis = 3 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x1xf32>
    %110 = "tosa.sub"(%108, %109) : (tensor<2x2x11x11xf32>, tensor<2x2x11x1xf32>) -> tensor<2x2x11x11xf32>
    %111 = "tosa.exp"(%110) : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x11xf32>
    %112 = "tosa.reduce_sum"(%111) <{axis = 3 : i32}> : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x1xf32>
    %113 = "tosa.reciprocal"(%112) : (tensor<2x2x11x1xf32>) -> tensor<2x2x11x1xf32>
    %114 = "tosa.mul"(%111, %113, %42) : (tensor<2x2x11x11xf32>, tensor<2x2x11x1xf32>, tensor<1xi8>) -> tensor<2x2x11x11xf32>
    %115 = "tosa.const_shape"() <{values = dense<[4, 11, 11]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %116 = "tosa.reshape"(%114, %115) : (tensor<2x2x11x11xf32>, !tosa.shape<3>) -> tensor<4x11x11xf32>
    %117 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.self.value.weight> : tensor<64x64xf32>}> : () -> tensor<64x64xf32>
    %118 = "tosa.transpose"(%117) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf32>) -> tensor<64x64xf32>
    %119 = "tosa.reshape"(%118, %63) : (tensor<64x64xf32>, !tosa.shape<3>) -> tensor<1x64x64xf32>
    %120 = "tosa.matmul"(%60, %119, %65, %65) : (tensor<1x22x64xf32>, tensor<1x64x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x22x64xf32>
    %121 = "tosa.reshape"(%120, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %122 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.self.value.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %123 = "tosa.reshape"(%122, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %124 = "tosa.add"(%121, %123) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %125 = "tosa.reshape"(%124, %71) : (tensor<2x11x64xf32>, !tosa.shape<4>) -> tensor<2x11x2x32xf32>
    %126 = "tosa.transpose"(%125) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x11x2x32xf32>) -> tensor<2x2x11x32xf32>
    %127 = "tosa.reshape"(%126, %74) : (tensor<2x2x11x32xf32>, !tosa.shape<3>) -> tensor<4x11x32xf32>
    %128 = "tosa.matmul"(%116, %127, %65, %65) : (tensor<4x11x11xf32>, tensor<4x11x32xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4x11x32xf32>
    %129 = "tosa.const_shape"() <{values = dense<[2, 2, 11, 32]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %130 = "tosa.reshape"(%128, %129) : (tensor<4x11x32xf32>, !tosa.shape<4>) -> tensor<2x2x11x32xf32>
    %131 = "tosa.transpose"(%130) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x2x11x32xf32>) -> tensor<2x11x2x32xf32>
    %132 = "tosa.reshape"(%131, %59) : (tensor<2x11x2x32xf32>, !tosa.shape<3>) -> tensor<1x22x64xf32>
    %133 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.output.dense.weight> : tensor<64x64xf32>}> : () -> tensor<64x64xf32>
    %134 = "tosa.transpose"(%133) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf32>) -> tensor<64x64xf32>
    %135 = "tosa.reshape"(%134, %63) : (tensor<64x64xf32>, !tosa.shape<3>) -> tensor<1x64x64xf32>
    %136 = "tosa.matmul"(%132, %135, %65, %65) : (tensor<1x22x64xf32>, tensor<1x64x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x22x64xf32>
    %137 = "tosa.reshape"(%136, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %138 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.output.dense.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %139 = "tosa.reshape"(%138, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %140 = "tosa.add"(%137, %139) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %141 = "tosa.add"(%140, %58) : (tensor<2x11x64xf32>, tensor<2x11x64xf32>) -> tensor<2x11x64xf32>
    %142 = "tosa.reduce_sum"(%141) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %143 = "tosa.mul"(%142, %41, %42) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %144 = "tosa.sub"(%141, %143) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>) -> tensor<2x11x64xf32>
    %145 = "tosa.mul"(%144, %144, %42) : (tensor<2x11x64xf32>, tensor<2x11x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %146 = "tosa.reduce_sum"(%145) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %147 = "tosa.mul"(%146, %41, %42) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %148 = "tosa.add"(%147, %48) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>) -> tensor<2x11x1xf32>
    %149 = "tosa.rsqrt"(%148) : (tensor<2x11x1xf32>) -> tensor<2x11x1xf32>
    %150 = "tosa.mul"(%144, %149, %42) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %151 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.output.LayerNorm.weight> : tensor<64xf32>}> : () -> tensor<64xf32>
    %152 = "tosa.reshape"(%151, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %153 = "tosa.mul"(%150, %152, %42) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %154 = "tosa.const"() <{values = dense_resource<encoder.layer.0.attention.output.LayerNorm.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %155 = "tosa.reshape"(%154, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %156 = "tosa.add"(%153, %155) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %157 = "tosa.reshape"(%156, %59) : (tensor<2x11x64xf32>, !tosa.shape<3>) -> tensor<1x22x64xf32>
    %158 = "tosa.const"() <{values = dense_resource<encoder.layer.0.intermediate.dense.weight> : tensor<128x64xf32>}> : () -> tensor<128x64xf32>
    %159 = "tosa.transpose"(%158) <{perms = array<i32: 1, 0>}> : (tensor<128x64xf32>) -> tensor<64x128xf32>
    %160 = "tosa.const_shape"() <{values = dense<[1, 64, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %161 = "tosa.reshape"(%159, %160) : (tensor<64x128xf32>, !tosa.shape<3>) -> tensor<1x64x128xf32>
    %162 = "tosa.matmul"(%157, %161, %65, %65) : (tensor<1x22x64xf32>, tensor<1x64x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x22x128xf32>
    %163 = "tosa.const_shape"() <{values = dense<[2, 11, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %164 = "tosa.reshape"(%162, %163) : (tensor<1x22x128xf32>, !tosa.shape<3>) -> tensor<2x11x128xf32>
    %165 = "tosa.const"() <{values = dense_resource<encoder.layer.0.intermediate.dense.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %166 = "tosa.const_shape"() <{values = dense<[1, 1, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %167 = "tosa.reshape"(%165, %166) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %168 = "tosa.add"(%164, %167) : (tensor<2x11x128xf32>, tensor<1x1x128xf32>) -> tensor<2x11x128xf32>
    %169 = "tosa.const"() <{values = dense<0.707106769> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %170 = "tosa.mul"(%168, %169, %42) : (tensor<2x11x128xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x128xf32>
    %171 = "tosa.erf"(%170) : (tensor<2x11x128xf32>) -> tensor<2x11x128xf32>
    %172 = "tosa.const"() <{values = dense<5.000000e-01> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %173 = "tosa.mul"(%171, %172, %42) : (tensor<2x11x128xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x128xf32>
    %174 = "tosa.add"(%173, %172) : (tensor<2x11x128xf32>, tensor<1x1x1xf32>) -> tensor<2x11x128xf32>
    %175 = "tosa.mul"(%168, %174, %42) : (tensor<2x11x128xf32>, tensor<2x11x128xf32>, tensor<1xi8>) -> tensor<2x11x128xf32>
    %176 = "tosa.const_shape"() <{values = dense<[1, 22, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %177 = "tosa.reshape"(%175, %176) : (tensor<2x11x128xf32>, !tosa.shape<3>) -> tensor<1x22x128xf32>
    %178 = "tosa.const"() <{values = dense_resource<encoder.layer.0.output.dense.weight> : tensor<64x128xf32>}> : () -> tensor<64x128xf32>
    %179 = "tosa.transpose"(%178) <{perms = array<i32: 1, 0>}> : (tensor<64x128xf32>) -> tensor<128x64xf32>
    %180 = "tosa.const_shape"() <{values = dense<[1, 128, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %181 = "tosa.reshape"(%179, %180) : (tensor<128x64xf32>, !tosa.shape<3>) -> tensor<1x128x64xf32>
    %182 = "tosa.matmul"(%177, %181, %65, %65) : (tensor<1x22x128xf32>, tensor<1x128x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x22x64xf32>
    %183 = "tosa.reshape"(%182, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %184 = "tosa.const"() <{values = dense_resource<encoder.layer.0.output.dense.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %185 = "tosa.reshape"(%184, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %186 = "tosa.add"(%183, %185) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %187 = "tosa.add"(%186, %156) : (tensor<2x11x64xf32>, tensor<2x11x64xf32>) -> tensor<2x11x64xf32>
    %188 = "tosa.reduce_sum"(%187) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %189 = "tosa.mul"(%188, %41, %42) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %190 = "tosa.sub"(%187, %189) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>) -> tensor<2x11x64xf32>
    %191 = "tosa.mul"(%190, %190, %42) : (tensor<2x11x64xf32>, tensor<2x11x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %192 = "tosa.reduce_sum"(%191) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %193 = "tosa.mul"(%192, %41, %42) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %194 = "tosa.add"(%193, %48) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>) -> tensor<2x11x1xf32>
    %195 = "tosa.rsqrt"(%194) : (tensor<2x11x1xf32>) -> tensor<2x11x1xf32>
    %196 = "tosa.mul"(%190, %195, %42) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %197 = "tosa.const"() <{values = dense_resource<encoder.layer.0.output.LayerNorm.weight> : tensor<64xf32>}> : () -> tensor<64xf32>
    %198 = "tosa.reshape"(%197, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %199 = "tosa.mul"(%196, %198, %42) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %200 = "tosa.const"() <{values = dense_resource<encoder.layer.0.output.LayerNorm.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %201 = "tosa.reshape"(%200, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %202 = "tosa.add"(%199, %201) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %203 = "tosa.reshape"(%202, %59) : (tensor<2x11x64xf32>, !tosa.shape<3>) -> tensor<1x22x64xf32>
    %204 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.self.query.weight> : tensor<64x64xf32>}> : () -> tensor<64x64xf32>
    %205 = "tosa.transpose"(%204) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf32>) -> tensor<64x64xf32>
    %206 = "tosa.reshape"(%205, %63) : (tensor<64x64xf32>, !tosa.shape<3>) -> tensor<1x64x64xf32>
    %207 = "tosa.matmul"(%203, %206, %65, %65) : (tensor<1x22x64xf32>, tensor<1x64x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x22x64xf32>
    %208 = "tosa.reshape"(%207, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %209 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.self.query.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %210 = "tosa.reshape"(%209, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %211 = "tosa.add"(%208, %210) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %212 = "tosa.reshape"(%211, %71) : (tensor<2x11x64xf32>, !tosa.shape<4>) -> tensor<2x11x2x32xf32>
    %213 = "tosa.transpose"(%212) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x11x2x32xf32>) -> tensor<2x2x11x32xf32>
    %214 = "tosa.reshape"(%213, %74) : (tensor<2x2x11x32xf32>, !tosa.shape<3>) -> tensor<4x11x32xf32>
    %215 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.self.key.weight> : tensor<64x64xf32>}> : () -> tensor<64x64xf32>
    %216 = "tosa.transpose"(%215) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf32>) -> tensor<64x64xf32>
    %217 = "tosa.reshape"(%216, %63) : (tensor<64x64xf32>, !tosa.shape<3>) -> tensor<1x64x64xf32>
    %218 = "tosa.matmul"(%203, %217, %65, %65) : (tensor<1x22x64xf32>, tensor<1x64x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x22x64xf32>
    %219 = "tosa.reshape"(%218, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %220 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.self.key.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %221 = "tosa.reshape"(%220, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %222 = "tosa.add"(%219, %221) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %223 = "tosa.reshape"(%222, %71) : (tensor<2x11x64xf32>, !tosa.shape<4>) -> tensor<2x11x2x32xf32>
    %224 = "tosa.transpose"(%223) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x11x2x32xf32>) -> tensor<2x2x11x32xf32>
    %225 = "tosa.transpose"(%224) <{perms = array<i32: 0, 1, 3, 2>}> : (tensor<2x2x11x32xf32>) -> tensor<2x2x32x11xf32>
    %226 = "tosa.reshape"(%225, %87) : (tensor<2x2x32x11xf32>, !tosa.shape<3>) -> tensor<4x32x11xf32>
    %227 = "tosa.matmul"(%214, %226, %65, %65) : (tensor<4x11x32xf32>, tensor<4x32x11xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4x11x11xf32>
    %228 = "tosa.reshape"(%227, %90) : (tensor<4x11x11xf32>, !tosa.shape<4>) -> tensor<2x2x11x11xf32>
    %229 = "tosa.mul"(%228, %92, %42) : (tensor<2x2x11x11xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x2x11x11xf32>
    %230 = "tosa.add"(%229, %107) : (tensor<2x2x11x11xf32>, tensor<2x1x11x11xf32>) -> tensor<2x2x11x11xf32>
    %231 = "tosa.reduce_max"(%230) <{axis = 3 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x1xf32>
    %232 = "tosa.sub"(%230, %231) : (tensor<2x2x11x11xf32>, tensor<2x2x11x1xf32>) -> tensor<2x2x11x11xf32>
    %233 = "tosa.exp"(%232) : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x11xf32>
    %234 = "tosa.reduce_sum"(%233) <{axis = 3 : i32}> : (tensor<2x2x11x11xf32>) -> tensor<2x2x11x1xf32>
    %235 = "tosa.reciprocal"(%234) : (tensor<2x2x11x1xf32>) -> tensor<2x2x11x1xf32>
    %236 = "tosa.mul"(%233, %235, %42) : (tensor<2x2x11x11xf32>, tensor<2x2x11x1xf32>, tensor<1xi8>) -> tensor<2x2x11x11xf32>
    %237 = "tosa.reshape"(%236, %115) : (tensor<2x2x11x11xf32>, !tosa.shape<3>) -> tensor<4x11x11xf32>
    %238 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.self.value.weight> : tensor<64x64xf32>}> : () -> tensor<64x64xf32>
    %239 = "tosa.transpose"(%238) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf32>) -> tensor<64x64xf32>
    %240 = "tosa.reshape"(%239, %63) : (tensor<64x64xf32>, !tosa.shape<3>) -> tensor<1x64x64xf32>
    %241 = "tosa.matmul"(%203, %240, %65, %65) : (tensor<1x22x64xf32>, tensor<1x64x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x22x64xf32>
    %242 = "tosa.reshape"(%241, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %243 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.self.value.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %244 = "tosa.reshape"(%243, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %245 = "tosa.add"(%242, %244) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %246 = "tosa.reshape"(%245, %71) : (tensor<2x11x64xf32>, !tosa.shape<4>) -> tensor<2x11x2x32xf32>
    %247 = "tosa.transpose"(%246) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x11x2x32xf32>) -> tensor<2x2x11x32xf32>
    %248 = "tosa.reshape"(%247, %74) : (tensor<2x2x11x32xf32>, !tosa.shape<3>) -> tensor<4x11x32xf32>
    %249 = "tosa.matmul"(%237, %248, %65, %65) : (tensor<4x11x11xf32>, tensor<4x11x32xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4x11x32xf32>
    %250 = "tosa.reshape"(%249, %129) : (tensor<4x11x32xf32>, !tosa.shape<4>) -> tensor<2x2x11x32xf32>
    %251 = "tosa.transpose"(%250) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x2x11x32xf32>) -> tensor<2x11x2x32xf32>
    %252 = "tosa.reshape"(%251, %59) : (tensor<2x11x2x32xf32>, !tosa.shape<3>) -> tensor<1x22x64xf32>
    %253 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.output.dense.weight> : tensor<64x64xf32>}> : () -> tensor<64x64xf32>
    %254 = "tosa.transpose"(%253) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf32>) -> tensor<64x64xf32>
    %255 = "tosa.reshape"(%254, %63) : (tensor<64x64xf32>, !tosa.shape<3>) -> tensor<1x64x64xf32>
    %256 = "tosa.matmul"(%252, %255, %65, %65) : (tensor<1x22x64xf32>, tensor<1x64x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x22x64xf32>
    %257 = "tosa.reshape"(%256, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %258 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.output.dense.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %259 = "tosa.reshape"(%258, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %260 = "tosa.add"(%257, %259) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %261 = "tosa.add"(%260, %202) : (tensor<2x11x64xf32>, tensor<2x11x64xf32>) -> tensor<2x11x64xf32>
    %262 = "tosa.reduce_sum"(%261) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %263 = "tosa.mul"(%262, %41, %42) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %264 = "tosa.sub"(%261, %263) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>) -> tensor<2x11x64xf32>
    %265 = "tosa.mul"(%264, %264, %42) : (tensor<2x11x64xf32>, tensor<2x11x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %266 = "tosa.reduce_sum"(%265) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %267 = "tosa.mul"(%266, %41, %42) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %268 = "tosa.add"(%267, %48) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>) -> tensor<2x11x1xf32>
    %269 = "tosa.rsqrt"(%268) : (tensor<2x11x1xf32>) -> tensor<2x11x1xf32>
    %270 = "tosa.mul"(%264, %269, %42) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %271 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.output.LayerNorm.weight> : tensor<64xf32>}> : () -> tensor<64xf32>
    %272 = "tosa.reshape"(%271, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %273 = "tosa.mul"(%270, %272, %42) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %274 = "tosa.const"() <{values = dense_resource<encoder.layer.1.attention.output.LayerNorm.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %275 = "tosa.reshape"(%274, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %276 = "tosa.add"(%273, %275) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %277 = "tosa.reshape"(%276, %59) : (tensor<2x11x64xf32>, !tosa.shape<3>) -> tensor<1x22x64xf32>
    %278 = "tosa.const"() <{values = dense_resource<encoder.layer.1.intermediate.dense.weight> : tensor<128x64xf32>}> : () -> tensor<128x64xf32>
    %279 = "tosa.transpose"(%278) <{perms = array<i32: 1, 0>}> : (tensor<128x64xf32>) -> tensor<64x128xf32>
    %280 = "tosa.reshape"(%279, %160) : (tensor<64x128xf32>, !tosa.shape<3>) -> tensor<1x64x128xf32>
    %281 = "tosa.matmul"(%277, %280, %65, %65) : (tensor<1x22x64xf32>, tensor<1x64x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x22x128xf32>
    %282 = "tosa.reshape"(%281, %163) : (tensor<1x22x128xf32>, !tosa.shape<3>) -> tensor<2x11x128xf32>
    %283 = "tosa.const"() <{values = dense_resource<encoder.layer.1.intermediate.dense.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %284 = "tosa.reshape"(%283, %166) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %285 = "tosa.add"(%282, %284) : (tensor<2x11x128xf32>, tensor<1x1x128xf32>) -> tensor<2x11x128xf32>
    %286 = "tosa.mul"(%285, %169, %42) : (tensor<2x11x128xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x128xf32>
    %287 = "tosa.erf"(%286) : (tensor<2x11x128xf32>) -> tensor<2x11x128xf32>
    %288 = "tosa.mul"(%287, %172, %42) : (tensor<2x11x128xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x128xf32>
    %289 = "tosa.add"(%288, %172) : (tensor<2x11x128xf32>, tensor<1x1x1xf32>) -> tensor<2x11x128xf32>
    %290 = "tosa.mul"(%285, %289, %42) : (tensor<2x11x128xf32>, tensor<2x11x128xf32>, tensor<1xi8>) -> tensor<2x11x128xf32>
    %291 = "tosa.reshape"(%290, %176) : (tensor<2x11x128xf32>, !tosa.shape<3>) -> tensor<1x22x128xf32>
    %292 = "tosa.const"() <{values = dense_resource<encoder.layer.1.output.dense.weight> : tensor<64x128xf32>}> : () -> tensor<64x128xf32>
    %293 = "tosa.transpose"(%292) <{perms = array<i32: 1, 0>}> : (tensor<64x128xf32>) -> tensor<128x64xf32>
    %294 = "tosa.reshape"(%293, %180) : (tensor<128x64xf32>, !tosa.shape<3>) -> tensor<1x128x64xf32>
    %295 = "tosa.matmul"(%291, %294, %65, %65) : (tensor<1x22x128xf32>, tensor<1x128x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x22x64xf32>
    %296 = "tosa.reshape"(%295, %11) : (tensor<1x22x64xf32>, !tosa.shape<3>) -> tensor<2x11x64xf32>
    %297 = "tosa.const"() <{values = dense_resource<encoder.layer.1.output.dense.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %298 = "tosa.reshape"(%297, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %299 = "tosa.add"(%296, %298) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %300 = "tosa.add"(%299, %276) : (tensor<2x11x64xf32>, tensor<2x11x64xf32>) -> tensor<2x11x64xf32>
    %301 = "tosa.reduce_sum"(%300) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %302 = "tosa.mul"(%301, %41, %42) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %303 = "tosa.sub"(%300, %302) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>) -> tensor<2x11x64xf32>
    %304 = "tosa.mul"(%303, %303, %42) : (tensor<2x11x64xf32>, tensor<2x11x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %305 = "tosa.reduce_sum"(%304) <{axis = 2 : i32}> : (tensor<2x11x64xf32>) -> tensor<2x11x1xf32>
    %306 = "tosa.mul"(%305, %41, %42) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x11x1xf32>
    %307 = "tosa.add"(%306, %48) : (tensor<2x11x1xf32>, tensor<1x1x1xf32>) -> tensor<2x11x1xf32>
    %308 = "tosa.rsqrt"(%307) : (tensor<2x11x1xf32>) -> tensor<2x11x1xf32>
    %309 = "tosa.mul"(%303, %308, %42) : (tensor<2x11x64xf32>, tensor<2x11x1xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %310 = "tosa.const"() <{values = dense_resource<encoder.layer.1.output.LayerNorm.weight> : tensor<64xf32>}> : () -> tensor<64xf32>
    %311 = "tosa.reshape"(%310, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %312 = "tosa.mul"(%309, %311, %42) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>, tensor<1xi8>) -> tensor<2x11x64xf32>
    %313 = "tosa.const"() <{values = dense_resource<encoder.layer.1.output.LayerNorm.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %314 = "tosa.reshape"(%313, %53) : (tensor<64xf32>, !tosa.shape<3>) -> tensor<1x1x64xf32>
    %315 = "tosa.add"(%312, %314) : (tensor<2x11x64xf32>, tensor<1x1x64xf32>) -> tensor<2x11x64xf32>
    %316 = "tosa.const_shape"() <{values = dense<[2, 1, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %317 = "tosa.const_shape"() <{values = dense<0> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %318 = "tosa.slice"(%315, %317, %316) : (tensor<2x11x64xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x1x64xf32>
    %319 = "tosa.const_shape"() <{values = dense<[2, 64]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %320 = "tosa.reshape"(%318, %319) : (tensor<2x1x64xf32>, !tosa.shape<2>) -> tensor<2x64xf32>
    %321 = "tosa.reshape"(%320, %14) : (tensor<2x64xf32>, !tosa.shape<3>) -> tensor<1x2x64xf32>
    %322 = "tosa.const"() <{values = dense_resource<pooler.dense.weight> : tensor<64x64xf32>}> : () -> tensor<64x64xf32>
    %323 = "tosa.transpose"(%322) <{perms = array<i32: 1, 0>}> : (tensor<64x64xf32>) -> tensor<64x64xf32>
    %324 = "tosa.reshape"(%323, %63) : (tensor<64x64xf32>, !tosa.shape<3>) -> tensor<1x64x64xf32>
    %325 = "tosa.matmul"(%321, %324, %65, %65) : (tensor<1x2x64xf32>, tensor<1x64x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x64xf32>
    %326 = "tosa.reshape"(%325, %319) : (tensor<1x2x64xf32>, !tosa.shape<2>) -> tensor<2x64xf32>
    %327 = "tosa.const"() <{values = dense_resource<pooler.dense.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %328 = "tosa.const_shape"() <{values = dense<[1, 64]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %329 = "tosa.reshape"(%327, %328) : (tensor<64xf32>, !tosa.shape<2>) -> tensor<1x64xf32>
    %330 = "tosa.add"(%326, %329) : (tensor<2x64xf32>, tensor<1x64xf32>) -> tensor<2x64xf32>
    %331 = "tosa.tanh"(%330) : (tensor<2x64xf32>) -> tensor<2x64xf32>
    "func.return"(%315, %331) : (tensor<2x11x64xf32>, tensor<2x64xf32>) -> ()
  }) : () -> ()
}) : () -> ()
