"""Random nests of branches, loops and variables, as MLIR and as Python."""

import itertools
import random

import numpy as np

LENGTH = 70
VARIABLES = ("a", "b", "c", "unset")

_TEMPLATE = """\
!t = tensor<70xi32>
!m = tensor<7x10xi32>
!h = tensor<35xi32>
!g = tensor<1x7x10xi32>
!r = tensor<1x1x10xi32>
!d = tensor<10xi32>
!i = tensor<1x1xi32>
!n = tensor<1xi32>
!b = tensor<1xi1>
tosa.variable @a = dense<1> : !t
tosa.variable @b = dense<2> : !t
tosa.variable @c = dense<{ramp}> : !t
tosa.variable @unset : !t
func.func @main(%x: !t, %y: !t) -> ({types}) {{
{constants}
{body}
return {results} : {types}
}}
"""
_NUMBERS = {"mask": 0xFFFF, "zero": 0, "one": 1, "three": 3}
_SHAPES = {"flat": [70], "rows": [7, 10], "at0": [0], "at1": [1], "at35": [35]}
_SHAPES |= {"at10": [10], "single": [1, 1], "table": [1, 7, 10], "row": [1, 1, 10]}


def _types(names, kind="!t"):
    return ", ".join([kind] * len(names))


def _pairs(arguments, inputs):
    return ", ".join(f"{a} = {i}" for a, i in zip(arguments, inputs, strict=True))


class _Block:
    """Each operation adds lines of MLIR, and a step that acts on a dict of values."""

    def __init__(self, rng, names, visible):
        self.rng, self.names, self.visible = rng, names, list(visible)
        self.lines, self.steps = [], []

    def fill(self, count, depth):
        choices = [self.add, self.add, self.flip, self.swap, self.read, self.write]
        choices += [self.scatter, self.append]
        if depth:
            choices += [lambda: self.branch(depth - 1), lambda: self.loop(depth - 1)]
        for _ in range(count):
            self.rng.choice(choices)()
        return self

    def run(self, values):
        for step in self.steps:
            step(values)

    def pick(self, count):
        """Mostly recent values, which builds chains, and at times the same twice."""
        weights = [1 / age for age in range(len(self.visible), 0, -1)]
        return self.rng.choices(self.visible, weights, k=count)

    def fresh(self, count):
        return [next(self.names) for _ in range(count)]

    def emit(self, text):
        name = next(self.names)
        self.lines.append(f"{name} = tosa.{text}")
        return name

    def define(self, text, compute):
        name = self.emit(text)
        self.steps.append(lambda values: values.update({name: compute(values)}))
        self.visible.append(name)

    def add(self):
        a, b = self.pick(2)
        total = self.emit(f"add {a}, {b} : (!t, !t) -> !t")
        text = f"bitwise_and {total}, %mask : (!t, !n) -> !t"
        self.define(text, lambda v: (v[a] + v[b]) & 0xFFFF)

    def flip(self):
        """Its result is a view."""
        (a,) = self.pick(1)
        rows = self.emit(f"reshape {a}, %rows : (!t, !tosa.shape<2>) -> !m")
        rows = self.emit(f"reverse {rows} {{axis = 1 : i32}} : (!m) -> !m")
        text = f"reshape {rows}, %flat : (!m, !tosa.shape<1>) -> !t"
        self.define(text, lambda v: v[a].reshape(7, 10)[:, ::-1].ravel())

    def slice(self, source, start, size, kind):
        operands = "!t, !tosa.shape<1>, !tosa.shape<1>"
        text = f"slice {source}, %at{start}, %at{size} : ({operands}) -> {kind}"
        return self.emit(text)

    def swap(self):
        """Its result is written in parts."""
        a, b = self.pick(2)
        halves = f"{self.slice(a, 35, 35, '!h')}, {self.slice(b, 0, 35, '!h')}"
        text = f"concat {halves} {{axis = 0 : i32}} : (!h, !h) -> !t"
        self.define(text, lambda v: np.concatenate([v[a][35:], v[b][:35]]))

    def read(self):
        variable = self.rng.choice(VARIABLES)
        self.define(f"variable_read @{variable} : !t", lambda v: v[variable])

    def write(self):
        variable, (a,) = self.rng.choice(VARIABLES), self.pick(1)
        self.lines.append(f"tosa.variable_write @{variable}, {a} : !t")
        self.steps.append(lambda v: v.update({variable: v[a]}))

    def scatter(self, table=None):
        """Replaces a row, which the data chooses, by the first row of another."""
        a, b = self.pick(2)
        a = table or a
        index, choose = self.chance()
        index = self.emit(f"reshape {index}, %single : (!n, !tosa.shape<2>) -> !i")
        rows = self.emit(f"reshape {a}, %table : (!t, !tosa.shape<3>) -> !g")
        row = self.slice(b, 0, 10, "!d")
        row = self.emit(f"reshape {row}, %row : (!d, !tosa.shape<3>) -> !r")
        rows = self.emit(f"scatter {rows}, {index}, {row} : (!g, !i, !r) -> !g")

        def compute(values):
            changed = values[a].reshape(7, 10).copy()
            changed[choose(values)] = values[b][:10]
            return changed.ravel()

        self.define(f"reshape {rows}, %flat : (!g, !tosa.shape<1>) -> !t", compute)

    def append(self):
        """Scatters into a variable, with other work before it is written back."""
        variable = self.rng.choice(VARIABLES)
        self.define(f"variable_read @{variable} : !t", lambda v: v[variable])
        # Out of others' sight, the old value does not keep the copy.
        self.scatter(self.visible.pop() if self.rng.random() < 0.7 else None)
        changed = self.visible[-1]
        self.fill(self.rng.randrange(2), depth=0)
        self.lines.append(f"tosa.variable_write @{variable}, {changed} : !t")
        self.steps.append(lambda v: v.update({variable: v[changed]}))

    def chance(self):
        """A number from 0 to 3 that depends on the data."""
        (a,) = self.pick(1)
        first = self.slice(a, 0, 1, "!n")
        name = self.emit(f"bitwise_and {first}, %three : (!n, !n) -> !n")
        return name, lambda v: v[a][0] & 3

    def nested(self, arguments, outputs, depth):
        """A block, what it yields, and a function from its inputs to those."""
        block = _Block(self.rng, self.names, self.visible + arguments)
        yields = block.fill(self.rng.randrange(6), depth).pick(outputs)

        def call(values, inputs):
            values.update(zip(arguments, inputs, strict=True))
            block.run(values)
            return [values[name] for name in yields]

        return block, yields, call

    def branch(self, depth):
        number, evaluate = self.chance()
        condition = self.emit(f"greater {number}, %one : (!n, !n) -> !b")
        inputs, results = self.pick(2), self.fresh(self.rng.randint(1, 3))
        regions, calls = [], []
        for _ in range(2):
            arguments = self.fresh(2)
            block, yields, call = self.nested(arguments, len(results), depth)
            header = f"{{ ^bb0({arguments[0]}: !t, {arguments[1]}: !t):"
            end = f"tosa.yield {', '.join(yields)} : {_types(yields)} }}"
            regions.append("\n".join([header, *block.lines, end]))
            calls.append(call)
        self.lines.append(
            f'{", ".join(results)} = "tosa.cond_if"({condition}, {", ".join(inputs)})'
            f" ({', '.join(regions)}) : (!b, !t, !t) -> ({_types(results)})"
        )

        def step(v):
            call = calls[0] if evaluate(v) > 1 else calls[1]
            v.update(zip(results, call(v, [v[i] for i in inputs]), strict=True))

        self.steps.append(step)
        self.visible += results

    def loop(self, depth):
        count, evaluate = self.chance()
        inputs = self.pick(self.rng.randint(1, 4))
        arguments, results = self.fresh(len(inputs)), self.fresh(len(inputs))
        left, more, final = self.fresh(3)
        block, yields, call = self.nested(arguments, len(inputs), depth)
        rest = block.emit(f"sub {left}, %one : (!n, !n) -> !n")
        types = f"!n, {_types(inputs)}"
        self.lines += [
            f"{final}, {', '.join(results)} = tosa.while_loop",
            f"({left} = {count}, {_pairs(arguments, inputs)}) : ({types}) -> ({types})",
            f"{{ {more} = tosa.greater {left}, %zero : (!n, !n) -> !b",
            f"tosa.yield {more} : !b }} do {{",
            f"^bb0({left}: !n, {', '.join(f'{a}: !t' for a in arguments)}):",
            *block.lines,
            f"tosa.yield {rest}, {', '.join(yields)} : {types} }}",
        ]

        def step(v):
            carried = [v[i] for i in inputs]
            for _ in range(evaluate(v)):
                carried = call(v, carried)
            v.update(zip(results, carried, strict=True))

        self.steps.append(step)
        self.visible += results


def random_program(seed, operations):
    """Returns MLIR, and a function from its two arguments and runs to its results."""
    rng = random.Random(seed)
    names = (f"%v{i}" for i in itertools.count())
    body = _Block(rng, names, ["%x", "%y"]).fill(operations, depth=2)
    # Most values are no result, so that their memory is used again.
    results = rng.sample(body.visible, len(body.visible) // 4)
    constants = [
        f'%{name} = "tosa.const"() <{{values = dense<{value}> : !n}}> : () -> !n'
        for name, value in _NUMBERS.items()
    ] + [
        f"%{name} = tosa.const_shape {{values = dense<{s}> : tensor<{len(s)}xindex>}}"
        f" : () -> !tosa.shape<{len(s)}>"
        for name, s in _SHAPES.items()
    ]
    text = _TEMPLATE.format(
        ramp=list(range(LENGTH)),
        types=_types(results),
        constants="\n".join(constants),
        body="\n".join(body.lines),
        results=", ".join(results),
    )

    def evaluate(x, y, runs):
        zeros = np.zeros(LENGTH, np.int32)
        initial = zeros + 1, zeros + 2, np.arange(LENGTH), zeros
        values = {"%x": x, "%y": y, **dict(zip(VARIABLES, initial, strict=True))}
        for _ in range(runs):
            body.run(values)
        return [values[name] for name in results]

    return text, evaluate
