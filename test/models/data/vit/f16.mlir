"builtin.module"() ({
  "func.func"() <{arg_attrs = [{tosagpu.name = "pixel_values"}], function_type = (tensor<2x3x32x32xf16>) -> tensor<2x40xf16>, res_attrs = [{tosagpu.name = "logits"}], sym_name = "main"}> ({
  ^bb0(%arg0: tensor<2x3x32x32xf16>):
    %0 = "tosa.const"() <{values = dense_resource<vit.embeddings.cls_token> : tensor<1x1x128xf16>}> : () -> tensor<1x1x128xf16>
    %1 = "tosa.const_shape"() <{values = dense<[2, 1, 1]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %2 = "tosa.tile"(%0, %1) : (tensor<1x1x128xf16>, !tosa.shape<3>) -> tensor<2x1x128xf16>
    %3 = "tosa.const"() <{values = dense_resource<vit.embeddings.patch_embeddings.projection.weight> : tensor<128x3x8x8xf16>}> : () -> tensor<128x3x8x8xf16>
    %4 = "tosa.const"() <{values = dense_resource<vit.embeddings.patch_embeddings.projection.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %5 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf16>}> : () -> tensor<1xf16>
    %6 = "tosa.transpose"(%arg0) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x3x32x32xf16>) -> tensor<2x32x32x3xf16>
    %7 = "tosa.transpose"(%3) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<128x3x8x8xf16>) -> tensor<128x8x8x3xf16>
    %8 = "tosa.conv2d"(%6, %7, %4, %5, %5) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 8, 8>}> : (tensor<2x32x32x3xf16>, tensor<128x8x8x3xf16>, tensor<128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<2x4x4x128xf16>
    %9 = "tosa.transpose"(%8) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x4x4x128xf16>) -> tensor<2x128x4x4xf16>
    %10 = "tosa.const_shape"() <{values = dense<[2, 128, 16]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %11 = "tosa.reshape"(%9, %10) : (tensor<2x128x4x4xf16>, !tosa.shape<3>) -> tensor<2x128x16xf16>
    %12 = "tosa.transpose"(%11) <{perms = array<i32: 0, 2, 1>}> : (tensor<2x128x16xf16>) -> tensor<2x16x128xf16>
    %13 = "tosa.concat"(%2, %12) <{axis = 1 : i32}> : (tensor<2x1x128xf16>, tensor<2x16x128xf16>) -> tensor<2x17x128xf16>
    %14 = "tosa.const"() <{values = dense_resource<vit.embeddings.position_embeddings> : tensor<1x17x128xf16>}> : () -> tensor<1x17x128xf16>
    %15 = "tosa.add"(%13, %14) : (tensor<2x17x128xf16>, tensor<1x17x128xf16>) -> tensor<2x17x128xf16>
    %16 = "tosa.cast"(%15) : (tensor<2x17x128xf16>) -> tensor<2x17x128xf32>
    %17 = "tosa.reduce_sum"(%16) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %18 = "tosa.const"() <{values = dense<7.812500e-03> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %19 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %20 = "tosa.mul"(%17, %18, %19) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %21 = "tosa.sub"(%16, %20) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>) -> tensor<2x17x128xf32>
    %22 = "tosa.mul"(%21, %21, %19) : (tensor<2x17x128xf32>, tensor<2x17x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %23 = "tosa.reduce_sum"(%22) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %24 = "tosa.mul"(%23, %18, %19) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %25 = "tosa.const"() <{values = dense<9.99999996E-13> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %26 = "tosa.add"(%24, %25) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>) -> tensor<2x17x1xf32>
    %27 = "tosa.rsqrt"(%26) : (tensor<2x17x1xf32>) -> tensor<2x17x1xf32>
    %28 = "tosa.mul"(%21, %27, %19) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %29 = "tosa.const"() <{values = dense_resource<vit.layers.0.layernorm_before.weight> : tensor<128xf16>}> : () -> tensor<128xf16>
    %30 = "tosa.cast"(%29) : (tensor<128xf16>) -> tensor<128xf32>
    %31 = "tosa.const_shape"() <{values = dense<[1, 1, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %32 = "tosa.reshape"(%30, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %33 = "tosa.mul"(%28, %32, %19) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %34 = "tosa.const"() <{values = dense_resource<vit.layers.0.layernorm_before.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %35 = "tosa.cast"(%34) : (tensor<128xf16>) -> tensor<128xf32>
    %36 = "tosa.reshape"(%35, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %37 = "tosa.add"(%33, %36) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %38 = "tosa.cast"(%37) : (tensor<2x17x128xf32>) -> tensor<2x17x128xf16>
    %39 = "tosa.const_shape"() <{values = dense<[1, 34, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %40 = "tosa.reshape"(%38, %39) : (tensor<2x17x128xf16>, !tosa.shape<3>) -> tensor<1x34x128xf16>
    %41 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.q_proj.weight> : tensor<128x128xf16>}> : () -> tensor<128x128xf16>
    %42 = "tosa.transpose"(%41) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf16>) -> tensor<128x128xf16>
    %43 = "tosa.const_shape"() <{values = dense<[1, 128, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %44 = "tosa.reshape"(%42, %43) : (tensor<128x128xf16>, !tosa.shape<3>) -> tensor<1x128x128xf16>
    %45 = "tosa.matmul"(%40, %44, %5, %5) : (tensor<1x34x128xf16>, tensor<1x128x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x34x128xf32>
    %46 = "tosa.const_shape"() <{values = dense<[2, 17, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %47 = "tosa.reshape"(%45, %46) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %48 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.q_proj.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %49 = "tosa.cast"(%48) : (tensor<128xf16>) -> tensor<128xf32>
    %50 = "tosa.reshape"(%49, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %51 = "tosa.add"(%47, %50) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %52 = "tosa.cast"(%51) : (tensor<2x17x128xf32>) -> tensor<2x17x128xf16>
    %53 = "tosa.const_shape"() <{values = dense<[2, 17, 2, 64]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %54 = "tosa.reshape"(%52, %53) : (tensor<2x17x128xf16>, !tosa.shape<4>) -> tensor<2x17x2x64xf16>
    %55 = "tosa.transpose"(%54) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x17x2x64xf16>) -> tensor<2x2x17x64xf16>
    %56 = "tosa.const_shape"() <{values = dense<[4, 17, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %57 = "tosa.reshape"(%55, %56) : (tensor<2x2x17x64xf16>, !tosa.shape<3>) -> tensor<4x17x64xf16>
    %58 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.k_proj.weight> : tensor<128x128xf16>}> : () -> tensor<128x128xf16>
    %59 = "tosa.transpose"(%58) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf16>) -> tensor<128x128xf16>
    %60 = "tosa.reshape"(%59, %43) : (tensor<128x128xf16>, !tosa.shape<3>) -> tensor<1x128x128xf16>
    %61 = "tosa.matmul"(%40, %60, %5, %5) : (tensor<1x34x128xf16>, tensor<1x128x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x34x128xf32>
    %62 = "tosa.reshape"(%61, %46) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %63 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.k_proj.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %64 = "tosa.cast"(%63) : (tensor<128xf16>) -> tensor<128xf32>
    %65 = "tosa.reshape"(%64, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %66 = "tosa.add"(%62, %65) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %67 = "tosa.cast"(%66) : (tensor<2x17x128xf32>) -> tensor<2x17x128xf16>
    %68 = "tosa.reshape"(%67, %53) : (tensor<2x17x128xf16>, !tosa.shape<4>) -> tensor<2x17x2x64xf16>
    %69 = "tosa.transpose"(%68) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x17x2x64xf16>) -> tensor<2x2x17x64xf16>
    %70 = "tosa.transpose"(%69) <{perms = array<i32: 0, 1, 3, 2>}> : (tensor<2x2x17x64xf16>) -> tensor<2x2x64x17xf16>
    %71 = "tosa.const_shape"() <{values = dense<[4, 64, 17]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %72 = "tosa.reshape"(%70, %71) : (tensor<2x2x64x17xf16>, !tosa.shape<3>) -> tensor<4x64x17xf16>
    %73 = "tosa.matmul"(%57, %72, %5, %5) : (tensor<4x17x64xf16>, tensor<4x64x17xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<4x17x17xf32>
    %74 = "tosa.const_shape"() <{values = dense<[2, 2, 17, 17]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %75 = "tosa.reshape"(%73, %74) : (tensor<4x17x17xf32>, !tosa.shape<4>) -> tensor<2x2x17x17xf32>
    %76 = "tosa.const"() <{values = dense<1.250000e-01> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %77 = "tosa.mul"(%75, %76, %19) : (tensor<2x2x17x17xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x2x17x17xf32>
    %78 = "tosa.reduce_max"(%77) <{axis = 3 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x2x17x17xf32>) -> tensor<2x2x17x1xf32>
    %79 = "tosa.sub"(%77, %78) : (tensor<2x2x17x17xf32>, tensor<2x2x17x1xf32>) -> tensor<2x2x17x17xf32>
    %80 = "tosa.exp"(%79) : (tensor<2x2x17x17xf32>) -> tensor<2x2x17x17xf32>
    %81 = "tosa.reduce_sum"(%80) <{axis = 3 : i32}> : (tensor<2x2x17x17xf32>) -> tensor<2x2x17x1xf32>
    %82 = "tosa.reciprocal"(%81) : (tensor<2x2x17x1xf32>) -> tensor<2x2x17x1xf32>
    %83 = "tosa.mul"(%80, %82, %19) : (tensor<2x2x17x17xf32>, tensor<2x2x17x1xf32>, tensor<1xi8>) -> tensor<2x2x17x17xf32>
    %84 = "tosa.cast"(%83) : (tensor<2x2x17x17xf32>) -> tensor<2x2x17x17xf16>
    %85 = "tosa.const_shape"() <{values = dense<[4, 17, 17]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %86 = "tosa.reshape"(%84, %85) : (tensor<2x2x17x17xf16>, !tosa.shape<3>) -> tensor<4x17x17xf16>
    %87 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.v_proj.weight> : tensor<128x128xf16>}> : () -> tensor<128x128xf16>
    %88 = "tosa.transpose"(%87) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf16>) -> tensor<128x128xf16>
    %89 = "tosa.reshape"(%88, %43) : (tensor<128x128xf16>, !tosa.shape<3>) -> tensor<1x128x128xf16>
    %90 = "tosa.matmul"(%40, %89, %5, %5) : (tensor<1x34x128xf16>, tensor<1x128x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x34x128xf32>
    %91 = "tosa.reshape"(%90, %46) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %92 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.v_proj.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %93 = "tosa.cast"(%92) : (tensor<128xf16>) -> tensor<128xf32>
    %94 = "tosa.reshape"(%93, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %95 = "tosa.add"(%91, %94) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %96 = "tosa.cast"(%95) : (tensor<2x17x128xf32>) -> tensor<2x17x128xf16>
    %97 = "tosa.reshape"(%96, %53) : (tensor<2x17x128xf16>, !tosa.shape<4>) -> tensor<2x17x2x64xf16>
    %98 = "tosa.transpose"(%97) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x17x2x64xf16>) -> tensor<2x2x17x64xf16>
    %99 = "tosa.reshape"(%98, %56) : (tensor<2x2x17x64xf16>, !tosa.shape<3>) -> tensor<4x17x64xf16>
    %100 = "tosa.matmul"(%86, %99, %5, %5) : (tensor<4x17x17xf16>, tensor<4x17x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<4x17x64xf32>
    %101 = "tosa.const_shape"() <{values = dense<[2, 2, 17, 64]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %102 = "tosa.reshape"(%100, %101) : (tensor<4x17x64xf32>, !tosa.shape<4>) -> tensor<2x2x17x64xf32>
    %103 = "tosa.cast"(%102) : (tensor<2x2x17x64xf32>) -> tensor<2x2x17x64xf16>
    %104 = "tosa.transpose"(%103) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x2x17x64xf16>) -> tensor<2x17x2x64xf16>
    %105 = "tosa.reshape"(%104, %39) : (tensor<2x17x2x64xf16>, !tosa.shape<3>) -> tensor<1x34x128xf16>
    %106 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.o_proj.weight> : tensor<128x128xf16>}> : () -> tensor<128x128xf16>
    %107 = "tosa.transpose"(%106) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf16>) -> tensor<128x128xf16>
    %108 = "tosa.reshape"(%107, %43) : (tensor<128x128xf16>, !tosa.shape<3>) -> tensor<1x128x128xf16>
    %109 = "tosa.matmul"(%105, %108, %5, %5) : (tensor<1x34x128xf16>, tensor<1x128x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x34x128xf32>
    %110 = "tosa.reshape"(%109, %46) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %111 = "tosa.const"() <{values = dense_resource<vit.layers.0.attention.o_proj.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %112 = "tosa.cast"(%111) : (tensor<128xf16>) -> tensor<128xf32>
    %113 = "tosa.reshape"(%112, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %114 = "tosa.add"(%110, %113) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %115 = "tosa.cast"(%114) : (tensor<2x17x128xf32>) -> tensor<2x17x128xf16>
    %116 = "tosa.add"(%115, %15) : (tensor<2x17x128xf16>, tensor<2x17x128xf16>) -> tensor<2x17x128xf16>
    %117 = "tosa.cast"(%116) : (tensor<2x17x128xf16>) -> tensor<2x17x128xf32>
    %118 = "tosa.reduce_sum"(%117) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %119 = "tosa.mul"(%118, %18, %19) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %120 = "tosa.sub"(%117, %119) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>) -> tensor<2x17x128xf32>
    %121 = "tosa.mul"(%120, %120, %19) : (tensor<2x17x128xf32>, tensor<2x17x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %122 = "tosa.reduce_sum"(%121) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %123 = "tosa.mul"(%122, %18, %19) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %124 = "tosa.add"(%123, %25) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>) -> tensor<2x17x1xf32>
    %125 = "tosa.rsqrt"(%124) : (tensor<2x17x1xf32>) -> tensor<2x17x1xf32>
    %126 = "tosa.mul"(%120, %125, %19) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %127 = "tosa.const"() <{values = dense_resource<vit.layers.0.layernorm_after.weight> : tensor<128xf16>}> : () -> tensor<128xf16>
    %128 = "tosa.cast"(%127) : (tensor<128xf16>) -> tensor<128xf32>
    %129 = "tosa.reshape"(%128, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %130 = "tosa.mul"(%126, %129, %19) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %131 = "tosa.const"() <{values = dense_resource<vit.layers.0.layernorm_after.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %132 = "tosa.cast"(%131) : (tensor<128xf16>) -> tensor<128xf32>
    %133 = "tosa.reshape"(%132, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %134 = "tosa.add"(%130, %133) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %135 = "tosa.cast"(%134) : (tensor<2x17x128xf32>) -> tensor<2x17x128xf16>
    %136 = "tosa.reshape"(%135, %39) : (tensor<2x17x128xf16>, !tosa.shape<3>) -> tensor<1x34x128xf16>
    %137 = "tosa.const"() <{values = dense_resource<vit.layers.0.mlp.fc1.weight> : tensor<192x128xf16>}> : () -> tensor<192x128xf16>
    %138 = "tosa.transpose"(%137) <{perms = array<i32: 1, 0>}> : (tensor<192x128xf16>) -> tensor<128x192xf16>
    %139 = "tosa.const_shape"() <{values = dense<[1, 128, 192]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %140 = "tosa.reshape"(%138, %139) : (tensor<128x192xf16>, !tosa.shape<3>) -> tensor<1x128x192xf16>
    %141 = "tosa.matmul"(%136, %140, %5, %5) : (tensor<1x34x128xf16>, tensor<1x128x192xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x34x192xf32>
    %142 = "tosa.const_shape"() <{values = dense<[2, 17, 192]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %143 = "tosa.reshape"(%141, %142) : (tensor<1x34x192xf32>, !tosa.shape<3>) -> tensor<2x17x192xf32>
    %144 = "tosa.const"() <{values = dense_resource<vit.layers.0.mlp.fc1.bias> : tensor<192xf16>}> : () -> tensor<192xf16>
    %145 = "tosa.cast"(%144) : (tensor<192xf16>) -> tensor<192xf32>
    %146 = "tosa.const_shape"() <{values = dense<[1, 1, 192]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %147 = "tosa.reshape"(%145, %146) : (tensor<192xf32>, !tosa.shape<3>) -> tensor<1x1x192xf32>
    %148 = "tosa.add"(%143, %147) : (tensor<2x17x192xf32>, tensor<1x1x192xf32>) -> tensor<2x17x192xf32>
    %149 = "tosa.cast"(%148) : (tensor<2x17x192xf32>) -> tensor<2x17x192xf16>
    %150 = "tosa.cast"(%149) : (tensor<2x17x192xf16>) -> tensor<2x17x192xf32>
    %151 = "tosa.const"() <{values = dense<0.707106769> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %152 = "tosa.mul"(%150, %151, %19) : (tensor<2x17x192xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x192xf32>
    %153 = "tosa.erf"(%152) : (tensor<2x17x192xf32>) -> tensor<2x17x192xf32>
    %154 = "tosa.const"() <{values = dense<5.000000e-01> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %155 = "tosa.mul"(%153, %154, %19) : (tensor<2x17x192xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x192xf32>
    %156 = "tosa.add"(%155, %154) : (tensor<2x17x192xf32>, tensor<1x1x1xf32>) -> tensor<2x17x192xf32>
    %157 = "tosa.mul"(%150, %156, %19) : (tensor<2x17x192xf32>, tensor<2x17x192xf32>, tensor<1xi8>) -> tensor<2x17x192xf32>
    %158 = "tosa.cast"(%157) : (tensor<2x17x192xf32>) -> tensor<2x17x192xf16>
    %159 = "tosa.const_shape"() <{values = dense<[1, 34, 192]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %160 = "tosa.reshape"(%158, %159) : (tensor<2x17x192xf16>, !tosa.shape<3>) -> tensor<1x34x192xf16>
    %161 = "tosa.const"() <{values = dense_resource<vit.layers.0.mlp.fc2.weight> : tensor<128x192xf16>}> : () -> tensor<128x192xf16>
    %162 = "tosa.transpose"(%161) <{perms = array<i32: 1, 0>}> : (tensor<128x192xf16>) -> tensor<192x128xf16>
    %163 = "tosa.const_shape"() <{values = dense<[1, 192, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %164 = "tosa.reshape"(%162, %163) : (tensor<192x128xf16>, !tosa.shape<3>) -> tensor<1x192x128xf16>
    %165 = "tosa.matmul"(%160, %164, %5, %5) : (tensor<1x34x192xf16>, tensor<1x192x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x34x128xf32>
    %166 = "tosa.reshape"(%165, %46) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %167 = "tosa.const"() <{values = dense_resource<vit.layers.0.mlp.fc2.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %168 = "tosa.cast"(%167) : (tensor<128xf16>) -> tensor<128xf32>
    %169 = "tosa.reshape"(%168, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %170 = "tosa.add"(%166, %169) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %171 = "tosa.cast"(%170) : (tensor<2x17x128xf32>) -> tensor<2x17x128xf16>
    %172 = "tosa.add"(%171, %116) : (tensor<2x17x128xf16>, tensor<2x17x128xf16>) -> tensor<2x17x128xf16>
    %173 = "tosa.cast"(%172) : (tensor<2x17x128xf16>) -> tensor<2x17x128xf32>
    %174 = "tosa.reduce_sum"(%173) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %175 = "tosa.mul"(%174, %18, %19) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %176 = "tosa.sub"(%173, %175) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>) -> tensor<2x17x128xf32>
    %177 = "tosa.mul"(%176, %176, %19) : (tensor<2x17x128xf32>, tensor<2x17x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %178 = "tosa.reduce_sum"(%177) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %179 = "tosa.mul"(%178, %18, %19) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %180 = "tosa.add"(%179, %25) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>) -> tensor<2x17x1xf32>
    %181 = "tosa.rsqrt"(%180) : (tensor<2x17x1xf32>) -> tensor<2x17x1xf32>
    %182 = "tosa.mul"(%176, %181, %19) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %183 = "tosa.const"() <{values = dense_resource<vit.layers.1.layernorm_before.weight> : tensor<128xf16>}> : () -> tensor<128xf16>
    %184 = "tosa.cast"(%183) : (tensor<128xf16>) -> tensor<128xf32>
    %185 = "tosa.reshape"(%184, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %186 = "tosa.mul"(%182, %185, %19) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %187 = "tosa.const"() <{values = dense_resource<vit.layers.1.layernorm_before.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %188 = "tosa.cast"(%187) : (tensor<128xf16>) -> tensor<128xf32>
    %189 = "tosa.reshape"(%188, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %190 = "tosa.add"(%186, %189) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %191 = "tosa.cast"(%190) : (tensor<2x17x128xf32>) -> tensor<2x17x128xf16>
    %192 = "tosa.reshape"(%191, %39) : (tensor<2x17x128xf16>, !tosa.shape<3>) -> tensor<1x34x128xf16>
    %193 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.q_proj.weight> : tensor<128x128xf16>}> : () -> tensor<128x128xf16>
    %194 = "tosa.transpose"(%193) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf16>) -> tensor<128x128xf16>
    %195 = "tosa.reshape"(%194, %43) : (tensor<128x128xf16>, !tosa.shape<3>) -> tensor<1x128x128xf16>
    %196 = "tosa.matmul"(%192, %195, %5, %5) : (tensor<1x34x128xf16>, tensor<1x128x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x34x128xf32>
    %197 = "tosa.reshape"(%196, %46) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %198 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.q_proj.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %199 = "tosa.cast"(%198) : (tensor<128xf16>) -> tensor<128xf32>
    %200 = "tosa.reshape"(%199, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %201 = "tosa.add"(%197, %200) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %202 = "tosa.cast"(%201) : (tensor<2x17x128xf32>) -> tensor<2x17x128xf16>
    %203 = "tosa.reshape"(%202, %53) : (tensor<2x17x128xf16>, !tosa.shape<4>) -> tensor<2x17x2x64xf16>
    %204 = "tosa.transpose"(%203) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x17x2x64xf16>) -> tensor<2x2x17x64xf16>
    %205 = "tosa.reshape"(%204, %56) : (tensor<2x2x17x64xf16>, !tosa.shape<3>) -> tensor<4x17x64xf16>
    %206 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.k_proj.weight> : tensor<128x128xf16>}> : () -> tensor<128x128xf16>
    %207 = "tosa.transpose"(%206) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf16>) -> tensor<128x128xf16>
    %208 = "tosa.reshape"(%207, %43) : (tensor<128x128xf16>, !tosa.shape<3>) -> tensor<1x128x128xf16>
    %209 = "tosa.matmul"(%192, %208, %5, %5) : (tensor<1x34x128xf16>, tensor<1x128x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x34x128xf32>
    %210 = "tosa.reshape"(%209, %46) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %211 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.k_proj.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %212 = "tosa.cast"(%211) : (tensor<128xf16>) -> tensor<128xf32>
    %213 = "tosa.reshape"(%212, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %214 = "tosa.add"(%210, %213) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %215 = "tosa.cast"(%214) : (tensor<2x17x128xf32>) -> tensor<2x17x128xf16>
    %216 = "tosa.reshape"(%215, %53) : (tensor<2x17x128xf16>, !tosa.shape<4>) -> tensor<2x17x2x64xf16>
    %217 = "tosa.transpose"(%216) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x17x2x64xf16>) -> tensor<2x2x17x64xf16>
    %218 = "tosa.transpose"(%217) <{perms = array<i32: 0, 1, 3, 2>}> : (tensor<2x2x17x64xf16>) -> tensor<2x2x64x17xf16>
    %219 = "tosa.reshape"(%218, %71) : (tensor<2x2x64x17xf16>, !tosa.shape<3>) -> tensor<4x64x17xf16>
    %220 = "tosa.matmul"(%205, %219, %5, %5) : (tensor<4x17x64xf16>, tensor<4x64x17xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<4x17x17xf32>
    %221 = "tosa.reshape"(%220, %74) : (tensor<4x17x17xf32>, !tosa.shape<4>) -> tensor<2x2x17x17xf32>
    %222 = "tosa.mul"(%221, %76, %19) : (tensor<2x2x17x17xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x2x17x17xf32>
    %223 = "tosa.reduce_max"(%222) <{axis = 3 : i32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x2x17x17xf32>) -> tensor<2x2x17x1xf32>
    %224 = "tosa.sub"(%222, %223) : (tensor<2x2x17x17xf32>, tensor<2x2x17x1xf32>) -> tensor<2x2x17x17xf32>
    %225 = "tosa.exp"(%224) : (tensor<2x2x17x17xf32>) -> tensor<2x2x17x17xf32>
    %226 = "tosa.reduce_sum"(%225) <{axis = 3 : i32}> : (tensor<2x2x17x17xf32>) -> tensor<2x2x17x1xf32>
    %227 = "tosa.reciprocal"(%226) : (tensor<2x2x17x1xf32>) -> tensor<2x2x17x1xf32>
    %228 = "tosa.mul"(%225, %227, %19) : (tensor<2x2x17x17xf32>, tensor<2x2x17x1xf32>, tensor<1xi8>) -> tensor<2x2x17x17xf32>
    %229 = "tosa.cast"(%228) : (tensor<2x2x17x17xf32>) -> tensor<2x2x17x17xf16>
    %230 = "tosa.reshape"(%229, %85) : (tensor<2x2x17x17xf16>, !tosa.shape<3>) -> tensor<4x17x17xf16>
    %231 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.v_proj.weight> : tensor<128x128xf16>}> : () -> tensor<128x128xf16>
    %232 = "tosa.transpose"(%231) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf16>) -> tensor<128x128xf16>
    %233 = "tosa.reshape"(%232, %43) : (tensor<128x128xf16>, !tosa.shape<3>) -> tensor<1x128x128xf16>
    %234 = "tosa.matmul"(%192, %233, %5, %5) : (tensor<1x34x128xf16>, tensor<1x128x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x34x128xf32>
    %235 = "tosa.reshape"(%234, %46) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %236 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.v_proj.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %237 = "tosa.cast"(%236) : (tensor<128xf16>) -> tensor<128xf32>
    %238 = "tosa.reshape"(%237, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %239 = "tosa.add"(%235, %238) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %240 = "tosa.cast"(%239) : (tensor<2x17x128xf32>) -> tensor<2x17x128xf16>
    %241 = "tosa.reshape"(%240, %53) : (tensor<2x17x128xf16>, !tosa.shape<4>) -> tensor<2x17x2x64xf16>
    %242 = "tosa.transpose"(%241) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x17x2x64xf16>) -> tensor<2x2x17x64xf16>
    %243 = "tosa.reshape"(%242, %56) : (tensor<2x2x17x64xf16>, !tosa.shape<3>) -> tensor<4x17x64xf16>
    %244 = "tosa.matmul"(%230, %243, %5, %5) : (tensor<4x17x17xf16>, tensor<4x17x64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<4x17x64xf32>
    %245 = "tosa.reshape"(%244, %101) : (tensor<4x17x64xf32>, !tosa.shape<4>) -> tensor<2x2x17x64xf32>
    %246 = "tosa.cast"(%245) : (tensor<2x2x17x64xf32>) -> tensor<2x2x17x64xf16>
    %247 = "tosa.transpose"(%246) <{perms = array<i32: 0, 2, 1, 3>}> : (tensor<2x2x17x64xf16>) -> tensor<2x17x2x64xf16>
    %248 = "tosa.reshape"(%247, %39) : (tensor<2x17x2x64xf16>, !tosa.shape<3>) -> tensor<1x34x128xf16>
    %249 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.o_proj.weight> : tensor<128x128xf16>}> : () -> tensor<128x128xf16>
    %250 = "tosa.transpose"(%249) <{perms = array<i32: 1, 0>}> : (tensor<128x128xf16>) -> tensor<128x128xf16>
    %251 = "tosa.reshape"(%250, %43) : (tensor<128x128xf16>, !tosa.shape<3>) -> tensor<1x128x128xf16>
    %252 = "tosa.matmul"(%248, %251, %5, %5) : (tensor<1x34x128xf16>, tensor<1x128x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x34x128xf32>
    %253 = "tosa.reshape"(%252, %46) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %254 = "tosa.const"() <{values = dense_resource<vit.layers.1.attention.o_proj.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %255 = "tosa.cast"(%254) : (tensor<128xf16>) -> tensor<128xf32>
    %256 = "tosa.reshape"(%255, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %257 = "tosa.add"(%253, %256) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %258 = "tosa.cast"(%257) : (tensor<2x17x128xf32>) -> tensor<2x17x128xf16>
    %259 = "tosa.add"(%258, %172) : (tensor<2x17x128xf16>, tensor<2x17x128xf16>) -> tensor<2x17x128xf16>
    %260 = "tosa.cast"(%259) : (tensor<2x17x128xf16>) -> tensor<2x17x128xf32>
    %261 = "tosa.reduce_sum"(%260) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %262 = "tosa.mul"(%261, %18, %19) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %263 = "tosa.sub"(%260, %262) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>) -> tensor<2x17x128xf32>
    %264 = "tosa.mul"(%263, %263, %19) : (tensor<2x17x128xf32>, tensor<2x17x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %265 = "tosa.reduce_sum"(%264) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %266 = "tosa.mul"(%265, %18, %19) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %267 = "tosa.add"(%266, %25) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>) -> tensor<2x17x1xf32>
    %268 = "tosa.rsqrt"(%267) : (tensor<2x17x1xf32>) -> tensor<2x17x1xf32>
    %269 = "tosa.mul"(%263, %268, %19) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %270 = "tosa.const"() <{values = dense_resource<vit.layers.1.layernorm_after.weight> : tensor<128xf16>}> : () -> tensor<128xf16>
    %271 = "tosa.cast"(%270) : (tensor<128xf16>) -> tensor<128xf32>
    %272 = "tosa.reshape"(%271, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %273 = "tosa.mul"(%269, %272, %19) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %274 = "tosa.const"() <{values = dense_resource<vit.layers.1.layernorm_after.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %275 = "tosa.cast"(%274) : (tensor<128xf16>) -> tensor<128xf32>
    %276 = "tosa.reshape"(%275, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %277 = "tosa.add"(%273, %276) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %278 = "tosa.cast"(%277) : (tensor<2x17x128xf32>) -> tensor<2x17x128xf16>
    %279 = "tosa.reshape"(%278, %39) : (tensor<2x17x128xf16>, !tosa.shape<3>) -> tensor<1x34x128xf16>
    %280 = "tosa.const"() <{values = dense_resource<vit.layers.1.mlp.fc1.weight> : tensor<192x128xf16>}> : () -> tensor<192x128xf16>
    %281 = "tosa.transpose"(%280) <{perms = array<i32: 1, 0>}> : (tensor<192x128xf16>) -> tensor<128x192xf16>
    %282 = "tosa.reshape"(%281, %139) : (tensor<128x192xf16>, !tosa.shape<3>) -> tensor<1x128x192xf16>
    %283 = "tosa.matmul"(%279, %282, %5, %5) : (tensor<1x34x128xf16>, tensor<1x128x192xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x34x192xf32>
    %284 = "tosa.reshape"(%283, %142) : (tensor<1x34x192xf32>, !tosa.shape<3>) -> tensor<2x17x192xf32>
    %285 = "tosa.const"() <{values = dense_resource<vit.layers.1.mlp.fc1.bias> : tensor<192xf16>}> : () -> tensor<192xf16>
    %286 = "tosa.cast"(%285) : (tensor<192xf16>) -> tensor<192xf32>
    %287 = "tosa.reshape"(%286, %146) : (tensor<192xf32>, !tosa.shape<3>) -> tensor<1x1x192xf32>
    %288 = "tosa.add"(%284, %287) : (tensor<2x17x192xf32>, tensor<1x1x192xf32>) -> tensor<2x17x192xf32>
    %289 = "tosa.cast"(%288) : (tensor<2x17x192xf32>) -> tensor<2x17x192xf16>
    %290 = "tosa.cast"(%289) : (tensor<2x17x192xf16>) -> tensor<2x17x192xf32>
    %291 = "tosa.mul"(%290, %151, %19) : (tensor<2x17x192xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x192xf32>
    %292 = "tosa.erf"(%291) : (tensor<2x17x192xf32>) -> tensor<2x17x192xf32>
    %293 = "tosa.mul"(%292, %154, %19) : (tensor<2x17x192xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x192xf32>
    %294 = "tosa.add"(%293, %154) : (tensor<2x17x192xf32>, tensor<1x1x1xf32>) -> tensor<2x17x192xf32>
    %295 = "tosa.mul"(%290, %294, %19) : (tensor<2x17x192xf32>, tensor<2x17x192xf32>, tensor<1xi8>) -> tensor<2x17x192xf32>
    %296 = "tosa.cast"(%295) : (tensor<2x17x192xf32>) -> tensor<2x17x192xf16>
    %297 = "tosa.reshape"(%296, %159) : (tensor<2x17x192xf16>, !tosa.shape<3>) -> tensor<1x34x192xf16>
    %298 = "tosa.const"() <{values = dense_resource<vit.layers.1.mlp.fc2.weight> : tensor<128x192xf16>}> : () -> tensor<128x192xf16>
    %299 = "tosa.transpose"(%298) <{perms = array<i32: 1, 0>}> : (tensor<128x192xf16>) -> tensor<192x128xf16>
    %300 = "tosa.reshape"(%299, %163) : (tensor<192x128xf16>, !tosa.shape<3>) -> tensor<1x192x128xf16>
    %301 = "tosa.matmul"(%297, %300, %5, %5) : (tensor<1x34x192xf16>, tensor<1x192x128xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x34x128xf32>
    %302 = "tosa.reshape"(%301, %46) : (tensor<1x34x128xf32>, !tosa.shape<3>) -> tensor<2x17x128xf32>
    %303 = "tosa.const"() <{values = dense_resource<vit.layers.1.mlp.fc2.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %304 = "tosa.cast"(%303) : (tensor<128xf16>) -> tensor<128xf32>
    %305 = "tosa.reshape"(%304, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %306 = "tosa.add"(%302, %305) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %307 = "tosa.cast"(%306) : (tensor<2x17x128xf32>) -> tensor<2x17x128xf16>
    %308 = "tosa.add"(%307, %259) : (tensor<2x17x128xf16>, tensor<2x17x128xf16>) -> tensor<2x17x128xf16>
    %309 = "tosa.cast"(%308) : (tensor<2x17x128xf16>) -> tensor<2x17x128xf32>
    %310 = "tosa.reduce_sum"(%309) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %311 = "tosa.mul"(%310, %18, %19) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %312 = "tosa.sub"(%309, %311) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>) -> tensor<2x17x128xf32>
    %313 = "tosa.mul"(%312, %312, %19) : (tensor<2x17x128xf32>, tensor<2x17x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %314 = "tosa.reduce_sum"(%313) <{axis = 2 : i32}> : (tensor<2x17x128xf32>) -> tensor<2x17x1xf32>
    %315 = "tosa.mul"(%314, %18, %19) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<2x17x1xf32>
    %316 = "tosa.add"(%315, %25) : (tensor<2x17x1xf32>, tensor<1x1x1xf32>) -> tensor<2x17x1xf32>
    %317 = "tosa.rsqrt"(%316) : (tensor<2x17x1xf32>) -> tensor<2x17x1xf32>
    %318 = "tosa.mul"(%312, %317, %19) : (tensor<2x17x128xf32>, tensor<2x17x1xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %319 = "tosa.const"() <{values = dense_resource<vit.layernorm.weight> : tensor<128xf16>}> : () -> tensor<128xf16>
    %320 = "tosa.cast"(%319) : (tensor<128xf16>) -> tensor<128xf32>
    %321 = "tosa.reshape"(%320, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %322 = "tosa.mul"(%318, %321, %19) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>, tensor<1xi8>) -> tensor<2x17x128xf32>
    %323 = "tosa.const"() <{values = dense_resource<vit.layernorm.bias> : tensor<128xf16>}> : () -> tensor<128xf16>
    %324 = "tosa.cast"(%323) : (tensor<128xf16>) -> tensor<128xf32>
    %325 = "tosa.reshape"(%324, %31) : (tensor<128xf32>, !tosa.shape<3>) -> tensor<1x1x128xf32>
    %326 = "tosa.add"(%322, %325) : (tensor<2x17x128xf32>, tensor<1x1x128xf32>) -> tensor<2x17x128xf32>
    %327 = "tosa.cast"(%326) : (tensor<2x17x128xf32>) -> tensor<2x17x128xf16>
    %328 = "tosa.const_shape"() <{values = dense<[2, 1, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %329 = "tosa.const_shape"() <{values = dense<0> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %330 = "tosa.slice"(%327, %329, %328) : (tensor<2x17x128xf16>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<2x1x128xf16>
    %331 = "tosa.const_shape"() <{values = dense<[2, 128]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %332 = "tosa.reshape"(%330, %331) : (tensor<2x1x128xf16>, !tosa.shape<2>) -> tensor<2x128xf16>
    %333 = "tosa.const_shape"() <{values = dense<[1, 2, 128]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %334 = "tosa.reshape"(%332, %333) : (tensor<2x128xf16>, !tosa.shape<3>) -> tensor<1x2x128xf16>
    %335 = "tosa.const"() <{values = dense_resource<classifier.weight> : tensor<40x128xf16>}> : () -> tensor<40x128xf16>
    %336 = "tosa.transpose"(%335) <{perms = array<i32: 1, 0>}> : (tensor<40x128xf16>) -> tensor<128x40xf16>
    %337 = "tosa.const_shape"() <{values = dense<[1, 128, 40]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %338 = "tosa.reshape"(%336, %337) : (tensor<128x40xf16>, !tosa.shape<3>) -> tensor<1x128x40xf16>
    %339 = "tosa.matmul"(%334, %338, %5, %5) : (tensor<1x2x128xf16>, tensor<1x128x40xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x40xf32>
    %340 = "tosa.const_shape"() <{values = dense<[2, 40]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %341 = "tosa.reshape"(%339, %340) : (tensor<1x2x40xf32>, !tosa.shape<2>) -> tensor<2x40xf32>
    %342 = "tosa.const"() <{values = dense_resource<classifier.bias> : tensor<40xf16>}> : () -> tensor<40xf16>
    %343 = "tosa.cast"(%342) : (tensor<40xf16>) -> tensor<40xf32>
    %344 = "tosa.const_shape"() <{values = dense<[1, 40]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %345 = "tosa.reshape"(%343, %344) : (tensor<40xf32>, !tosa.shape<2>) -> tensor<1x40xf32>
    %346 = "tosa.add"(%341, %345) : (tensor<2x40xf32>, tensor<1x40xf32>) -> tensor<2x40xf32>
    %347 = "tosa.cast"(%346) : (tensor<2x40xf32>) -> tensor<2x40xf16>
    "func.return"(%347) : (tensor<2x40xf16>) -> ()
  }) : () -> ()
}) : () -> ()
