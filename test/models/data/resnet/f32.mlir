"builtin.module"() ({
  "func.func"() <{arg_attrs = [{tosagpu.name = "pixel_values"}], function_type = (tensor<2x3x32x32xf32>) -> tensor<2x40xf32>, res_attrs = [{tosagpu.name = "logits"}], sym_name = "main"}> ({
  ^bb0(%arg0: tensor<2x3x32x32xf32>):
    %0 = "tosa.const"() <{values = dense_resource<resnet.embedder.embedder.convolution.weight> : tensor<16x3x7x7xf32>}> : () -> tensor<16x3x7x7xf32>
    %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<16xf32>}> : () -> tensor<16xf32>
    %2 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %3 = "tosa.transpose"(%arg0) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x3x32x32xf32>) -> tensor<2x32x32x3xf32>
    %4 = "tosa.transpose"(%0) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<16x3x7x7xf32>) -> tensor<16x7x7x3xf32>
    %5 = "tosa.conv2d"(%3, %4, %1, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 3, 2, 3, 2>, stride = array<i64: 2, 2>}> : (tensor<2x32x32x3xf32>, tensor<16x7x7x3xf32>, tensor<16xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x16x16x16xf32>
    %6 = "tosa.transpose"(%5) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x16x16x16xf32>) -> tensor<2x16x16x16xf32>
    %7 = "tosa.const"() <{values = dense_resource<resnet.embedder.embedder.normalization.running_mean> : tensor<16xf32>}> : () -> tensor<16xf32>
    %8 = "tosa.const_shape"() <{values = dense<[1, 16, 1, 1]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %9 = "tosa.reshape"(%7, %8) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %10 = "tosa.sub"(%6, %9) : (tensor<2x16x16x16xf32>, tensor<1x16x1x1xf32>) -> tensor<2x16x16x16xf32>
    %11 = "tosa.const"() <{values = dense_resource<resnet.embedder.embedder.normalization.running_var> : tensor<16xf32>}> : () -> tensor<16xf32>
    %12 = "tosa.reshape"(%11, %8) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %13 = "tosa.const"() <{values = dense<9.99999974E-6> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %14 = "tosa.add"(%12, %13) : (tensor<1x16x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x16x1x1xf32>
    %15 = "tosa.rsqrt"(%14) : (tensor<1x16x1x1xf32>) -> tensor<1x16x1x1xf32>
    %16 = "tosa.const"() <{values = dense_resource<resnet.embedder.embedder.normalization.weight> : tensor<16xf32>}> : () -> tensor<16xf32>
    %17 = "tosa.reshape"(%16, %8) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %18 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %19 = "tosa.mul"(%15, %17, %18) : (tensor<1x16x1x1xf32>, tensor<1x16x1x1xf32>, tensor<1xi8>) -> tensor<1x16x1x1xf32>
    %20 = "tosa.mul"(%10, %19, %18) : (tensor<2x16x16x16xf32>, tensor<1x16x1x1xf32>, tensor<1xi8>) -> tensor<2x16x16x16xf32>
    %21 = "tosa.const"() <{values = dense_resource<resnet.embedder.embedder.normalization.bias> : tensor<16xf32>}> : () -> tensor<16xf32>
    %22 = "tosa.reshape"(%21, %8) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %23 = "tosa.add"(%20, %22) : (tensor<2x16x16x16xf32>, tensor<1x16x1x1xf32>) -> tensor<2x16x16x16xf32>
    %24 = "tosa.clamp"(%23) <{max_val = 0x7F800000 : f32, min_val = 0.000000e+00 : f32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x16x16x16xf32>) -> tensor<2x16x16x16xf32>
    %25 = "tosa.transpose"(%24) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x16x16x16xf32>) -> tensor<2x16x16x16xf32>
    %26 = "tosa.max_pool2d"(%25) <{kernel = array<i64: 3, 3>, nan_mode = #tosa.nan_mode<PROPAGATE>, pad = array<i64: 1, 0, 1, 0>, stride = array<i64: 2, 2>}> : (tensor<2x16x16x16xf32>) -> tensor<2x8x8x16xf32>
    %27 = "tosa.transpose"(%26) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x16xf32>) -> tensor<2x16x8x8xf32>
    %28 = "tensor.cast"(%27) : (tensor<2x16x8x8xf32>) -> tensor<2x16x8x8xf32>
    %29 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.0.convolution.weight> : tensor<8x16x1x1xf32>}> : () -> tensor<8x16x1x1xf32>
    %30 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<8xf32>}> : () -> tensor<8xf32>
    %31 = "tosa.transpose"(%28) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x16x8x8xf32>) -> tensor<2x8x8x16xf32>
    %32 = "tosa.transpose"(%29) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<8x16x1x1xf32>) -> tensor<8x1x1x16xf32>
    %33 = "tosa.conv2d"(%31, %32, %30, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x16xf32>, tensor<8x1x1x16xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x8x8x8xf32>
    %34 = "tosa.transpose"(%33) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf32>
    %35 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.0.normalization.running_mean> : tensor<8xf32>}> : () -> tensor<8xf32>
    %36 = "tosa.const_shape"() <{values = dense<[1, 8, 1, 1]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %37 = "tosa.reshape"(%35, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %38 = "tosa.sub"(%34, %37) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %39 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.0.normalization.running_var> : tensor<8xf32>}> : () -> tensor<8xf32>
    %40 = "tosa.reshape"(%39, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %41 = "tosa.add"(%40, %13) : (tensor<1x8x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x8x1x1xf32>
    %42 = "tosa.rsqrt"(%41) : (tensor<1x8x1x1xf32>) -> tensor<1x8x1x1xf32>
    %43 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.0.normalization.weight> : tensor<8xf32>}> : () -> tensor<8xf32>
    %44 = "tosa.reshape"(%43, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %45 = "tosa.mul"(%42, %44, %18) : (tensor<1x8x1x1xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<1x8x1x1xf32>
    %46 = "tosa.mul"(%38, %45, %18) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<2x8x8x8xf32>
    %47 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.0.normalization.bias> : tensor<8xf32>}> : () -> tensor<8xf32>
    %48 = "tosa.reshape"(%47, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %49 = "tosa.add"(%46, %48) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %50 = "tosa.clamp"(%49) <{max_val = 0x7F800000 : f32, min_val = 0.000000e+00 : f32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf32>
    %51 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.1.convolution.weight> : tensor<8x8x3x3xf32>}> : () -> tensor<8x8x3x3xf32>
    %52 = "tosa.transpose"(%50) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf32>
    %53 = "tosa.transpose"(%51) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<8x8x3x3xf32>) -> tensor<8x3x3x8xf32>
    %54 = "tosa.conv2d"(%52, %53, %30, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x8xf32>, tensor<8x3x3x8xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x8x8x8xf32>
    %55 = "tosa.transpose"(%54) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf32>
    %56 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.1.normalization.running_mean> : tensor<8xf32>}> : () -> tensor<8xf32>
    %57 = "tosa.reshape"(%56, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %58 = "tosa.sub"(%55, %57) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %59 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.1.normalization.running_var> : tensor<8xf32>}> : () -> tensor<8xf32>
    %60 = "tosa.reshape"(%59, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %61 = "tosa.add"(%60, %13) : (tensor<1x8x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x8x1x1xf32>
    %62 = "tosa.rsqrt"(%61) : (tensor<1x8x1x1xf32>) -> tensor<1x8x1x1xf32>
    %63 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.1.normalization.weight> : tensor<8xf32>}> : () -> tensor<8xf32>
    %64 = "tosa.reshape"(%63, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %65 = "tosa.mul"(%62, %64, %18) : (tensor<1x8x1x1xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<1x8x1x1xf32>
    %66 = "tosa.mul"(%58, %65, %18) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<2x8x8x8xf32>
    %67 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.1.normalization.bias> : tensor<8xf32>}> : () -> tensor<8xf32>
    %68 = "tosa.reshape"(%67, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %69 = "tosa.add"(%66, %68) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %70 = "tosa.clamp"(%69) <{max_val = 0x7F800000 : f32, min_val = 0.000000e+00 : f32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf32>
    %71 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.2.convolution.weight> : tensor<32x8x1x1xf32>}> : () -> tensor<32x8x1x1xf32>
    %72 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<32xf32>}> : () -> tensor<32xf32>
    %73 = "tosa.transpose"(%70) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf32>
    %74 = "tosa.transpose"(%71) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<32x8x1x1xf32>) -> tensor<32x1x1x8xf32>
    %75 = "tosa.conv2d"(%73, %74, %72, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x8xf32>, tensor<32x1x1x8xf32>, tensor<32xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x8x8x32xf32>
    %76 = "tosa.transpose"(%75) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x32xf32>) -> tensor<2x32x8x8xf32>
    %77 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.2.normalization.running_mean> : tensor<32xf32>}> : () -> tensor<32xf32>
    %78 = "tosa.const_shape"() <{values = dense<[1, 32, 1, 1]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %79 = "tosa.reshape"(%77, %78) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %80 = "tosa.sub"(%76, %79) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>) -> tensor<2x32x8x8xf32>
    %81 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.2.normalization.running_var> : tensor<32xf32>}> : () -> tensor<32xf32>
    %82 = "tosa.reshape"(%81, %78) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %83 = "tosa.add"(%82, %13) : (tensor<1x32x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x32x1x1xf32>
    %84 = "tosa.rsqrt"(%83) : (tensor<1x32x1x1xf32>) -> tensor<1x32x1x1xf32>
    %85 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.2.normalization.weight> : tensor<32xf32>}> : () -> tensor<32xf32>
    %86 = "tosa.reshape"(%85, %78) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %87 = "tosa.mul"(%84, %86, %18) : (tensor<1x32x1x1xf32>, tensor<1x32x1x1xf32>, tensor<1xi8>) -> tensor<1x32x1x1xf32>
    %88 = "tosa.mul"(%80, %87, %18) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>, tensor<1xi8>) -> tensor<2x32x8x8xf32>
    %89 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.layer.2.normalization.bias> : tensor<32xf32>}> : () -> tensor<32xf32>
    %90 = "tosa.reshape"(%89, %78) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %91 = "tosa.add"(%88, %90) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>) -> tensor<2x32x8x8xf32>
    %92 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.shortcut.convolution.weight> : tensor<32x16x1x1xf32>}> : () -> tensor<32x16x1x1xf32>
    %93 = "tosa.transpose"(%92) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<32x16x1x1xf32>) -> tensor<32x1x1x16xf32>
    %94 = "tosa.conv2d"(%31, %93, %72, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x16xf32>, tensor<32x1x1x16xf32>, tensor<32xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x8x8x32xf32>
    %95 = "tosa.transpose"(%94) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x32xf32>) -> tensor<2x32x8x8xf32>
    %96 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.shortcut.normalization.running_mean> : tensor<32xf32>}> : () -> tensor<32xf32>
    %97 = "tosa.reshape"(%96, %78) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %98 = "tosa.sub"(%95, %97) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>) -> tensor<2x32x8x8xf32>
    %99 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.shortcut.normalization.running_var> : tensor<32xf32>}> : () -> tensor<32xf32>
    %100 = "tosa.reshape"(%99, %78) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %101 = "tosa.add"(%100, %13) : (tensor<1x32x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x32x1x1xf32>
    %102 = "tosa.rsqrt"(%101) : (tensor<1x32x1x1xf32>) -> tensor<1x32x1x1xf32>
    %103 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.shortcut.normalization.weight> : tensor<32xf32>}> : () -> tensor<32xf32>
    %104 = "tosa.reshape"(%103, %78) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %105 = "tosa.mul"(%102, %104, %18) : (tensor<1x32x1x1xf32>, tensor<1x32x1x1xf32>, tensor<1xi8>) -> tensor<1x32x1x1xf32>
    %106 = "tosa.mul"(%98, %105, %18) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>, tensor<1xi8>) -> tensor<2x32x8x8xf32>
    %107 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.0.shortcut.normalization.bias> : tensor<32xf32>}> : () -> tensor<32xf32>
    %108 = "tosa.reshape"(%107, %78) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %109 = "tosa.add"(%106, %108) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>) -> tensor<2x32x8x8xf32>
    %110 = "tosa.add"(%91, %109) : (tensor<2x32x8x8xf32>, tensor<2x32x8x8xf32>) -> tensor<2x32x8x8xf32>
    %111 = "tosa.clamp"(%110) <{max_val = 0x7F800000 : f32, min_val = 0.000000e+00 : f32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x32x8x8xf32>) -> tensor<2x32x8x8xf32>
    %112 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.0.convolution.weight> : tensor<8x32x1x1xf32>}> : () -> tensor<8x32x1x1xf32>
    %113 = "tosa.transpose"(%111) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x32x8x8xf32>) -> tensor<2x8x8x32xf32>
    %114 = "tosa.transpose"(%112) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<8x32x1x1xf32>) -> tensor<8x1x1x32xf32>
    %115 = "tosa.conv2d"(%113, %114, %30, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x32xf32>, tensor<8x1x1x32xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x8x8x8xf32>
    %116 = "tosa.transpose"(%115) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf32>
    %117 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.0.normalization.running_mean> : tensor<8xf32>}> : () -> tensor<8xf32>
    %118 = "tosa.reshape"(%117, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %119 = "tosa.sub"(%116, %118) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %120 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.0.normalization.running_var> : tensor<8xf32>}> : () -> tensor<8xf32>
    %121 = "tosa.reshape"(%120, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %122 = "tosa.add"(%121, %13) : (tensor<1x8x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x8x1x1xf32>
    %123 = "tosa.rsqrt"(%122) : (tensor<1x8x1x1xf32>) -> tensor<1x8x1x1xf32>
    %124 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.0.normalization.weight> : tensor<8xf32>}> : () -> tensor<8xf32>
    %125 = "tosa.reshape"(%124, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %126 = "tosa.mul"(%123, %125, %18) : (tensor<1x8x1x1xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<1x8x1x1xf32>
    %127 = "tosa.mul"(%119, %126, %18) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<2x8x8x8xf32>
    %128 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.0.normalization.bias> : tensor<8xf32>}> : () -> tensor<8xf32>
    %129 = "tosa.reshape"(%128, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %130 = "tosa.add"(%127, %129) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %131 = "tosa.clamp"(%130) <{max_val = 0x7F800000 : f32, min_val = 0.000000e+00 : f32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf32>
    %132 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.1.convolution.weight> : tensor<8x8x3x3xf32>}> : () -> tensor<8x8x3x3xf32>
    %133 = "tosa.transpose"(%131) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf32>
    %134 = "tosa.transpose"(%132) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<8x8x3x3xf32>) -> tensor<8x3x3x8xf32>
    %135 = "tosa.conv2d"(%133, %134, %30, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x8xf32>, tensor<8x3x3x8xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x8x8x8xf32>
    %136 = "tosa.transpose"(%135) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf32>
    %137 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.1.normalization.running_mean> : tensor<8xf32>}> : () -> tensor<8xf32>
    %138 = "tosa.reshape"(%137, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %139 = "tosa.sub"(%136, %138) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %140 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.1.normalization.running_var> : tensor<8xf32>}> : () -> tensor<8xf32>
    %141 = "tosa.reshape"(%140, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %142 = "tosa.add"(%141, %13) : (tensor<1x8x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x8x1x1xf32>
    %143 = "tosa.rsqrt"(%142) : (tensor<1x8x1x1xf32>) -> tensor<1x8x1x1xf32>
    %144 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.1.normalization.weight> : tensor<8xf32>}> : () -> tensor<8xf32>
    %145 = "tosa.reshape"(%144, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %146 = "tosa.mul"(%143, %145, %18) : (tensor<1x8x1x1xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<1x8x1x1xf32>
    %147 = "tosa.mul"(%139, %146, %18) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<2x8x8x8xf32>
    %148 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.1.normalization.bias> : tensor<8xf32>}> : () -> tensor<8xf32>
    %149 = "tosa.reshape"(%148, %36) : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %150 = "tosa.add"(%147, %149) : (tensor<2x8x8x8xf32>, tensor<1x8x1x1xf32>) -> tensor<2x8x8x8xf32>
    %151 = "tosa.clamp"(%150) <{max_val = 0x7F800000 : f32, min_val = 0.000000e+00 : f32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf32>
    %152 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.2.convolution.weight> : tensor<32x8x1x1xf32>}> : () -> tensor<32x8x1x1xf32>
    %153 = "tosa.transpose"(%151) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x8x8x8xf32>) -> tensor<2x8x8x8xf32>
    %154 = "tosa.transpose"(%152) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<32x8x1x1xf32>) -> tensor<32x1x1x8xf32>
    %155 = "tosa.conv2d"(%153, %154, %72, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x8xf32>, tensor<32x1x1x8xf32>, tensor<32xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x8x8x32xf32>
    %156 = "tosa.transpose"(%155) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x32xf32>) -> tensor<2x32x8x8xf32>
    %157 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.2.normalization.running_mean> : tensor<32xf32>}> : () -> tensor<32xf32>
    %158 = "tosa.reshape"(%157, %78) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %159 = "tosa.sub"(%156, %158) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>) -> tensor<2x32x8x8xf32>
    %160 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.2.normalization.running_var> : tensor<32xf32>}> : () -> tensor<32xf32>
    %161 = "tosa.reshape"(%160, %78) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %162 = "tosa.add"(%161, %13) : (tensor<1x32x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x32x1x1xf32>
    %163 = "tosa.rsqrt"(%162) : (tensor<1x32x1x1xf32>) -> tensor<1x32x1x1xf32>
    %164 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.2.normalization.weight> : tensor<32xf32>}> : () -> tensor<32xf32>
    %165 = "tosa.reshape"(%164, %78) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %166 = "tosa.mul"(%163, %165, %18) : (tensor<1x32x1x1xf32>, tensor<1x32x1x1xf32>, tensor<1xi8>) -> tensor<1x32x1x1xf32>
    %167 = "tosa.mul"(%159, %166, %18) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>, tensor<1xi8>) -> tensor<2x32x8x8xf32>
    %168 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.0.layers.1.layer.2.normalization.bias> : tensor<32xf32>}> : () -> tensor<32xf32>
    %169 = "tosa.reshape"(%168, %78) : (tensor<32xf32>, !tosa.shape<4>) -> tensor<1x32x1x1xf32>
    %170 = "tosa.add"(%167, %169) : (tensor<2x32x8x8xf32>, tensor<1x32x1x1xf32>) -> tensor<2x32x8x8xf32>
    %171 = "tosa.add"(%170, %111) : (tensor<2x32x8x8xf32>, tensor<2x32x8x8xf32>) -> tensor<2x32x8x8xf32>
    %172 = "tosa.clamp"(%171) <{max_val = 0x7F800000 : f32, min_val = 0.000000e+00 : f32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x32x8x8xf32>) -> tensor<2x32x8x8xf32>
    %173 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.0.convolution.weight> : tensor<16x32x1x1xf32>}> : () -> tensor<16x32x1x1xf32>
    %174 = "tosa.transpose"(%172) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x32x8x8xf32>) -> tensor<2x8x8x32xf32>
    %175 = "tosa.transpose"(%173) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<16x32x1x1xf32>) -> tensor<16x1x1x32xf32>
    %176 = "tosa.conv2d"(%174, %175, %1, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<2x8x8x32xf32>, tensor<16x1x1x32xf32>, tensor<16xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x8x8x16xf32>
    %177 = "tosa.transpose"(%176) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x8x8x16xf32>) -> tensor<2x16x8x8xf32>
    %178 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.0.normalization.running_mean> : tensor<16xf32>}> : () -> tensor<16xf32>
    %179 = "tosa.reshape"(%178, %8) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %180 = "tosa.sub"(%177, %179) : (tensor<2x16x8x8xf32>, tensor<1x16x1x1xf32>) -> tensor<2x16x8x8xf32>
    %181 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.0.normalization.running_var> : tensor<16xf32>}> : () -> tensor<16xf32>
    %182 = "tosa.reshape"(%181, %8) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %183 = "tosa.add"(%182, %13) : (tensor<1x16x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x16x1x1xf32>
    %184 = "tosa.rsqrt"(%183) : (tensor<1x16x1x1xf32>) -> tensor<1x16x1x1xf32>
    %185 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.0.normalization.weight> : tensor<16xf32>}> : () -> tensor<16xf32>
    %186 = "tosa.reshape"(%185, %8) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %187 = "tosa.mul"(%184, %186, %18) : (tensor<1x16x1x1xf32>, tensor<1x16x1x1xf32>, tensor<1xi8>) -> tensor<1x16x1x1xf32>
    %188 = "tosa.mul"(%180, %187, %18) : (tensor<2x16x8x8xf32>, tensor<1x16x1x1xf32>, tensor<1xi8>) -> tensor<2x16x8x8xf32>
    %189 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.0.normalization.bias> : tensor<16xf32>}> : () -> tensor<16xf32>
    %190 = "tosa.reshape"(%189, %8) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %191 = "tosa.add"(%188, %190) : (tensor<2x16x8x8xf32>, tensor<1x16x1x1xf32>) -> tensor<2x16x8x8xf32>
    %192 = "tosa.clamp"(%191) <{max_val = 0x7F800000 : f32, min_val = 0.000000e+00 : f32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x16x8x8xf32>) -> tensor<2x16x8x8xf32>
    %193 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.1.convolution.weight> : tensor<16x16x3x3xf32>}> : () -> tensor<16x16x3x3xf32>
    %194 = "tosa.transpose"(%192) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x16x8x8xf32>) -> tensor<2x8x8x16xf32>
    %195 = "tosa.transpose"(%193) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<16x16x3x3xf32>) -> tensor<16x3x3x16xf32>
    %196 = "tosa.conv2d"(%194, %195, %1, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 0, 1, 0>, stride = array<i64: 2, 2>}> : (tensor<2x8x8x16xf32>, tensor<16x3x3x16xf32>, tensor<16xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x4x4x16xf32>
    %197 = "tosa.transpose"(%196) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x4x4x16xf32>) -> tensor<2x16x4x4xf32>
    %198 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.1.normalization.running_mean> : tensor<16xf32>}> : () -> tensor<16xf32>
    %199 = "tosa.reshape"(%198, %8) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %200 = "tosa.sub"(%197, %199) : (tensor<2x16x4x4xf32>, tensor<1x16x1x1xf32>) -> tensor<2x16x4x4xf32>
    %201 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.1.normalization.running_var> : tensor<16xf32>}> : () -> tensor<16xf32>
    %202 = "tosa.reshape"(%201, %8) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %203 = "tosa.add"(%202, %13) : (tensor<1x16x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x16x1x1xf32>
    %204 = "tosa.rsqrt"(%203) : (tensor<1x16x1x1xf32>) -> tensor<1x16x1x1xf32>
    %205 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.1.normalization.weight> : tensor<16xf32>}> : () -> tensor<16xf32>
    %206 = "tosa.reshape"(%205, %8) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %207 = "tosa.mul"(%204, %206, %18) : (tensor<1x16x1x1xf32>, tensor<1x16x1x1xf32>, tensor<1xi8>) -> tensor<1x16x1x1xf32>
    %208 = "tosa.mul"(%200, %207, %18) : (tensor<2x16x4x4xf32>, tensor<1x16x1x1xf32>, tensor<1xi8>) -> tensor<2x16x4x4xf32>
    %209 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.1.normalization.bias> : tensor<16xf32>}> : () -> tensor<16xf32>
    %210 = "tosa.reshape"(%209, %8) : (tensor<16xf32>, !tosa.shape<4>) -> tensor<1x16x1x1xf32>
    %211 = "tosa.add"(%208, %210) : (tensor<2x16x4x4xf32>, tensor<1x16x1x1xf32>) -> tensor<2x16x4x4xf32>
    %212 = "tosa.clamp"(%211) <{max_val = 0x7F800000 : f32, min_val = 0.000000e+00 : f32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x16x4x4xf32>) -> tensor<2x16x4x4xf32>
    %213 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.2.convolution.weight> : tensor<64x16x1x1xf32>}> : () -> tensor<64x16x1x1xf32>
    %214 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<64xf32>}> : () -> tensor<64xf32>
    %215 = "tosa.transpose"(%212) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<2x16x4x4xf32>) -> tensor<2x4x4x16xf32>
    %216 = "tosa.transpose"(%213) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<64x16x1x1xf32>) -> tensor<64x1x1x16xf32>
    %217 = "tosa.conv2d"(%215, %216, %214, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}> : (tensor<2x4x4x16xf32>, tensor<64x1x1x16xf32>, tensor<64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x4x4x64xf32>
    %218 = "tosa.transpose"(%217) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x4x4x64xf32>) -> tensor<2x64x4x4xf32>
    %219 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.2.normalization.running_mean> : tensor<64xf32>}> : () -> tensor<64xf32>
    %220 = "tosa.const_shape"() <{values = dense<[1, 64, 1, 1]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %221 = "tosa.reshape"(%219, %220) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %222 = "tosa.sub"(%218, %221) : (tensor<2x64x4x4xf32>, tensor<1x64x1x1xf32>) -> tensor<2x64x4x4xf32>
    %223 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.2.normalization.running_var> : tensor<64xf32>}> : () -> tensor<64xf32>
    %224 = "tosa.reshape"(%223, %220) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %225 = "tosa.add"(%224, %13) : (tensor<1x64x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x64x1x1xf32>
    %226 = "tosa.rsqrt"(%225) : (tensor<1x64x1x1xf32>) -> tensor<1x64x1x1xf32>
    %227 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.2.normalization.weight> : tensor<64xf32>}> : () -> tensor<64xf32>
    %228 = "tosa.reshape"(%227, %220) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %229 = "tosa.mul"(%226, %228, %18) : (tensor<1x64x1x1xf32>, tensor<1x64x1x1xf32>, tensor<1xi8>) -> tensor<1x64x1x1xf32>
    %230 = "tosa.mul"(%222, %229, %18) : (tensor<2x64x4x4xf32>, tensor<1x64x1x1xf32>, tensor<1xi8>) -> tensor<2x64x4x4xf32>
    %231 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.layer.2.normalization.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %232 = "tosa.reshape"(%231, %220) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %233 = "tosa.add"(%230, %232) : (tensor<2x64x4x4xf32>, tensor<1x64x1x1xf32>) -> tensor<2x64x4x4xf32>
    %234 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.shortcut.convolution.weight> : tensor<64x32x1x1xf32>}> : () -> tensor<64x32x1x1xf32>
    %235 = "tosa.transpose"(%234) <{perms = array<i32: 0, 2, 3, 1>}> : (tensor<64x32x1x1xf32>) -> tensor<64x1x1x32xf32>
    %236 = "tosa.const_shape"() <{values = dense<[2, 7, 8, 32]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %237 = "tosa.const_shape"() <{values = dense<0> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %238 = "tosa.slice"(%174, %237, %236) : (tensor<2x8x8x32xf32>, !tosa.shape<4>, !tosa.shape<4>) -> tensor<2x7x8x32xf32>
    %239 = "tosa.const_shape"() <{values = dense<[2, 7, 7, 32]> : tensor<4xindex>}> : () -> !tosa.shape<4>
    %240 = "tosa.slice"(%238, %237, %239) : (tensor<2x7x8x32xf32>, !tosa.shape<4>, !tosa.shape<4>) -> tensor<2x7x7x32xf32>
    %241 = "tosa.conv2d"(%240, %235, %214, %2, %2) <{acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}> : (tensor<2x7x7x32xf32>, tensor<64x1x1x32xf32>, tensor<64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x4x4x64xf32>
    %242 = "tosa.transpose"(%241) <{perms = array<i32: 0, 3, 1, 2>}> : (tensor<2x4x4x64xf32>) -> tensor<2x64x4x4xf32>
    %243 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.shortcut.normalization.running_mean> : tensor<64xf32>}> : () -> tensor<64xf32>
    %244 = "tosa.reshape"(%243, %220) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %245 = "tosa.sub"(%242, %244) : (tensor<2x64x4x4xf32>, tensor<1x64x1x1xf32>) -> tensor<2x64x4x4xf32>
    %246 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.shortcut.normalization.running_var> : tensor<64xf32>}> : () -> tensor<64xf32>
    %247 = "tosa.reshape"(%246, %220) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %248 = "tosa.add"(%247, %13) : (tensor<1x64x1x1xf32>, tensor<1x1x1x1xf32>) -> tensor<1x64x1x1xf32>
    %249 = "tosa.rsqrt"(%248) : (tensor<1x64x1x1xf32>) -> tensor<1x64x1x1xf32>
    %250 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.shortcut.normalization.weight> : tensor<64xf32>}> : () -> tensor<64xf32>
    %251 = "tosa.reshape"(%250, %220) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %252 = "tosa.mul"(%249, %251, %18) : (tensor<1x64x1x1xf32>, tensor<1x64x1x1xf32>, tensor<1xi8>) -> tensor<1x64x1x1xf32>
    %253 = "tosa.mul"(%245, %252, %18) : (tensor<2x64x4x4xf32>, tensor<1x64x1x1xf32>, tensor<1xi8>) -> tensor<2x64x4x4xf32>
    %254 = "tosa.const"() <{values = dense_resource<resnet.encoder.stages.1.layers.0.shortcut.normalization.bias> : tensor<64xf32>}> : () -> tensor<64xf32>
    %255 = "tosa.reshape"(%254, %220) : (tensor<64xf32>, !tosa.shape<4>) -> tensor<1x64x1x1xf32>
    %256 = "tosa.add"(%253, %255) : (tensor<2x64x4x4xf32>, tensor<1x64x1x1xf32>) -> tensor<2x64x4x4xf32>
    %257 = "tosa.add"(%233, %256) : (tensor<2x64x4x4xf32>, tensor<2x64x4x4xf32>) -> tensor<2x64x4x4xf32>
    %258 = "tosa.clamp"(%257) <{max_val = 0x7F800000 : f32, min_val = 0.000000e+00 : f32, nan_mode = #tosa.nan_mode<PROPAGATE>}> : (tensor<2x64x4x4xf32>) -> tensor<2x64x4x4xf32>
    %259 = "tosa.reduce_sum"(%258) <{axis = 3 : i32}> : (tensor<2x64x4x4xf32>) -> tensor<2x64x4x1xf32>
    %260 = "tosa.reduce_sum"(%259) <{axis = 2 : i32}> : (tensor<2x64x4x1xf32>) -> tensor<2x64x1x1xf32>
    %261 = "tosa.const"() <{values = dense<6.250000e-02> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %262 = "tosa.mul"(%260, %261, %18) : (tensor<2x64x1x1xf32>, tensor<1x1x1x1xf32>, tensor<1xi8>) -> tensor<2x64x1x1xf32>
    %263 = "tosa.const_shape"() <{values = dense<[1, 2, 64]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %264 = "tosa.reshape"(%262, %263) : (tensor<2x64x1x1xf32>, !tosa.shape<3>) -> tensor<1x2x64xf32>
    %265 = "tosa.const"() <{values = dense_resource<classifier.1.weight> : tensor<40x64xf32>}> : () -> tensor<40x64xf32>
    %266 = "tosa.transpose"(%265) <{perms = array<i32: 1, 0>}> : (tensor<40x64xf32>) -> tensor<64x40xf32>
    %267 = "tosa.const_shape"() <{values = dense<[1, 64, 40]> : tensor<3xindex>}> : () -> !tosa.shape<3>
    %268 = "tosa.reshape"(%266, %267) : (tensor<64x40xf32>, !tosa.shape<3>) -> tensor<1x64x40xf32>
    %269 = "tosa.matmul"(%264, %268, %2, %2) : (tensor<1x2x64xf32>, tensor<1x64x40xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x40xf32>
    %270 = "tosa.const_shape"() <{values = dense<[2, 40]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %271 = "tosa.reshape"(%269, %270) : (tensor<1x2x40xf32>, !tosa.shape<2>) -> tensor<2x40xf32>
    %272 = "tosa.const"() <{values = dense_resource<classifier.1.bias> : tensor<40xf32>}> : () -> tensor<40xf32>
    %273 = "tosa.const_shape"() <{values = dense<[1, 40]> : tensor<2xindex>}> : () -> !tosa.shape<2>
    %274 = "tosa.reshape"(%272, %273) : (tensor<40xf32>, !tosa.shape<2>) -> tensor<1x40xf32>
    %275 = "tosa.add"(%271, %274) : (tensor<2x40xf32>, tensor<1x40xf32>) -> tensor<2x40xf32>
    "func.return"(%275) : (tensor<2x40xf32>) -> ()
  }) : () -> ()
}) : () -> ()
