"""Graphs of any size, each of which strains another part of the compiler."""

from collections.abc import Callable, Iterable

HEAD = """!m = tensor<1x16x16xf32>
!r = tensor<1x16x1xf32>
!c = tensor<1x1x16xf32>
!h = tensor<1x16x16xf16>
!z = tensor<1xf32>
!s = !tosa.shape<3>
"""
CONSTANTS = """
%zero = "tosa.const"() {values = dense<0.0> : !z} : () -> !z
%shift = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>"""


def function(
    body: Iterable[str], results: dict[str, str], arguments: Iterable[str] = ()
) -> str:
    """A module whose function takes %y0 and %w, and then `arguments`."""
    taken = ", ".join(["%y0: !m", "%w: !m", *arguments])
    types = ", ".join(results.values())
    lines = "\n".join(body)
    return (
        f"{HEAD}func.func @main({taken}) -> ({types}) {{{CONSTANTS}\n{lines}\n"
        f"return {', '.join(results)} : {types}\n}}\n"
    )


def matmul(
    name: str, lhs: str, rhs: str = "%w", types: tuple[str, str, str] = ("!m",) * 3
) -> str:
    signature = "({}, {}, !z, !z) -> {}".format(*types)
    return f"{name} = tosa.matmul {lhs}, {rhs}, %zero, %zero : {signature}"


def transpose(name: str, x: str, given: str = "!m", result: str = "!m") -> str:
    perms = "{perms = array<i32: 0, 2, 1>}"
    return f"{name} = tosa.transpose {x} {perms} : ({given}) -> {result}"


def add(name: str, lhs: str, rhs: str) -> str:
    return f"{name} = tosa.add {lhs}, {rhs} : (!m, !m) -> !m"


def shape(name: str, *extents: int) -> str:
    values = f"dense<{list(extents)}> : tensor<3xindex>"
    return f"{name} = tosa.const_shape {{values = {values}}} : () -> !s"


def rows(count: int) -> str:
    return f"tensor<1x{count}x16xf32>"


def concat(name: str, parts: list[str]) -> str:
    types = ", ".join(["!m"] * len(parts))
    return (
        f"{name} = tosa.concat {', '.join(parts)} {{axis = 1 : i32}}"
        f" : ({types}) -> {rows(16 * len(parts))}"
    )


def chain(count: int) -> list[str]:
    return [matmul(f"%y{i + 1}", f"%y{i}") for i in range(count)]


def layers(operators: int) -> str:
    count = operators // 10
    body = (
        f"""{matmul(f"%p{i}", f"%y{i}")}
{add(f"%b{i}", f"%p{i}", f"%y{i}")}
%m{i} = tosa.reduce_max %b{i} {{axis = 2 : i32}} : (!m) -> !r
%d{i} = tosa.sub %b{i}, %m{i} : (!m, !r) -> !m
%e{i} = tosa.exp %d{i} : (!m) -> !m
%s{i} = tosa.reduce_sum %e{i} {{axis = 2 : i32}} : (!m) -> !r
%r{i} = tosa.reciprocal %s{i} : (!r) -> !r
%n{i} = tosa.mul %e{i}, %r{i}, %shift : (!m, !r, tensor<1xi8>) -> !m
{transpose(f"%t{i}", f"%n{i}")}
%y{i + 1} = tosa.tanh %t{i} : (!m) -> !m"""
        for i in range(count)
    )
    return function(body, {f"%y{count}": "!m"})


def skips(operators: int) -> str:
    """As in a U-Net, the second half reads the results of the first in reverse."""
    half = operators // 2
    back = (
        matmul(f"%y{half + i + 1}", f"%y{half + i}", f"%y{half - i}")
        for i in range(half)
    )
    return function([*chain(half), *back], {f"%y{2 * half}": "!m"})


def uneven_skips(operators: int) -> str:
    """Results of seven sizes, which are read long after and in a scattered order."""
    count, sizes = operators // 4, [16 + 8 * i for i in range(7)]
    body = []
    for i in range(count):
        j = i - 7919 * i % (i + 1) if i % 3 else i // 2
        new, old = rows(sizes[i % 7]), rows(sizes[j % 7])
        turned = f"tensor<1x16x{sizes[j % 7]}xf32>"
        body += [
            matmul(f"%k{i}", f"%a{i % 7}", f"%y{i}", (new, "!m", new)),
            transpose(f"%t{i}", f"%k{j}", old, turned),
            matmul(f"%g{i}", f"%t{i}", f"%k{j}", (turned, old, "!m")),
            matmul(f"%y{i + 1}", f"%y{i}", f"%g{i}"),
        ]
    taken = (f"%a{i}: {rows(size)}" for i, size in enumerate(sizes))
    return function(body, {f"%y{count}": "!m"}, taken)


def results(operators: int) -> str:
    return function(chain(operators), {f"%y{i + 1}": "!m" for i in range(operators)})


def arguments(operators: int) -> str:
    body = (matmul(f"%y{i + 1}", f"%y{i}", f"%a{i}") for i in range(operators))
    taken = (f"%a{i}: !m" for i in range(operators))
    return function(body, {f"%y{operators}": "!m"}, taken)


def recurrence(operators: int) -> str:
    """An unrolled loop, which reads a slice a step and concatenates its states."""
    steps = operators // 5
    whole = rows(16 * steps)
    body = [shape("%size", 1, 16, 16)]
    for i in range(steps):
        body += [
            shape(f"%at{i}", 0, 16 * i, 0),
            f"%x{i} = tosa.slice %x, %at{i}, %size : ({whole}, !s, !s) -> !m",
            matmul(f"%p{i}", f"%y{i}"),
            add(f"%s{i}", f"%p{i}", f"%x{i}"),
            f"%y{i + 1} = tosa.tanh %s{i} : (!m) -> !m",
        ]
    body.append(concat("%all", [f"%y{i + 1}" for i in range(steps)]))
    return function(body, {"%all": whole}, [f"%x: {whole}"])


def wide_concat(operators: int) -> str:
    """Half of the parts are stored in place by their producers, and half are copied."""
    body = [matmul(f"%p{i}", "%y0") for i in range(operators)]
    parts = [name for i in range(operators) for name in (f"%p{i}", "%w")]
    return function([*body, concat("%all", parts)], {"%all": rows(32 * operators)})


def users(operators: int) -> str:
    """All operators read one intermediate result, or a transpose of it."""
    count = operators // 3
    body = [matmul("%v", "%w"), transpose("%t", "%v")]
    for i in range(count):
        body += [
            f"%m{i} = tosa.reduce_max %t {{axis = 2 : i32}} : (!m) -> !r",
            f"%d{i} = tosa.sub %y{i}, %m{i} : (!m, !r) -> !m",
            add(f"%y{i + 1}", f"%d{i}", "%v"),
        ]
    return function(body, {f"%y{count}": "!m"})


def constants(operators: int) -> str:
    def ramp(start: int) -> list[float]:
        return [float(start + i) for i in range(16)]

    count = operators // 3
    body = (
        f"""%c{i} = "tosa.const"() {{values = dense<[[{ramp(i)}]]> : !c}} : () -> !c
%e{i} = tosa.rsqrt %c{i} : (!c) -> !c
%y{i + 1} = tosa.add %y{i}, %e{i} : (!m, !c) -> !m"""
        for i in range(count)
    )
    return function(body, {f"%y{count}": "!m"})


def views(operators: int) -> str:
    """One chain of reshapes, with a reader after each."""
    count = operators // 2
    body = [shape("%size", 1, 16, 16), "%v0 = tosa.cast %h : (!h) -> !m"]
    for i in range(count):
        body += [
            f"%v{i + 1} = tosa.reshape %v{i}, %size : (!m, !s) -> !m",
            matmul(f"%y{i + 1}", f"%y{i}", f"%v{i + 1}"),
        ]
    return function(body, {f"%y{count}": "!m"}, ["%h: !h"])


def updates(count: int, variables: int) -> str:
    declared = (f"tosa.variable @v{i} = dense<0.0> : !m\n" for i in range(variables))
    body = (
        f"""%v{i} = tosa.variable_read @v{i % variables} : !m
{matmul(f"%y{i + 1}", f"%y{i}", f"%v{i}")}
tosa.variable_write @v{i % variables}, %y{i + 1} : !m"""
        for i in range(count)
    )
    return function(body, {f"%y{count}": "!m"}).replace(HEAD, HEAD + "".join(declared))


def many_variables(operators: int) -> str:
    return updates(operators // 4, variables=operators // 4)


def one_variable(operators: int) -> str:
    return updates(operators // 3, variables=1)


def branches(operators: int) -> str:
    count = operators // 4
    body = (
        f"""%y{i + 1} = tosa.cond_if %yes (%a = %y{i}, %b = %w)
: tensor<i1> (!m, !m) -> !m {{
^bb0(%a: !m, %b: !m):
{add("%c", "%a", "%b")}
tosa.yield %c : !m
}} else {{
^bb0(%a: !m, %b: !m):
tosa.yield %a : !m
}}"""
        for i in range(count)
    )
    return function(body, {f"%y{count}": "!m"}, ["%yes: tensor<i1>"])


def loops(operators: int) -> str:
    """One value passes through a chain of loops, which all update it in place."""
    count = operators // 5
    body = (
        f"""%y{i + 1}, %f{i} = "tosa.while_loop"(%y{i}, %yes) ({{
^bb0(%a: !m, %on: tensor<i1>):
tosa.yield %on : tensor<i1>
}}, {{
^bb0(%a: !m, %on: tensor<i1>):
{add("%n", "%a", "%w")}
%off = tosa.logical_not %on : (tensor<i1>) -> tensor<i1>
tosa.yield %n, %off : !m, tensor<i1>
}}) : (!m, tensor<i1>) -> (!m, tensor<i1>)"""
        for i in range(count)
    )
    return function(body, {f"%y{count}": "!m"}, ["%yes: tensor<i1>"])


def carried(operators: int) -> str:
    """One loop, which updates as many values as it has operators."""
    names = [f"%c{i}" for i in range(operators)]
    types = ", ".join(["!m"] * operators + ["tensor<i1>"])
    block = f"^bb0({', '.join(f'{name}: !m' for name in names)}, %on: tensor<i1>):"
    body = [
        f'%l:{operators + 1} = "tosa.while_loop"({"%y0, " * operators}%yes) ({{',
        block,
        "tosa.yield %on : tensor<i1>\n}, {",
        block,
        *(add(f"%n{i}", name, names[i - 1]) for i, name in enumerate(names)),
        "%off = tosa.logical_not %on : (tensor<i1>) -> tensor<i1>",
        f"tosa.yield {''.join(f'%n{i}, ' for i in range(operators))}%off : {types}",
        f"}}) : ({types}) -> ({types})",
    ]
    return function(body, {"%l#0": "!m"}, ["%yes: tensor<i1>"])


def calls(operators: int) -> str:
    count = operators // 2
    body = (f"%y{i + 1} = call @f{i}(%y{i}) : (!m) -> !m" for i in range(count))
    return function(body, {f"%y{count}": "!m"}) + "".join(
        f"func.func private @f{i}(%x: !m) -> !m {{\n"
        "%y = tosa.tanh %x : (!m) -> !m\nreturn %y : !m\n}\n"
        for i in range(count)
    )


GRAPHS: dict[str, Callable[[int], str]] = {
    graph.__name__: graph
    for graph in (
        layers,
        skips,
        uneven_skips,
        results,
        arguments,
        recurrence,
        wide_concat,
        users,
        constants,
        views,
        many_variables,
        one_variable,
        branches,
        loops,
        carried,
        calls,
    )
}
