func.func @main(%a: tensor<1x1024x512xf16>, %b: tensor<1x512x2048xf16>) -> tensor<1x1024x2048xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf16>}> : () -> tensor<1xf16>
  %c = tosa.matmul %a, %b, %zero, %zero
      : (tensor<1x1024x512xf16>, tensor<1x512x2048xf16>, tensor<1xf16>, tensor<1xf16>)
      -> tensor<1x1024x2048xf32>
  %y = tosa.clamp %c {min_val = 0.0 : f32, max_val = 6.0 : f32}
      : (tensor<1x1024x2048xf32>) -> tensor<1x1024x2048xf32>
  return %y : tensor<1x1024x2048xf32>
}
