"""UNIDIRECTIONAL_SEQUENCE_LSTM, which Arm's converter lacks, unrolled in floats."""

from ai_edge_litert import schema_py_generated as schema

from .._errors import UnsupportedError
from .editor import Editor

# The operator's operands. Each four are of the input, forget, cell and output gates.
_WEIGHTS, _RECURRENT_WEIGHTS, _BIASES = slice(1, 5), slice(5, 9), slice(12, 16)
_STATES = slice(18, 20)
_PLAIN = [*range(9), *range(12, 16), 18, 19]


def unroll_lstm(e: Editor, op: schema.OperatorT) -> int:
    """Its two states last from call to call, so they join the model's ports."""
    options = op.builtinOptions
    if (
        [n for n, x in enumerate(op.inputs) if x >= 0] != _PLAIN
        or options.fusedActivationFunction != schema.ActivationFunctionType.TANH
        or options.diagonalRecurrentTensors
        or e.graph is not e.model.subgraphs[0]
    ):
        raise UnsupportedError(
            "only a plain LSTM with tanh is supported, outside loops"
        )

    def dense(x: int, weights: int, bias: int) -> int:
        shape = [*e.shape(x)[:-1], e.shape(weights)[0]]
        keep = schema.FullyConnectedOptionsT(keepNumDims=True)
        return e.add("FULLY_CONNECTED", [x, weights, bias], shape, options=keep)

    weights, recurrent, biases = (
        e.concat([e.real(x) for x in op.inputs[part]], 0)
        for part in (_WEIGHTS, _RECURRENT_WEIGHTS, _BIASES)
    )
    projected = dense(e.real(op.inputs[0]), weights, biases)
    time = 0 if options.timeMajor else 1
    batch, hidden = e.shape(projected)[1 - time], e.shape(recurrent)[1]
    h, c = (e.tensor((batch, hidden), "float32") for _ in op.inputs[_STATES])
    e.graph.inputs += [h, c]
    results = []
    for t in range(e.shape(projected)[time]):
        given = e.reshape(e.take(projected, time, [t]), (batch, 4 * hidden))
        sums = e.binary("ADD", given, dense(h, recurrent, -1))
        admit, keep, new, show = (
            e.add(name, [e.take(sums, 1, range(n * hidden, (n + 1) * hidden))])
            for n, name in enumerate(["LOGISTIC", "LOGISTIC", "TANH", "LOGISTIC"])
        )
        c = e.binary("ADD", e.binary("MUL", keep, c), e.binary("MUL", admit, new))
        if options.cellClip > 0:
            c = e.clamp(c, -options.cellClip, options.cellClip)
        # A quantised cell saturates, and so bounds what the next step sees.
        c = e.real(e.stored(c, op.inputs[_STATES][1]))
        h = e.binary("MUL", show, e.add("TANH", [c]))
        h = e.real(e.stored(h, op.outputs[0]))
        results.append(e.reshape(h, (batch, 1, hidden) if time else (1, batch, hidden)))
    e.graph.outputs += [h, c]
    return e.stored(e.concat(results, time), op.outputs[0])
