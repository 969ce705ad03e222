"""Small graphs, as MLIR text."""


def identity(spec):
    """Returns its argument, so it takes every element type."""
    tensor = f"tensor<{spec}>"
    return f"func.func @main(%x: {tensor}) -> {tensor} {{ return %x : {tensor} }}"


def matmuls(*sizes, element="f32", result=None):
    """One independent MATMUL for each (m, k, n), with arguments for both operands."""
    arguments, results, lines = [], [], []
    zero = f"tensor<1x{element}>"
    for i, (m, k, n) in enumerate(sizes):
        a, b = f"tensor<1x{m}x{k}x{element}>", f"tensor<1x{k}x{n}x{element}>"
        arguments += [f"%a{i}: {a}", f"%b{i}: {b}"]
        results.append(f"tensor<1x{m}x{n}x{result or element}>")
        lines.append(
            f"%y{i} = tosa.matmul %a{i}, %b{i}, %zero, %zero"
            f" : ({a}, {b}, {zero}, {zero}) -> {results[-1]}"
        )
    number = "0" if element.startswith("i") else "0.0"
    return "\n".join(
        [
            f"func.func @main({', '.join(arguments)}) -> ({', '.join(results)}) {{",
            f'%zero = "tosa.const"() {{values = dense<{number}> : {zero}}}',
            f"  : () -> {zero}",
            *lines,
            f"return {', '.join(f'%y{i}' for i in range(len(sizes)))}"
            f" : {', '.join(results)}",
            "}",
        ]
    )


SUM_AND_DIFFERENCE = """\
!t = tensor<2x2xf32>
func.func @main(%a: !t, %b: !t) -> (!t, !t) {
  %sum = tosa.add %a, %b : (!t, !t) -> !t
  %difference = tosa.sub %sum, %b : (!t, !t) -> !t
  return %sum, %difference : !t, !t
}
"""

SQUARES = """\
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %two = "tosa.const"() {values = dense<2.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %y = tosa.pow %x, %two : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
"""

ROW_SUMS = """\
func.func @main(%x: tensor<64x4096xf32>) -> tensor<64x1xf32> {
  %y = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<64x4096xf32>) -> tensor<64x1xf32>
  return %y : tensor<64x1xf32>
}
"""

UNKNOWN_CUSTOM = """\
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %y = tosa.custom %x
      {domain_name = "acme", operator_name = "magic", implementation_attrs = ""}
      : (tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
"""
