"builtin.module"() ({
  "func.func"() <{arg_attrs = [{tosagpu.name = "pixel_values"}], function_type = (tensor<2x3x32x32xf16>) -> tensor<2x40xf16>, res_attrs = [{tosagpu.name = "logits"}], sym_name = "main"}> ({
  ^bb0(%arg0: tensor<2x3x32x32xf16>):
    %0 = "tosa.const"() <{values = dense_resource<resnet.embedder.embedder.convolution.weight> : tensor<16x3x7x7xf16>}> : () -> tensor<16x3x7x7xf16>
    %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<16xf16>}> : () -> tensor<16xf16>
    %2 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf16>}> : () -> tensor<1xf16>
    %3 = "tosa.transpose"(%arg0) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x3x32x32xf16>) -> tensor<2x32x32x3xf16>
    %4 = "tosa.transpose"(%0) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<16x3x7x7xf16>) -> tensor<16x7x7x3xf16>
    %5 = "tosa.conv2d"(%3, %4, %1, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 3, 2, 3, 2>, stride = array<i64: 2, 2>}> : (tensor<2x32x32x3xf16>, tensor<16x7x7x3xf16>, tensor<16xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<2x16x16x16xf16>
    %6 = "tosa.transpose"(%5) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x16x16x16xf16>) -> tensor<2x16x16x16xf16>
    %7 = "tosa.cast"(%6) : (tensor<2x16x16x16xf16>) -> tensor<2x16x16x16xf32>
    %8 = "tosa.const"() <{values = dense_resource<resnet.embedder.embedder.normalization.running_mean> : tensor<16xf16>}> : () -> tensor<16xf16>
    %9 = "tosa.cast"(%8) : (tensor<16xf16>) -> tensor<16xf32>
    %10 = "tosa.const_shape"() <{values = dense<[1, 16, 1, 1]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %11 = "tosa.reshape"(%9, %10) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %12 = "tosa.sub"(%7, %11) : (tensor<2x16x16x16xf32>, tensor<1x16x1x1xf32>) -> tensor<2x16x16x16xf32>
    %13 = "tosa.const"() <{values = dense_resource<resnet.embedder.embedder.normalization.running_var> : tensor<16xf16>}> : () -> tensor<16xf16>
    %14 = "tosa.cast"(%13) : (tensor<16xf16>) -> tensor<16xf32>
    %15 = "tosa.reshape"(%14, %10) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %16 = "tosa.const"() <{values = dense<9.99999974E-6> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %17 = "tosa.add"(%15, %16) : (tensor<1x16x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x16x1x1xf32>
    %18 = "tosa.rsqrt"(%17) : (tensor<1x16x1x1xf32>) -> tensor<1x16x1x1xf32>
    %19 = "tosa.const"() <{values = dense_resource<resnet.embedder.embedder.normalization.weight> : tensor<16xf16>}> : () -> tensor<16xf16>
    %20 = "tosa.cast"(%19) : (tensor<16xf16>) -> tensor<16xf32>
    %21 = "tosa.reshape"(%20, %10) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %22 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %23 = "tosa.mul"(%18, %21, %22) : (tensor<1x16x1x1xf32>, tensor<1x16x1x1xf32>, tensor<1xi8>) -> tensor<1x16x1x1xf32>
    %24 = "tosa.mul"(%12, %23, %22) : (tensor<2x16x16x16xf32>, tensor<1x16x1x1xf32>, tensor<1xi8>) -> tensor<2x16x16x16xf32>
    %25 = "tosa.const"() <{values = dense_resource<resnet.embedder.embedder.normalization.bias> : tensor<16xf16>}> : () -> tensor<16xf16>
    %26 = "tosa.cast"(%25) : (tensor<16xf16>) -> tensor<16xf32>
    %27 = "tosa.reshape"(%26, %10) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %28 = "tosa.add"(%24, %27) : (tensor<2x16x16x16xf32>, tensor<1x16x1x1xf32>) -> tensor<2x16x16x16xf32>
    %29 = "tosa.cast"(%28) : (tensor<2x16x16x16xf32>) -> tensor<2x16x16x16xf16>
    %30 = "tosa.clamp"(%29) <{max_val = 0x7C00 : f16, min_val = 0.000000e+00 : f16, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x16x16x16xf16>) -> tensor<2x16x16x16xf16>
    %31 = "tosa.transpose"(%30) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x16x16x16xf16>) -> tensor<2x16x16x16xf16>
    %32 = "tosa.max_pool2d"(%31) <{kernel = array<i64: 3, 3>, nan_mode = #tosa.nan_mode<PROPAGATE>, pad = array<i64: 1, 0, 1, 0>, stride = array<i64: 2, 2>}> : (tensor<2x16x16x16xf16>) -> tensor<2x8x8x16xf16>
    %33 = "tosa.transpose"(%32) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x16xf16>) -> tensor<2x16x8x8xf16>
    %34 = "tensor.cast"(%33) : (tensor<2x16x8x8xf16>) -> tensor<2x16x8x8xf16>
    %35 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.0.convolution.weight> : tensor<8x16x1x1xf16>}> : () -> tensor<8x16x1x1xf16>
    %36 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<8xf16>}> : () -> tensor<8xf16>
    %37 = "tosa.transpose"(%34) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x16x8x8xf16>) -> tensor<2x8x8x16xf16>
    %38 = "tosa.transpose"(%35) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<8x16x1x1xf16>) -> tensor<8x1x1x16xf16>
    %39 = "tosa.conv2d"(%37, %38, %36, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x16xf16>, tensor<8x1x1x16xf16>, tensor<8xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<2x8x8x8xf16>
    %40 = "tosa.transpose"(%39) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf16>
    %41 = "tosa.cast"(%40) : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf32>
    %42 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.0.normalization.running_mean> : tensor<8xf16>}> : () -> tensor<8xf16>
    %43 = "tosa.cast"(%42) : (tensor<8xf16>) -> tensor<8xf32>
    %44 = "tosa.const_shape"() <{values = dense<[1, 8, 1, 1]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %45 = "tosa.reshape"(%43, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %46 = "tosa.sub"(%41, %45) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %47 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.0.normalization.running_var> : tensor<8xf16>}> : () -> tensor<8xf16>
    %48 = "tosa.cast"(%47) : (tensor<8xf16>) -> tensor<8xf32>
    %49 = "tosa.reshape"(%48, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %50 = "tosa.add"(%49, %16) : (tensor<1x8x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x8x1x1xf32>
    %51 = "tosa.rsqrt"(%50) : (tensor<1x8x1x1xf32>) -> tensor<1x8x1x1xf32>
    %52 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.0.normalization.weight> : tensor<8xf16>}> : () -> tensor<8xf16>
    %53 = "tosa.cast"(%52) : (tensor<8xf16>) -> tensor<8xf32>
    %54 = "tosa.reshape"(%53, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %55 = "tosa.mul"(%51, %54, %22) : (tensor<1x8x1x1xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<1x8x1x1xf32>
    %56 = "tosa.mul"(%46, %55, %22) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<2x8x8x8xf32>
    %57 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.0.normalization.bias> : tensor<8xf16>}> : () -> tensor<8xf16>
    %58 = "tosa.cast"(%57) : (tensor<8xf16>) -> tensor<8xf32>
    %59 = "tosa.reshape"(%58, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %60 = "tosa.add"(%56, %59) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %61 = "tosa.cast"(%60) : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf16>
    %62 = "tosa.clamp"(%61) <{max_val = 0x7C00 : f16, min_val = 0.000000e+00 : f16, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf16>
    %63 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.1.convolution.weight> : tensor<8x8x3x3xf16>}> : () -> tensor<8x8x3x3xf16>
    %64 = "tosa.transpose"(%62) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf16>
    %65 = "tosa.transpose"(%63) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<8x8x3x3xf16>) -> tensor<8x3x3x8xf16>
    %66 = "tosa.conv2d"(%64, %65, %36, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x8xf16>, tensor<8x3x3x8xf16>, tensor<8xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<2x8x8x8xf16>
    %67 = "tosa.transpose"(%66) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf16>
    %68 = "tosa.cast"(%67) : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf32>
    %69 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.1.normalization.running_mean> : tensor<8xf16>}> : () -> tensor<8xf16>
    %70 = "tosa.cast"(%69) : (tensor<8xf16>) -> tensor<8xf32>
    %71 = "tosa.reshape"(%70, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %72 = "tosa.sub"(%68, %71) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %73 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.1.normalization.running_var> : tensor<8xf16>}> : () -> tensor<8xf16>
    %74 = "tosa.cast"(%73) : (tensor<8xf16>) -> tensor<8xf32>
    %75 = "tosa.reshape"(%74, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %76 = "tosa.add"(%75, %16) : (tensor<1x8x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x8x1x1xf32>
    %77 = "tosa.rsqrt"(%76) : (tensor<1x8x1x1xf32>) -> tensor<1x8x1x1xf32>
    %78 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.1.normalization.weight> : tensor<8xf16>}> : () -> tensor<8xf16>
    %79 = "tosa.cast"(%78) : (tensor<8xf16>) -> tensor<8xf32>
    %80 = "tosa.reshape"(%79, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %81 = "tosa.mul"(%77, %80, %22) : (tensor<1x8x1x1xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<1x8x1x1xf32>
    %82 = "tosa.mul"(%72, %81, %22) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<2x8x8x8xf32>
    %83 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.1.normalization.bias> : tensor<8xf16>}> : () -> tensor<8xf16>
    %84 = "tosa.cast"(%83) : (tensor<8xf16>) -> tensor<8xf32>
    %85 = "tosa.reshape"(%84, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %86 = "tosa.add"(%82, %85) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %87 = "tosa.cast"(%86) : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf16>
    %88 = "tosa.clamp"(%87) <{max_val = 0x7C00 : f16, min_val = 0.000000e+00 : f16, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf16>
    %89 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.2.convolution.weight> : tensor<32x8x1x1xf16>}> : () -> tensor<32x8x1x1xf16>
    %90 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<32xf16>}> : () -> tensor<32xf16>
    %91 = "tosa.transpose"(%88) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf16>
    %92 = "tosa.transpose"(%89) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<32x8x1x1xf16>) -> tensor<32x1x1x8xf16>
    %93 = "tosa.conv2d"(%91, %92, %90, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x8xf16>, tensor<32x1x1x8xf16>, tensor<32xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<2x8x8x32xf16>
    %94 = "tosa.transpose"(%93) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x32xf16>) -> tensor<2x32x8x8xf16>
    %95 = "tosa.cast"(%94) : (tensor<2x32x8x8xf16>) -> tensor<2x32x8x8xf32>
    %96 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.2.normalization.running_mean> : tensor<32xf16>}> : () -> tensor<32xf16>
    %97 = "tosa.cast"(%96) : (tensor<32xf16>) -> tensor<32xf32>
    %98 = "tosa.const_shape"() <{values = dense<[1, 32, 1, 1]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %99 = "tosa.reshape"(%97, %98) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %100 = "tosa.sub"(%95, %99) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>) -> tensor<2x32x8x8xf32>
    %101 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.2.normalization.running_var> : tensor<32xf16>}> : () -> tensor<32xf16>
    %102 = "tosa.cast"(%101) : (tensor<32xf16>) -> tensor<32xf32>
    %103 = "tosa.reshape"(%102, %98) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %104 = "tosa.add"(%103, %16) : (tensor<1x32x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x32x1x1xf32>
    %105 = "tosa.rsqrt"(%104) : (tensor<1x32x1x1xf32>) -> tensor<1x32x1x1xf32>
    %106 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.2.normalization.weight> : tensor<32xf16>}> : () -> tensor<32xf16>
    %107 = "tosa.cast"(%106) : (tensor<32xf16>) -> tensor<32xf32>
    %108 = "tosa.reshape"(%107, %98) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %109 = "tosa.mul"(%105, %108, %22) : (tensor<1x32x1x1xf32>, tensor<1x32x1x1xf32>, tensor<1xi8>) -> tensor<1x32x1x1xf32>
    %110 = "tosa.mul"(%100, %109, %22) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>, tensor<1xi8>) -> tensor<2x32x8x8xf32>
    %111 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.2.normalization.bias> : tensor<32xf16>}> : () -> tensor<32xf16>
    %112 = "tosa.cast"(%111) : (tensor<32xf16>) -> tensor<32xf32>
    %113 = "tosa.reshape"(%112, %98) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %114 = "tosa.add"(%110, %113) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>) -> tensor<2x32x8x8xf32>
    %115 = "tosa.cast"(%114) : (tensor<2x32x8x8xf32>) -> tensor<2x32x8x8xf16>
    %116 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.shortcut.convolution.weight> : tensor<32x16x1x1xf16>}> : () -> tensor<32x16x1x1xf16>
    %117 = "tosa.transpose"(%116) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<32x16x1x1xf16>) -> tensor<32x1x1x16xf16>
    %118 = "tosa.conv2d"(%37, %117, %90, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x16xf16>, tensor<32x1x1x16xf16>, tensor<32xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<2x8x8x32xf16>
    %119 = "tosa.transpose"(%118) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x32xf16>) -> tensor<2x32x8x8xf16>
    %120 = "tosa.cast"(%119) : (tensor<2x32x8x8xf16>) -> tensor<2x32x8x8xf32>
    %121 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.shortcut.normalization.running_mean> : tensor<32xf16>}> : () -> tensor<32xf16>
    %122 = "tosa.cast"(%121) : (tensor<32xf16>) -> tensor<32xf32>
    %123 = "tosa.reshape"(%122, %98) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %124 = "tosa.sub"(%120, %123) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>) -> tensor<2x32x8x8xf32>
    %125 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.shortcut.normalization.running_var> : tensor<32xf16>}> : () -> tensor<32xf16>
    %126 = "tosa.cast"(%125) : (tensor<32xf16>) -> tensor<32xf32>
    %127 = "tosa.reshape"(%126, %98) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %128 = "tosa.add"(%127, %16) : (tensor<1x32x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x32x1x1xf32>
    %129 = "tosa.rsqrt"(%128) : (tensor<1x32x1x1xf32>) -> tensor<1x32x1x1xf32>
    %130 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.shortcut.normalization.weight> : tensor<32xf16>}> : () -> tensor<32xf16>
    %131 = "tosa.cast"(%130) : (tensor<32xf16>) -> tensor<32xf32>
    %132 = "tosa.reshape"(%131, %98) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %133 = "tosa.mul"(%129, %132, %22) : (tensor<1x32x1x1xf32>, tensor<1x32x1x1xf32>, tensor<1xi8>) -> tensor<1x32x1x1xf32>
    %134 = "tosa.mul"(%124, %133, %22) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>, tensor<1xi8>) -> tensor<2x32x8x8xf32>
    %135 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.shortcut.normalization.bias> : tensor<32xf16>}> : () -> tensor<32xf16>
    %136 = "tosa.cast"(%135) : (tensor<32xf16>) -> tensor<32xf32>
    %137 = "tosa.reshape"(%136, %98) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %138 = "tosa.add"(%134, %137) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>) -> tensor<2x32x8x8xf32>
    %139 = "tosa.cast"(%138) : (tensor<2x32x8x8xf32>) -> tensor<2x32x8x8xf16>
    %140 = "tosa.add"(%115, %139) : (tensor<2x32x8x8xf16>, tensor<2x32x8x8xf16>) -> tensor<2x32x8x8xf16>
    %141 = "tosa.clamp"(%140) <{max_val = 0x7C00 : f16, min_val = 0.000000e+00 : f16, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x32x8x8xf16>) -> tensor<2x32x8x8xf16>
    %142 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.0.convolution.weight> : tensor<8x32x1x1xf16>}> : () -> tensor<8x32x1x1xf16>
    %143 = "tosa.transpose"(%141) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x32x8x8xf16>) -> tensor<2x8x8x32xf16>
    %144 = "tosa.transpose"(%142) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<8x32x1x1xf16>) -> tensor<8x1x1x32xf16>
    %145 = "tosa.conv2d"(%143, %144, %36, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x32xf16>, tensor<8x1x1x32xf16>, tensor<8xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<2x8x8x8xf16>
    %146 = "tosa.transpose"(%145) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf16>
    %147 = "tosa.cast"(%146) : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf32>
    %148 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.0.normalization.running_mean> : tensor<8xf16>}> : () -> tensor<8xf16>
    %149 = "tosa.cast"(%148) : (tensor<8xf16>) -> tensor<8xf32>
    %150 = "tosa.reshape"(%149, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %151 = "tosa.sub"(%147, %150) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %152 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.0.normalization.running_var> : tensor<8xf16>}> : () -> tensor<8xf16>
    %153 = "tosa.cast"(%152) : (tensor<8xf16>) -> tensor<8xf32>
    %154 = "tosa.reshape"(%153, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %155 = "tosa.add"(%154, %16) : (tensor<1x8x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x8x1x1xf32>
    %156 = "tosa.rsqrt"(%155) : (tensor<1x8x1x1xf32>) -> tensor<1x8x1x1xf32>
    %157 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.0.normalization.weight> : tensor<8xf16>}> : () -> tensor<8xf16>
    %158 = "tosa.cast"(%157) : (tensor<8xf16>) -> tensor<8xf32>
    %159 = "tosa.reshape"(%158, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %160 = "tosa.mul"(%156, %159, %22) : (tensor<1x8x1x1xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<1x8x1x1xf32>
    %161 = "tosa.mul"(%151, %160, %22) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<2x8x8x8xf32>
    %162 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.0.normalization.bias> : tensor<8xf16>}> : () -> tensor<8xf16>
    %163 = "tosa.cast"(%162) : (tensor<8xf16>) -> tensor<8xf32>
    %164 = "tosa.reshape"(%163, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %165 = "tosa.add"(%161, %164) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %166 = "tosa.cast"(%165) : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf16>
    %167 = "tosa.clamp"(%166) <{max_val = 0x7C00 : f16, min_val = 0.000000e+00 : f16, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf16>
    %168 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.1.convolution.weight> : tensor<8x8x3x3xf16>}> : () -> tensor<8x8x3x3xf16>
    %169 = "tosa.transpose"(%167) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf16>
    %170 = "tosa.transpose"(%168) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<8x8x3x3xf16>) -> tensor<8x3x3x8xf16>
    %171 = "tosa.conv2d"(%169, %170, %36, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x8xf16>, tensor<8x3x3x8xf16>, tensor<8xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<2x8x8x8xf16>
    %172 = "tosa.transpose"(%171) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf16>
    %173 = "tosa.cast"(%172) : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf32>
    %174 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.1.normalization.running_mean> : tensor<8xf16>}> : () -> tensor<8xf16>
    %175 = "tosa.cast"(%174) : (tensor<8xf16>) -> tensor<8xf32>
    %176 = "tosa.reshape"(%175, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %177 = "tosa.sub"(%173, %176) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %178 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.1.normalization.running_var> : tensor<8xf16>}> : () -> tensor<8xf16>
    %179 = "tosa.cast"(%178) : (tensor<8xf16>) -> tensor<8xf32>
    %180 = "tosa.reshape"(%179, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %181 = "tosa.add"(%180, %16) : (tensor<1x8x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x8x1x1xf32>
    %182 = "tosa.rsqrt"(%181) : (tensor<1x8x1x1xf32>) -> tensor<1x8x1x1xf32>
    %183 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.1.normalization.weight> : tensor<8xf16>}> : () -> tensor<8xf16>
    %184 = "tosa.cast"(%183) : (tensor<8xf16>) -> tensor<8xf32>
    %185 = "tosa.reshape"(%184, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %186 = "tosa.mul"(%182, %185, %22) : (tensor<1x8x1x1xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<1x8x1x1xf32>
    %187 = "tosa.mul"(%177, %186, %22) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<2x8x8x8xf32>
    %188 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.1.normalization.bias> : tensor<8xf16>}> : () -> tensor<8xf16>
    %189 = "tosa.cast"(%188) : (tensor<8xf16>) -> tensor<8xf32>
    %190 = "tosa.reshape"(%189, %44) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %191 = "tosa.add"(%187, %190) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %192 = "tosa.cast"(%191) : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf16>
    %193 = "tosa.clamp"(%192) <{max_val = 0x7C00 : f16, min_val = 0.000000e+00 : f16, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf16>
    %194 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.2.convolution.weight> : tensor<32x8x1x1xf16>}> : () -> tensor<32x8x1x1xf16>
    %195 = "tosa.transpose"(%193) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x8x8x8xf16>) -> tensor<2x8x8x8xf16>
    %196 = "tosa.transpose"(%194) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<32x8x1x1xf16>) -> tensor<32x1x1x8xf16>
    %197 = "tosa.conv2d"(%195, %196, %90, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x8xf16>, tensor<32x1x1x8xf16>, tensor<32xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<2x8x8x32xf16>
    %198 = "tosa.transpose"(%197) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x32xf16>) -> tensor<2x32x8x8xf16>
    %199 = "tosa.cast"(%198) : (tensor<2x32x8x8xf16>) -> tensor<2x32x8x8xf32>
    %200 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.2.normalization.running_mean> : tensor<32xf16>}> : () -> tensor<32xf16>
    %201 = "tosa.cast"(%200) : (tensor<32xf16>) -> tensor<32xf32>
    %202 = "tosa.reshape"(%201, %98) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %203 = "tosa.sub"(%199, %202) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>) -> tensor<2x32x8x8xf32>
    %204 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.2.normalization.running_var> : tensor<32xf16>}> : () -> tensor<32xf16>
    %205 = "tosa.cast"(%204) : (tensor<32xf16>) -> tensor<32xf32>
    %206 = "tosa.reshape"(%205, %98) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %207 = "tosa.add"(%206, %16) : (tensor<1x32x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x32x1x1xf32>
    %208 = "tosa.rsqrt"(%207) : (tensor<1x32x1x1xf32>) -> tensor<1x32x1x1xf32>
    %209 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.2.normalization.weight> : tensor<32xf16>}> : () -> tensor<32xf16>
    %210 = "tosa.cast"(%209) : (tensor<32xf16>) -> tensor<32xf32>
    %211 = "tosa.reshape"(%210, %98) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %212 = "tosa.mul"(%208, %211, %22) : (tensor<1x32x1x1xf32>, tensor<1x32x1x1xf32>, tensor<1xi8>) -> tensor<1x32x1x1xf32>
    %213 = "tosa.mul"(%203, %212, %22) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>, tensor<1xi8>) -> tensor<2x32x8x8xf32>
    %214 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.2.normalization.bias> : tensor<32xf16>}> : () -> tensor<32xf16>
    %215 = "tosa.cast"(%214) : (tensor<32xf16>) -> tensor<32xf32>
    %216 = "tosa.reshape"(%215, %98) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %217 = "tosa.add"(%213, %216) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>) -> tensor<2x32x8x8xf32>
    %218 = "tosa.cast"(%217) : (tensor<2x32x8x8xf32>) -> tensor<2x32x8x8xf16>
    %219 = "tosa.add"(%218, %141) : (tensor<2x32x8x8xf16>, tensor<2x32x8x8xf16>) -> tensor<2x32x8x8xf16>
    %220 = "tosa.clamp"(%219) <{max_val = 0x7C00 : f16, min_val = 0.000000e+00 : f16, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x32x8x8xf16>) -> tensor<2x32x8x8xf16>
    %221 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.0.convolution.weight> : tensor<16x32x1x1xf16>}> : () -> tensor<16x32x1x1xf16>
    %222 = "tosa.transpose"(%220) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x32x8x8xf16>) -> tensor<2x8x8x32xf16>
    %223 = "tosa.transpose"(%221) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<16x32x1x1xf16>) -> tensor<16x1x1x32xf16>
    %224 = "tosa.conv2d"(%222, %223, %1, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x32xf16>, tensor<16x1x1x32xf16>, tensor<16xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<2x8x8x16xf16>
    %225 = "tosa.transpose"(%224) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x16xf16>) -> tensor<2x16x8x8xf16>
    %226 = "tosa.cast"(%225) : (tensor<2x16x8x8xf16>) -> tensor<2x16x8x8xf32>
    %227 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.0.normalization.running_mean> : tensor<16xf16>}> : () -> tensor<16xf16>
    %228 = "tosa.cast"(%227) : (tensor<16xf16>) -> tensor<16xf32>
    %229 = "tosa.reshape"(%228, %10) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %230 = "tosa.sub"(%226, %229) : (tensor<2x16x8x8xf32>, tensor<1x16x1x1xf32>) -> tensor<2x16x8x8xf32>
    %231 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.0.normalization.running_var> : tensor<16xf16>}> : () -> tensor<16xf16>
    %232 = "tosa.cast"(%231) : (tensor<16xf16>) -> tensor<16xf32>
    %233 = "tosa.reshape"(%232, %10) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %234 = "tosa.add"(%233, %16) : (tensor<1x16x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x16x1x1xf32>
    %235 = "tosa.rsqrt"(%234) : (tensor<1x16x1x1xf32>) -> tensor<1x16x1x1xf32>
    %236 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.0.normalization.weight> : tensor<16xf16>}> : () -> tensor<16xf16>
    %237 = "tosa.cast"(%236) : (tensor<16xf16>) -> tensor<16xf32>
    %238 = "tosa.reshape"(%237, %10) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %239 = "tosa.mul"(%235, %238, %22) : (tensor<1x16x1x1xf32>, tensor<1x16x1x1xf32>, tensor<1xi8>) -> tensor<1x16x1x1xf32>
    %240 = "tosa.mul"(%230, %239, %22) : (tensor<2x16x8x8xf32>, tensor<1x16x1x1xf32>, tensor<1xi8>) -> tensor<2x16x8x8xf32>
    %241 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.0.normalization.bias> : tensor<16xf16>}> : () -> tensor<16xf16>
    %242 = "tosa.cast"(%241) : (tensor<16xf16>) -> tensor<16xf32>
    %243 = "tosa.reshape"(%242, %10) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %244 = "tosa.add"(%240, %243) : (tensor<2x16x8x8xf32>, tensor<1x16x1x1xf32>) -> tensor<2x16x8x8xf32>
    %245 = "tosa.cast"(%244) : (tensor<2x16x8x8xf32>) -> tensor<2x16x8x8xf16>
    %246 = "tosa.clamp"(%245) <{max_val = 0x7C00 : f16, min_val = 0.000000e+00 : f16, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x16x8x8xf16>) -> tensor<2x16x8x8xf16>
    %247 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.1.convolution.weight> : tensor<16x16x3x3xf16>}> : () -> tensor<16x16x3x3xf16>
    %248 = "tosa.transpose"(%246) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x16x8x8xf16>) -> tensor<2x8x8x16xf16>
    %249 = "tosa.transpose"(%247) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<16x16x3x3xf16>) -> tensor<16x3x3x16xf16>
    %250 = "tosa.conv2d"(%248, %249, %1, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 1, 0>, stride = array<i64: 2, 2>}> : (tensor<2x8x8x16xf16>, tensor<16x3x3x16xf16>, tensor<16xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<2x4x4x16xf16>
    %251 = "tosa.transpose"(%250) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x4x4x16xf16>) -> tensor<2x16x4x4xf16>
    %252 = "tosa.cast"(%251) : (tensor<2x16x4x4xf16>) -> tensor<2x16x4x4xf32>
    %253 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.1.normalization.running_mean> : tensor<16xf16>}> : () -> tensor<16xf16>
    %254 = "tosa.cast"(%253) : (tensor<16xf16>) -> tensor<16xf32>
    %255 = "tosa.reshape"(%254, %10) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %256 = "tosa.sub"(%252, %255) : (tensor<2x16x4x4xf32>, tensor<1x16x1x1xf32>) -> tensor<2x16x4x4xf32>
    %257 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.1.normalization.running_var> : tensor<16xf16>}> : () -> tensor<16xf16>
    %258 = "tosa.cast"(%257) : (tensor<16xf16>) -> tensor<16xf32>
    %259 = "tosa.reshape"(%258, %10) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %260 = "tosa.add"(%259, %16) : (tensor<1x16x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x16x1x1xf32>
    %261 = "tosa.rsqrt"(%260) : (tensor<1x16x1x1xf32>) -> tensor<1x16x1x1xf32>
    %262 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.1.normalization.weight> : tensor<16xf16>}> : () -> tensor<16xf16>
    %263 = "tosa.cast"(%262) : (tensor<16xf16>) -> tensor<16xf32>
    %264 = "tosa.reshape"(%263, %10) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %265 = "tosa.mul"(%261, %264, %22) : (tensor<1x16x1x1xf32>, tensor<1x16x1x1xf32>, tensor<1xi8>) -> tensor<1x16x1x1xf32>
    %266 = "tosa.mul"(%256, %265, %22) : (tensor<2x16x4x4xf32>, tensor<1x16x1x1xf32>, tensor<1xi8>) -> tensor<2x16x4x4xf32>
    %267 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.1.normalization.bias> : tensor<16xf16>}> : () -> tensor<16xf16>
    %268 = "tosa.cast"(%267) : (tensor<16xf16>) -> tensor<16xf32>
    %269 = "tosa.reshape"(%268, %10) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %270 = "tosa.add"(%266, %269) : (tensor<2x16x4x4xf32>, tensor<1x16x1x1xf32>) -> tensor<2x16x4x4xf32>
    %271 = "tosa.cast"(%270) : (tensor<2x16x4x4xf32>) -> tensor<2x16x4x4xf16>
    %272 = "tosa.clamp"(%271) <{max_val = 0x7C00 : f16, min_val = 0.000000e+00 : f16, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x16x4x4xf16>) -> tensor<2x16x4x4xf16>
    %273 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.2.convolution.weight> : tensor<64x16x1x1xf16>}> : () -> tensor<64x16x1x1xf16>
    %274 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<64xf16>}> : () -> tensor<64xf16>
    %275 = "tosa.transpose"(%272) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x16x4x4xf16>) -> tensor<2x4x4x16xf16>
    %276 = "tosa.transpose"(%273) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<64x16x1x1xf16>) -> tensor<64x1x1x16xf16>
    %277 = "tosa.conv2d"(%275, %276, %274, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<2x4x4x16xf16>, tensor<64x1x1x16xf16>, tensor<64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<2x4x4x64xf16>
    %278 = "tosa.transpose"(%277) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x4x4x64xf16>) -> tensor<2x64x4x4xf16>
    %279 = "tosa.cast"(%278) : (tensor<2x64x4x4xf16>) -> tensor<2x64x4x4xf32>
    %280 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.2.normalization.running_mean> : tensor<64xf16>}> : () -> tensor<64xf16>
    %281 = "tosa.cast"(%280) : (tensor<64xf16>) -> tensor<64xf32>
    %282 = "tosa.const_shape"() <{values = dense<[1, 64, 1, 1]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %283 = "tosa.reshape"(%281, %282) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %284 = "tosa.sub"(%279, %283) : (tensor<2x64x4x4xf32>, tensor<1x64x1x1xf32>) -> tensor<2x64x4x4xf32>
    %285 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.2.normalization.running_var> : tensor<64xf16>}> : () -> tensor<64xf16>
    %286 = "tosa.cast"(%285) : (tensor<64xf16>) -> tensor<64xf32>
    %287 = "tosa.reshape"(%286, %282) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %288 = "tosa.add"(%287, %16) : (tensor<1x64x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x64x1x1xf32>
    %289 = "tosa.rsqrt"(%288) : (tensor<1x64x1x1xf32>) -> tensor<1x64x1x1xf32>
    %290 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.2.normalization.weight> : tensor<64xf16>}> : () -> tensor<64xf16>
    %291 = "tosa.cast"(%290) : (tensor<64xf16>) -> tensor<64xf32>
    %292 = "tosa.reshape"(%291, %282) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %293 = "tosa.mul"(%289, %292, %22) : (tensor<1x64x1x1xf32>, tensor<1x64x1x1xf32>, tensor<1xi8>) -> tensor<1x64x1x1xf32>
    %294 = "tosa.mul"(%284, %293, %22) : (tensor<2x64x4x4xf32>, tensor<1x64x1x1xf32>, tensor<1xi8>) -> tensor<2x64x4x4xf32>
    %295 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.2.normalization.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %296 = "tosa.cast"(%295) : (tensor<64xf16>) -> tensor<64xf32>
    %297 = "tosa.reshape"(%296, %282) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %298 = "tosa.add"(%294, %297) : (tensor<2x64x4x4xf32>, tensor<1x64x1x1xf32>) -> tensor<2x64x4x4xf32>
    %299 = "tosa.cast"(%298) : (tensor<2x64x4x4xf32>) -> tensor<2x64x4x4xf16>
    %300 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.shortcut.convolution.weight> : tensor<64x32x1x1xf16>}> : () -> tensor<64x32x1x1xf16>
    %301 = "tosa.transpose"(%300) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<64x32x1x1xf16>) -> tensor<64x1x1x32xf16>
    %302 = "tosa.const_shape"() <{values = dense<[2, 7, 8, 32]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %303 = "tosa.const_shape"() <{values = dense<0> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %304 = "tosa.slice"(%222, %303, %302) : (tensor<2x8x8x32xf16>, !tosa.shape<4>, !tosa.shape<4>) -> tensor<2x7x8x32xf16>
    %305 = "tosa.const_shape"() <{values = dense<[2, 7, 7, 32]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %306 = "tosa.slice"(%304, %303, %305) : (tensor<2x7x8x32xf16>, !tosa.shape<4>, !tosa.shape<4>) -> tensor<2x7x7x32xf16>
    %307 = "tosa.conv2d"(%306, %301, %274, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}> : (tensor<2x7x7x32xf16>, tensor<64x1x1x32xf16>, tensor<64xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<2x4x4x64xf16>
    %308 = "tosa.transpose"(%307) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x4x4x64xf16>) -> tensor<2x64x4x4xf16>
    %309 = "tosa.cast"(%308) : (tensor<2x64x4x4xf16>) -> tensor<2x64x4x4xf32>
    %310 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.shortcut.normalization.running_mean> : tensor<64xf16>}> : () -> tensor<64xf16>
    %311 = "tosa.cast"(%310) : (tensor<64xf16>) -> tensor<64xf32>
    %312 = "tosa.reshape"(%311, %282) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %313 = "tosa.sub"(%309, %312) : (tensor<2x64x4x4xf32>, tensor<1x64x1x1xf32>) -> tensor<2x64x4x4xf32>
    %314 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.shortcut.normalization.running_var> : tensor<64xf16>}> : () -> tensor<64xf16>
    %315 = "tosa.cast"(%314) : (tensor<64xf16>) -> tensor<64xf32>
    %316 = "tosa.reshape"(%315, %282) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %317 = "tosa.add"(%316, %16) : (tensor<1x64x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x64x1x1xf32>
    %318 = "tosa.rsqrt"(%317) : (tensor<1x64x1x1xf32>) -> tensor<1x64x1x1xf32>
    %319 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.shortcut.normalization.weight> : tensor<64xf16>}> : () -> tensor<64xf16>
    %320 = "tosa.cast"(%319) : (tensor<64xf16>) -> tensor<64xf32>
    %321 = "tosa.reshape"(%320, %282) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %322 = "tosa.mul"(%318, %321, %22) : (tensor<1x64x1x1xf32>, tensor<1x64x1x1xf32>, tensor<1xi8>) -> tensor<1x64x1x1xf32>
    %323 = "tosa.mul"(%313, %322, %22) : (tensor<2x64x4x4xf32>, tensor<1x64x1x1xf32>, tensor<1xi8>) -> tensor<2x64x4x4xf32>
    %324 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.shortcut.normalization.bias> : tensor<64xf16>}> : () -> tensor<64xf16>
    %325 = "tosa.cast"(%324) : (tensor<64xf16>) -> tensor<64xf32>
    %326 = "tosa.reshape"(%325, %282) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %327 = "tosa.add"(%323, %326) : (tensor<2x64x4x4xf32>, tensor<1x64x1x1xf32>) -> tensor<2x64x4x4xf32>
    %328 = "tosa.cast"(%327) : (tensor<2x64x4x4xf32>) -> tensor<2x64x4x4xf16>
    %329 = "tosa.add"(%299, %328) : (tensor<2x64x4x4xf16>, tensor<2x64x4x4xf16>) -> tensor<2x64x4x4xf16>
    %330 = "tosa.clamp"(%329) <{max_val = 0x7C00 : f16, min_val = 0.000000e+00 : f16, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x64x4x4xf16>) -> tensor<2x64x4x4xf16>
    %331 = "tosa.cast"(%330) : (tensor<2x64x4x4xf16>) -> tensor<2x64x4x4xf32>
    %332 = "tosa.reduce_sum"(%331) <{axis = 3 : i32}> : (tensor<2x64x4x4xf32>) -> tensor<2x64x4x1xf32>
    %333 = "tosa.reduce_sum"(%332) <{axis = 2 : i32}> : (tensor<2x64x4x1xf32>) -> tensor<2x64x1x1xf32>
    %334 = "tosa.const"() <{values = dense<6.250000e-02> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %335 = "tosa.mul"(%333, %334, %22) : (tensor<2x64x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x64x1x1xf32>
    %336 = "tosa.cast"(%335) : (tensor<2x64x1x1xf32>) -> tensor<2x64x1x1xf16>
    %337 = "tosa.const_shape"() <{values = dense<[1, 2, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %338 = "tosa.reshape"(%336, %337) : (tensor<2x64x1x1xf16>, !tosa.shape<3>) -> tensor<1x2x64xf16>
    %339 = "tosa.const"() <{values = dense_resource<classifier.1.weight> : tensor<40x64xf16>}> : () -> tensor<40x64xf16>
    %340 = "tosa.transpose"(%339) <{perms = array<i32: 1, 0>}> : (tensor<40x64xf16>) -> tensor<64x40xf16>
    %341 = "tosa.const_shape"() <{values = dense<[1, 64, 40]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %342 = "tosa.reshape"(%340, %341) : (tensor<64x40xf16>, !tosa.shape<3>) -> tensor<1x64x40xf16>
    %343 = "tosa.matmul"(%338, %342, %2, %2) : (tensor<1x2x64xf16>, tensor<1x64x40xf16>, tensor<1xf16>, tensor<1xf16>) -> tensor<1x2x40xf32>
    %344 = "tosa.const_shape"() <{values = dense<[2, 40]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %345 = "tosa.reshape"(%343, %344) : (tensor<1x2x40xf32>, !tosa.shape<2>) -> tensor<2x40xf32>
    %346 = "tosa.const"() <{values = dense_resource<classifier.1.bias> : tensor<40xf16>}> : () -> tensor<40xf16>
    %347 = "tosa.cast"(%346) : (tensor<40xf16>) -> tensor<40xf32>
    %348 = "tosa.const_shape"() <{values = dense<[1, 40]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %349 = "tosa.reshape"(%347, %348) : (tensor<40xf32>, !tosa.shape<2>) -> tensor<1x40xf32>
    %350 = "tosa.add"(%345, %349) : (tensor<2x40xf32>, tensor<1x40xf32>) -> tensor<2x40xf32>
    %351 = "tosa.cast"(%350) : (tensor<2x40xf32>) -> tensor<2x40xf16>
    "func.return"(%351) : (tensor<2x40xf16>) -> ()
  }) : () -> ()
}) : () -> ()
