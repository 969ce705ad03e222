"builtin.module"() ({
  "func.func"() <{arg_attrs = [{tosagpu.name = "pixel_values"}], function_type = (tensor<2x3x32x32xf32>) -> tensor<2x40xf32>, res_attrs = [{tosagpu.name = "logits"}], sym_name = "main"}> ({
  ^bb0(%arg0: tensor<2x3x32x32xf32>):
    %0 = "tosa.const"() <{values = dense_resource<vit.embeddings.cls_token> : tensor<1x1x128xf32>}> : () -> tensor<1x1x128xf32>
    %1 = "tosa.const_shape"() <{values = dense<[2, 1, 1]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %2 = "tosa.tile"(%0, %1) : (tensor<1x1x128xf32>, !tosa.shape<3>) -> tensor<2x1x128xf32>
    %3 = "tosa.const"() <{values = dense_resource<vit.embeddings.patch_embeddings.projection.weight> : tensor<128x3x8x8xf32>}> : () -> tensor<128x3x8x8xf32>
    %4 = "tosa.const"() <{values = dense_resource<vit.embeddings.patch_embeddings.projection.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %5 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %6 = "tosa.transpose"(%arg0) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x3x32x32xf32>) -> tensor<2x32x32x3xf32>
    %7 = "tosa.transpose"(%3) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<128x3x8x8xf32>) -> tensor<128x8x8x3xf32>
    %8 = "tosa.conv2d"(%6, %7, %4, %5, %5) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 8, 8>}> : (tensor<2x32x32x3xf32>, tensor<128x8x8x3xf32>, tensor<128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x4x4x128xf32>
    %9 = "tosa.transpose"(%8) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x4x4x128xf32>) -> tensor<2x128x4x4xf32>
    %10 = "tosa.const_shape"() <{values = dense<[2, 128, 16]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %11 = "tosa.reshape"(%9, %10) : (tensor<2x128x4x4xf32>, !tosa.shape<3>) -> tensor<2x128x16xf32>
    %12 = "tosa.transpose"(%11) <{perms = array<i32: 0, 2, 1>}> : (tensor<2x128x16xf32>) -> tensor<2x16x128xf32>
    %13 = "tosa.concat"(%2, %12) <{axis = 1 : i32}> : (tensor<2x1x128xf32>, tensor<2x16x128xf32>) -> tensor<2x17x128xf32>
    %14 = "tosa.const"() <{values = dense_resource<vit.embeddings.position_embeddings> : tensor<1x17x128xf32>}> : () -> tensor<1x17x128xf32>
    %15 = "tosa.add"(%13, %14) : (tensor<2x17x128xf32>, tensor<1x17x128xf32>) -> tensor<2x17x128xf32>
    %16 = "tosa.reduce_sum"(%15) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %17 = "tosa.const"() <{values = dense<7.812500e-03> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %18 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %19 = "tosa.mul"(%16, %17, %18) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %20 = "tosa.sub"(%15, %19) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>) -> tensor<2x17x128xf32>
    %21 = "tosa.mul"(%20, %20, %18) : (tensor<2x17x128xf32>, tensor<2x17x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %22 = "tosa.reduce_sum"(%21) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %23 = "tosa.mul"(%22, %17, %18) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %24 = "tosa.const"() <{values = dense<9.99999996E-13> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %25 = "tosa.add"(%23, %24) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>) -> tensor<2x17x1xf32>
    %26 = "tosa.rsqrt"(%25) : (tensor<2x17x1xf32>) -> tensor<2x17x1xf32>
    %27 = "tosa.mul"(%20, %26, %18) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %28 = "tosa.const"() <{values = dense_resource<vit.layers.0.layernorm_before.weight> : tensor<128xf32>}> : () -> tensor<128xf32>
    %29 = "tosa.const_shape"() <{values = dense<[1, 1, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %30 = "tosa.reshape"(%28, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %31 = "tosa.mul"(%27, %30, %18) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %32 = "tosa.const"() <{values = dense_resource<vit.layers.0.layernorm_before.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %33 = "tosa.reshape"(%32, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %34 = "tosa.add"(%31, %33) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %35 = "tosa.const_shape"() <{values = dense<[1, 34, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %36 = "tosa.reshape"(%34, %35) : (tensor<2x17x128xf32>, !tosa.shape<3>) -> tensor<1x34x128xf32>
    %37 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.q_proj.weight> : tensor<128x128xf32>}> : () -> tensor<128x128xf32>
    %38 = "tosa.transpose"(%37) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf32>) -> tensor<128x128xf32>
    %39 = "tosa.const_shape"() <{values = dense<[1, 128, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %40 = "tosa.reshape"(%38, %39) : (tensor<128x128xf32>, !tosa.shape<3>) -> tensor<1x128x128xf32>
    %41 = "tosa.matmul"(%36, %40, %5, %5) : (tensor<1x34x128xf32>, tensor<1x128x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x34x128xf32>
    %42 = "tosa.const_shape"() <{values = dense<[2, 17, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %43 = "tosa.reshape"(%41, %42) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %44 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.q_proj.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %45 = "tosa.reshape"(%44, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %46 = "tosa.add"(%43, %45) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %47 = "tosa.const_shape"() <{values = dense<[2, 17, 2, 64]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %48 = "tosa.reshape"(%46, %47) : (tensor<2x17x128xf32>, !tosa.shape<4>) -> tensor<2x17x2x64xf32>
    %49 = "tosa.transpose"(%48) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x17x2x64xf32>) -> tensor<2x2x17x64xf32>
    %50 = "tosa.const_shape"() <{values = dense<[4, 17, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %51 = "tosa.reshape"(%49, %50) : (tensor<2x2x17x64xf32>, !tosa.shape<3>) -> tensor<4x17x64xf32>
    %52 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.k_proj.weight> : tensor<128x128xf32>}> : () -> tensor<128x128xf32>
    %53 = "tosa.transpose"(%52) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf32>) -> tensor<128x128xf32>
    %54 = "tosa.reshape"(%53, %39) : (tensor<128x128xf32>, !tosa.shape<3>) -> tensor<1x128x128xf32>
    %55 = "tosa.matmul"(%36, %54, %5, %5) : (tensor<1x34x128xf32>, tensor<1x128x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x34x128xf32>
    %56 = "tosa.reshape"(%55, %42) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %57 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.k_proj.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %58 = "tosa.reshape"(%57, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %59 = "tosa.add"(%56, %58) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %60 = "tosa.reshape"(%59, %47) : (tensor<2x17x128xf32>, !tosa.shape<4>) -> tensor<2x17x2x64xf32>
    %61 = "tosa.transpose"(%60) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x17x2x64xf32>) -> tensor<2x2x17x64xf32>
    %62 = "tosa.transpose"(%61) <{perms = array<i32: 0, 1, 3, 2>}> : (tensor<2x2x17x64xf32>) -> tensor<2x2x64x17xf32>
    %63 = "tosa.const_shape"() <{values = dense<[4, 64, 17]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %64 = "tosa.reshape"(%62, %63) : (tensor<2x2x64x17xf32>, !tosa.shape<3>) -> tensor<4x64x17xf32>
    %65 = "tosa.matmul"(%51, %64, %5, %5) : (tensor<4x17x64xf32>, tensor<4x64x17xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4x17x17xf32>
    %66 = "tosa.const_shape"() <{values = dense<[2, 2, 17, 17]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %67 = "tosa.reshape"(%65, %66) : (tensor<4x17x17xf32>, !tosa.shape<4>) -> tensor<2x2x17x17xf32>
    %68 = "tosa.const"() <{values = dense<1.250000e-01> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %69 = "tosa.mul"(%67, %68, %18) : (tensor<2x2x17x17xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x2x17x17xf32>
    %70 = "tosa.reduce_max"(%69) <{axis = 3 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x2x17x17xf32>) -> tensor<2x2x17x1xf32>
    %71 = "tosa.sub"(%69, %70) : (tensor<2x2x17x17xf32>, tensor<2x2x17x1xf32>) -> tensor<2x2x17x17xf32>
    %72 = "tosa.exp"(%71) : (tensor<2x2x17x17xf32>) -> tensor<2x2x17x17xf32>
    %73 = "tosa.reduce_sum"(%72) <{axis = 3 : i32}> : (tensor<2x2x17x17xf32>) -> tensor<2x2x17x1xf32>
    %74 = "tosa.reciprocal"(%73) : (tensor<2x2x17x1xf32>) -> tensor<2x2x17x1xf32>
    %75 = "tosa.mul"(%72, %74, %18) : (tensor<2x2x17x17xf32>, tensor<2x2x17x1xf32>, tensor<1xi8>) -> tensor<2x2x17x17xf32>
    %76 = "tosa.const_shape"() <{values = dense<[4, 17, 17]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %77 = "tosa.reshape"(%75, %76) : (tensor<2x2x17x17xf32>, !tosa.shape<3>) -> tensor<4x17x17xf32>
    %78 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.v_proj.weight> : tensor<128x128xf32>}> : () -> tensor<128x128xf32>
    %79 = "tosa.transpose"(%78) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf32>) -> tensor<128x128xf32>
    %80 = "tosa.reshape"(%79, %39) : (tensor<128x128xf32>, !tosa.shape<3>) -> tensor<1x128x128xf32>
    %81 = "tosa.matmul"(%36, %80, %5, %5) : (tensor<1x34x128xf32>, tensor<1x128x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x34x128xf32>
    %82 = "tosa.reshape"(%81, %42) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %83 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.v_proj.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %84 = "tosa.reshape"(%83, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %85 = "tosa.add"(%82, %84) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %86 = "tosa.reshape"(%85, %47) : (tensor<2x17x128xf32>, !tosa.shape<4>) -> tensor<2x17x2x64xf32>
    %87 = "tosa.transpose"(%86) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x17x2x64xf32>) -> tensor<2x2x17x64xf32>
    %88 = "tosa.reshape"(%87, %50) : (tensor<2x2x17x64xf32>, !tosa.shape<3>) -> tensor<4x17x64xf32>
    %89 = "tosa.matmul"(%77, %88, %5, %5) : (tensor<4x17x17xf32>, tensor<4x17x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4x17x64xf32>
    %90 = "tosa.const_shape"() <{values = dense<[2, 2, 17, 64]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %91 = "tosa.reshape"(%89, %90) : (tensor<4x17x64xf32>, !tosa.shape<4>) -> tensor<2x2x17x64xf32>
    %92 = "tosa.transpose"(%91) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x2x17x64xf32>) -> tensor<2x17x2x64xf32>
    %93 = "tosa.reshape"(%92, %35) : (tensor<2x17x2x64xf32>, !tosa.shape<3>) -> tensor<1x34x128xf32>
    %94 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.o_proj.weight> : tensor<128x128xf32>}> : () -> tensor<128x128xf32>
    %95 = "tosa.transpose"(%94) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf32>) -> tensor<128x128xf32>
    %96 = "tosa.reshape"(%95, %39) : (tensor<128x128xf32>, !tosa.shape<3>) -> tensor<1x128x128xf32>
    %97 = "tosa.matmul"(%93, %96, %5, %5) : (tensor<1x34x128xf32>, tensor<1x128x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x34x128xf32>
    %98 = "tosa.reshape"(%97, %42) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %99 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.o_proj.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %100 = "tosa.reshape"(%99, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %101 = "tosa.add"(%98, %100) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %102 = "tosa.add"(%101, %15) : (tensor<2x17x128xf32>, tensor<2x17x128xf32>) -> tensor<2x17x128xf32>
    %103 = "tosa.reduce_sum"(%102) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %104 = "tosa.mul"(%103, %17, %18) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %105 = "tosa.sub"(%102, %104) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>) -> tensor<2x17x128xf32>
    %106 = "tosa.mul"(%105, %105, %18) : (tensor<2x17x128xf32>, tensor<2x17x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %107 = "tosa.reduce_sum"(%106) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %108 = "tosa.mul"(%107, %17, %18) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %109 = "tosa.add"(%108, %24) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>) -> tensor<2x17x1xf32>
    %110 = "tosa.rsqrt"(%109) : (tensor<2x17x1xf32>) -> tensor<2x17x1xf32>
    %111 = "tosa.mul"(%105, %110, %18) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %112 = "tosa.const"() <{values = dense_resource<vit.layers.0.layernorm_after.weight> : tensor<128xf32>}> : () -> tensor<128xf32>
    %113 = "tosa.reshape"(%112, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %114 = "tosa.mul"(%111, %113, %18) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %115 = "tosa.const"() <{values = dense_resource<vit.layers.0.layernorm_after.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %116 = "tosa.reshape"(%115, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %117 = "tosa.add"(%114, %116) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %118 = "tosa.reshape"(%117, %35) : (tensor<2x17x128xf32>, !tosa.shape<3>) -> tensor<1x34x128xf32>
    %119 = "tosa.const"() <{values = dense_resource<vit.layers.0.mlp.fc1.weight> : tensor<192x128xf32>}> : () -> tensor<192x128xf32>
    %120 = "tosa.transpose"(%119) <{perms = array<i32: 1, 0>}> : (tensor<192x128xf32>) -> tensor<128x192xf32>
    %121 = "tosa.const_shape"() <{values = dense<[1, 128, 192]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %122 = "tosa.reshape"(%120, %121) : (tensor<128x192xf32>, !tosa.shape<3>) -> tensor<1x128x192xf32>
    %123 = "tosa.matmul"(%118, %122, %5, %5) : (tensor<1x34x128xf32>, tensor<1x128x192xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x34x192xf32>
    %124 = "tosa.const_shape"() <{values = dense<[2, 17, 192]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %125 = "tosa.reshape"(%123, %124) : (tensor<1x34x192xf32>, !tosa.shape<3>) -> tensor<2x17x192xf32>
    %126 = "tosa.const"() <{values = dense_resource<vit.layers.0.mlp.fc1.bias> : tensor<192xf32>}> : () -> tensor<192xf32>
    %127 = "tosa.const_shape"() <{values = dense<[1, 1, 192]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %128 = "tosa.reshape"(%126, %127) : (tensor<192xf32>, !tosa.shape<3>) -> tensor<1x1x192xf32>
    %129 = "tosa.add"(%125, %128) : (tensor<2x17x192xf32>, tensor<1x1x192xf32>) -> tensor<2x17x192xf32>
    %130 = "tosa.const"() <{values = dense<0.707106769> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %131 = "tosa.mul"(%129, %130, %18) : (tensor<2x17x192xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x192xf32>
    %132 = "tosa.erf"(%131) : (tensor<2x17x192xf32>) -> tensor<2x17x192xf32>
    %133 = "tosa.const"() <{values = dense<5.000000e-01> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %134 = "tosa.mul"(%132, %133, %18) : (tensor<2x17x192xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x192xf32>
    %135 = "tosa.add"(%134, %133) : (tensor<2x17x192xf32>, tensor<1x1x1xf32>) -> tensor<2x17x192xf32>
    %136 = "tosa.mul"(%129, %135, %18) : (tensor<2x17x192xf32>, tensor<2x17x192xf32>, tensor<1xi8>) -> tensor<2x17x192xf32>
    %137 = "tosa.const_shape"() <{values = dense<[1, 34, 192]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %138 = "tosa.reshape"(%136, %137) : (tensor<2x17x192xf32>, !tosa.shape<3>) -> tensor<1x34x192xf32>
    %139 = "tosa.const"() <{values = dense_resource<vit.layers.0.mlp.fc2.weight> : tensor<128x192xf32>}> : () -> tensor<128x192xf32>
    %140 = "tosa.transpose"(%139) <{perms = array<i32: 1, 0>}> : (tensor<128x192xf32>) -> tensor<192x128xf32>
    %141 = "tosa.const_shape"() <{values = dense<[1, 192, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %142 = "tosa.reshape"(%140, %141) : (tensor<192x128xf32>, !tosa.shape<3>) -> tensor<1x192x128xf32>
    %143 = "tosa.matmul"(%138, %142, %5, %5) : (tensor<1x34x192xf32>, tensor<1x192x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x34x128xf32>
    %144 = "tosa.reshape"(%143, %42) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %145 = "tosa.const"() <{values = dense_resource<vit.layers.0.mlp.fc2.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %146 = "tosa.reshape"(%145, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %147 = "tosa.add"(%144, %146) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %148 = "tosa.add"(%147, %102) : (tensor<2x17x128xf32>, tensor<2x17x128xf32>) -> tensor<2x17x128xf32>
    %149 = "tosa.reduce_sum"(%148) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %150 = "tosa.mul"(%149, %17, %18) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %151 = "tosa.sub"(%148, %150) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>) -> tensor<2x17x128xf32>
    %152 = "tosa.mul"(%151, %151, %18) : (tensor<2x17x128xf32>, tensor<2x17x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %153 = "tosa.reduce_sum"(%152) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %154 = "tosa.mul"(%153, %17, %18) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %155 = "tosa.add"(%154, %24) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>) -> tensor<2x17x1xf32>
    %156 = "tosa.rsqrt"(%155) : (tensor<2x17x1xf32>) -> tensor<2x17x1xf32>
    %157 = "tosa.mul"(%151, %156, %18) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %158 = "tosa.const"() <{values = dense_resource<vit.layers.1.layernorm_before.weight> : tensor<128xf32>}> : () -> tensor<128xf32>
    %159 = "tosa.reshape"(%158, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %160 = "tosa.mul"(%157, %159, %18) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %161 = "tosa.const"() <{values = dense_resource<vit.layers.1.layernorm_before.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %162 = "tosa.reshape"(%161, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %163 = "tosa.add"(%160, %162) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %164 = "tosa.reshape"(%163, %35) : (tensor<2x17x128xf32>, !tosa.shape<3>) -> tensor<1x34x128xf32>
    %165 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.q_proj.weight> : tensor<128x128xf32>}> : () -> tensor<128x128xf32>
    %166 = "tosa.transpose"(%165) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf32>) -> tensor<128x128xf32>
    %167 = "tosa.reshape"(%166, %39) : (tensor<128x128xf32>, !tosa.shape<3>) -> tensor<1x128x128xf32>
    %168 = "tosa.matmul"(%164, %167, %5, %5) : (tensor<1x34x128xf32>, tensor<1x128x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x34x128xf32>
    %169 = "tosa.reshape"(%168, %42) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %170 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.q_proj.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %171 = "tosa.reshape"(%170, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %172 = "tosa.add"(%169, %171) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %173 = "tosa.reshape"(%172, %47) : (tensor<2x17x128xf32>, !tosa.shape<4>) -> tensor<2x17x2x64xf32>
    %174 = "tosa.transpose"(%173) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x17x2x64xf32>) -> tensor<2x2x17x64xf32>
    %175 = "tosa.reshape"(%174, %50) : (tensor<2x2x17x64xf32>, !tosa.shape<3>) -> tensor<4x17x64xf32>
    %176 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.k_proj.weight> : tensor<128x128xf32>}> : () -> tensor<128x128xf32>
    %177 = "tosa.transpose"(%176) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf32>) -> tensor<128x128xf32>
    %178 = "tosa.reshape"(%177, %39) : (tensor<128x128xf32>, !tosa.shape<3>) -> tensor<1x128x128xf32>
    %179 = "tosa.matmul"(%164, %178, %5, %5) : (tensor<1x34x128xf32>, tensor<1x128x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x34x128xf32>
    %180 = "tosa.reshape"(%179, %42) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %181 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.k_proj.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %182 = "tosa.reshape"(%181, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %183 = "tosa.add"(%180, %182) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %184 = "tosa.reshape"(%183, %47) : (tensor<2x17x128xf32>, !tosa.shape<4>) -> tensor<2x17x2x64xf32>
    %185 = "tosa.transpose"(%184) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x17x2x64xf32>) -> tensor<2x2x17x64xf32>
    %186 = "tosa.transpose"(%185) <{perms = array<i32: 0, 1, 3, 2>}> : (tensor<2x2x17x64xf32>) -> tensor<2x2x64x17xf32>
    %187 = "tosa.reshape"(%186, %63) : (tensor<2x2x64x17xf32>, !tosa.shape<3>) -> tensor<4x64x17xf32>
    %188 = "tosa.matmul"(%175, %187, %5, %5) : (tensor<4x17x64xf32>, tensor<4x64x17xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4x17x17xf32>
    %189 = "tosa.reshape"(%188, %66) : (tensor<4x17x17xf32>, !tosa.shape<4>) -> tensor<2x2x17x17xf32>
    %190 = "tosa.mul"(%189, %68, %18) : (tensor<2x2x17x17xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x2x17x17xf32>
    %191 = "tosa.reduce_max"(%190) <{axis = 3 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x2x17x17xf32>) -> tensor<2x2x17x1xf32>
    %192 = "tosa.sub"(%190, %191) : (tensor<2x2x17x17xf32>, tensor<2x2x17x1xf32>) -> tensor<2x2x17x17xf32>
    %193 = "tosa.exp"(%192) : (tensor<2x2x17x17xf32>) -> tensor<2x2x17x17xf32>
    %194 = "tosa.reduce_sum"(%193) <{axis = 3 : i32}> : (tensor<2x2x17x17xf32>) -> tensor<2x2x17x1xf32>
    %195 = "tosa.reciprocal"(%194) : (tensor<2x2x17x1xf32>) -> tensor<2x2x17x1xf32>
    %196 = "tosa.mul"(%193, %195, %18) : (tensor<2x2x17x17xf32>, tensor<2x2x17x1xf32>, tensor<1xi8>) -> tensor<2x2x17x17xf32>
    %197 = "tosa.reshape"(%196, %76) : (tensor<2x2x17x17xf32>, !tosa.shape<3>) -> tensor<4x17x17xf32>
    %198 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.v_proj.weight> : tensor<128x128xf32>}> : () -> tensor<128x128xf32>
    %199 = "tosa.transpose"(%198) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf32>) -> tensor<128x128xf32>
    %200 = "tosa.reshape"(%199, %39) : (tensor<128x128xf32>, !tosa.shape<3>) -> tensor<1x128x128xf32>
    %201 = "tosa.matmul"(%164, %200, %5, %5) : (tensor<1x34x128xf32>, tensor<1x128x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x34x128xf32>
    %202 = "tosa.reshape"(%201, %42) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %203 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.v_proj.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %204 = "tosa.reshape"(%203, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %205 = "tosa.add"(%202, %204) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %206 = "tosa.reshape"(%205, %47) : (tensor<2x17x128xf32>, !tosa.shape<4>) -> tensor<2x17x2x64xf32>
    %207 = "tosa.transpose"(%206) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x17x2x64xf32>) -> tensor<2x2x17x64xf32>
    %208 = "tosa.reshape"(%207, %50) : (tensor<2x2x17x64xf32>, !tosa.shape<3>) -> tensor<4x17x64xf32>
    %209 = "tosa.matmul"(%197, %208, %5, %5) : (tensor<4x17x17xf32>, tensor<4x17x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4x17x64xf32>
    %210 = "tosa.reshape"(%209, %90) : (tensor<4x17x64xf32>, !tosa.shape<4>) -> tensor<2x2x17x64xf32>
    %211 = "tosa.transpose"(%210) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x2x17x64xf32>) -> tensor<2x17x2x64xf32>
    %212 = "tosa.reshape"(%211, %35) : (tensor<2x17x2x64xf32>, !tosa.shape<3>) -> tensor<1x34x128xf32>
    %213 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.o_proj.weight> : tensor<128x128xf32>}> : () -> tensor<128x128xf32>
    %214 = "tosa.transpose"(%213) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf32>) -> tensor<128x128xf32>
    %215 = "tosa.reshape"(%214, %39) : (tensor<128x128xf32>, !tosa.shape<3>) -> tensor<1x128x128xf32>
    %216 = "tosa.matmul"(%212, %215, %5, %5) : (tensor<1x34x128xf32>, tensor<1x128x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x34x128xf32>
    %217 = "tosa.reshape"(%216, %42) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %218 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.o_proj.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %219 = "tosa.reshape"(%218, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %220 = "tosa.add"(%217, %219) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %221 = "tosa.add"(%220, %148) : (tensor<2x17x128xf32>, tensor<2x17x128xf32>) -> tensor<2x17x128xf32>
    %222 = "tosa.reduce_sum"(%221) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %223 = "tosa.mul"(%222, %17, %18) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %224 = "tosa.sub"(%221, %223) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>) -> tensor<2x17x128xf32>
    %225 = "tosa.mul"(%224, %224, %18) : (tensor<2x17x128xf32>, tensor<2x17x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %226 = "tosa.reduce_sum"(%225) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %227 = "tosa.mul"(%226, %17, %18) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %228 = "tosa.add"(%227, %24) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>) -> tensor<2x17x1xf32>
    %229 = "tosa.rsqrt"(%228) : (tensor<2x17x1xf32>) -> tensor<2x17x1xf32>
    %230 = "tosa.mul"(%224, %229, %18) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %231 = "tosa.const"() <{values = dense_resource<vit.layers.1.layernorm_after.weight> : tensor<128xf32>}> : () -> tensor<128xf32>
    %232 = "tosa.reshape"(%231, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %233 = "tosa.mul"(%230, %232, %18) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %234 = "tosa.const"() <{values = dense_resource<vit.layers.1.layernorm_after.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %235 = "tosa.reshape"(%234, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %236 = "tosa.add"(%233, %235) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %237 = "tosa.reshape"(%236, %35) : (tensor<2x17x128xf32>, !tosa.shape<3>) -> tensor<1x34x128xf32>
    %238 = "tosa.const"() <{values = dense_resource<vit.layers.1.mlp.fc1.weight> : tensor<192x128xf32>}> : () -> tensor<192x128xf32>
    %239 = "tosa.transpose"(%238) <{perms = array<i32: 1, 0>}> : (tensor<192x128xf32>) -> tensor<128x192xf32>
    %240 = "tosa.reshape"(%239, %121) : (tensor<128x192xf32>, !tosa.shape<3>) -> tensor<1x128x192xf32>
    %241 = "tosa.matmul"(%237, %240, %5, %5) : (tensor<1x34x128xf32>, tensor<1x128x192xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x34x192xf32>
    %242 = "tosa.reshape"(%241, %124) : (tensor<1x34x192xf32>, !tosa.shape<3>) -> tensor<2x17x192xf32>
    %243 = "tosa.const"() <{values = dense_resource<vit.layers.1.mlp.fc1.bias> : tensor<192xf32>}> : () -> tensor<192xf32>
    %244 = "tosa.reshape"(%243, %127) : (tensor<192xf32>, !tosa.shape<3>) -> tensor<1x1x192xf32>
    %245 = "tosa.add"(%242, %244) : (tensor<2x17x192xf32>, tensor<1x1x192xf32>) -> tensor<2x17x192xf32>
    %246 = "tosa.mul"(%245, %130, %18) : (tensor<2x17x192xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x192xf32>
    %247 = "tosa.erf"(%246) : (tensor<2x17x192xf32>) -> tensor<2x17x192xf32>
    %248 = "tosa.mul"(%247, %133, %18) : (tensor<2x17x192xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x192xf32>
    %249 = "tosa.add"(%248, %133) : (tensor<2x17x192xf32>, tensor<1x1x1xf32>) -> tensor<2x17x192xf32>
    %250 = "tosa.mul"(%245, %249, %18) : (tensor<2x17x192xf32>, tensor<2x17x192xf32>, tensor<1xi8>) -> tensor<2x17x192xf32>
    %251 = "tosa.reshape"(%250, %137) : (tensor<2x17x192xf32>, !tosa.shape<3>) -> tensor<1x34x192xf32>
    %252 = "tosa.const"() <{values = dense_resource<vit.layers.1.mlp.fc2.weight> : tensor<128x192xf32>}> : () -> tensor<128x192xf32>
    %253 = "tosa.transpose"(%252) <{perms = array<i32: 1, 0>}> : (tensor<128x192xf32>) -> tensor<192x128xf32>
    %254 = "tosa.reshape"(%253, %141) : (tensor<192x128xf32>, !tosa.shape<3>) -> tensor<1x192x128xf32>
    %255 = "tosa.matmul"(%251, %254, %5, %5) : (tensor<1x34x192xf32>, tensor<1x192x128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x34x128xf32>
    %256 = "tosa.reshape"(%255, %42) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %257 = "tosa.const"() <{values = dense_resource<vit.layers.1.mlp.fc2.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %258 = "tosa.reshape"(%257, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %259 = "tosa.add"(%256, %258) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %260 = "tosa.add"(%259, %221) : (tensor<2x17x128xf32>, tensor<2x17x128xf32>) -> tensor<2x17x128xf32>
    %261 = "tosa.reduce_sum"(%260) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %262 = "tosa.mul"(%261, %17, %18) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %263 = "tosa.sub"(%260, %262) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>) -> tensor<2x17x128xf32>
    %264 = "tosa.mul"(%263, %263, %18) : (tensor<2x17x128xf32>, tensor<2x17x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %265 = "tosa.reduce_sum"(%264) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %266 = "tosa.mul"(%265, %17, %18) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %267 = "tosa.add"(%266, %24) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>) -> tensor<2x17x1xf32>
    %268 = "tosa.rsqrt"(%267) : (tensor<2x17x1xf32>) -> tensor<2x17x1xf32>
    %269 = "tosa.mul"(%263, %268, %18) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %270 = "tosa.const"() <{values = dense_resource<vit.layernorm.weight> : tensor<128xf32>}> : () -> tensor<128xf32>
    %271 = "tosa.reshape"(%270, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %272 = "tosa.mul"(%269, %271, %18) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %273 = "tosa.const"() <{values = dense_resource<vit.layernorm.bias> : tensor<128xf32>}> : () -> tensor<128xf32>
    %274 = "tosa.reshape"(%273, %29) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %275 = "tosa.add"(%272, %274) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %276 = "tosa.const_shape"() <{values = dense<[2, 1, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %277 = "tosa.const_shape"() <{values = dense<0> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %278 = "tosa.slice"(%275, %277, %276) : (tensor<2x17x128xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x1x128xf32>
    %279 = "tosa.const_shape"() <{values = dense<[2, 128]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %280 = "tosa.reshape"(%278, %279) : (tensor<2x1x128xf32>, !tosa.shape<2>) -> tensor<2x128xf32>
    %281 = "tosa.const_shape"() <{values = dense<[1, 2, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %282 = "tosa.reshape"(%280, %281) : (tensor<2x128xf32>, !tosa.shape<3>) -> tensor<1x2x128xf32>
    %283 = "tosa.const"() <{values = dense_resource<classifier.weight> : tensor<40x128xf32>}> : () -> tensor<40x128xf32>
    %284 = "tosa.transpose"(%283) <{perms = array<i32: 1, 0>}> : (tensor<40x128xf32>) -> tensor<128x40xf32>
    %285 = "tosa.const_shape"() <{values = dense<[1, 128, 40]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %286 = "tosa.reshape"(%284, %285) : (tensor<128x40xf32>, !tosa.shape<3>) -> tensor<1x128x40xf32>
    %287 = "tosa.matmul"(%282, %286, %5, %5) : (tensor<1x2x128xf32>, tensor<1x128x40xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x40xf32>
    %288 = "tosa.const_shape"() <{values = dense<[2, 40]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %289 = "tosa.reshape"(%287, %288) : (tensor<1x2x40xf32>, !tosa.shape<2>) -> tensor<2x40xf32>
    %290 = "tosa.const"() <{values = dense_resource<classifier.bias> : tensor<40xf32>}> : () -> tensor<40xf32>
    %291 = "tosa.const_shape"() <{values = dense<[1, 40]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %292 = "tosa.reshape"(%290, %291) : (tensor<40xf32>, !tosa.shape<2>) -> tensor<1x40xf32>
    %293 = "tosa.add"(%289, %292) : (tensor<2x40xf32>, tensor<1x40xf32>) -> tensor<2x40xf32>
    "func.return"(%293) : (tensor<2x40xf32>) -> ()
  }) : () -> ()
}) : () -> ()
