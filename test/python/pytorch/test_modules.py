"""Arguments, results, state and errors of `tosagpu.compile` on modules."""

import copy
import dataclasses
import inspect
import pickle
import random
import re
from collections import deque, namedtuple
from types import SimpleNamespace

import numpy as np
import pytest
import torch
import tosagpu
import transformers
from torch import nn

from .architectures import small_config, words
from .comparison import assert_same, check


def line_of(function, text):
    lines, first = inspect.getsourcelines(function)
    number = first + next(i for i, line in enumerate(lines) if text in line)
    return re.escape(f"{function.__code__.co_filename}:{number}: ")


Pair = namedtuple("Pair", "low high")


@dataclasses.dataclass
class Record:
    total: torch.Tensor
    label: str


class Nested(nn.Module):
    def forward(self, pair, options, *, factor=1, extra=None):
        total = (pair.low + pair.high + options["shift"]) * factor
        parts = [total[0], None, total[:0], torch.arange(3), pair.low]
        return {"parts": parts, "record": Record(total, "sum"), "max": total.max(0)}


def test_nested_arguments_and_results_keep_their_structure(device):
    pair, options = Pair(torch.randn(2, 3), torch.randn(3)), {"shift": torch.randn(())}
    model = check(Nested(), pair, options, factor=2, device=device)

    assert_same(model(pair, options, factor=3), Nested()(pair, options, factor=3))
    signature = model.signatures[0]
    names = [port.name for port in signature.arguments]
    assert names == ["pair.low", "pair.high", "options.shift"]
    assert "record.total" in [port.name for port in signature.results]


def test_numpy_arrays_give_numpy_arrays(device):
    module, x = nn.Linear(3, 2), torch.randn(4, 3)
    result = tosagpu.compile(module, device=device)(x.numpy())
    assert isinstance(result, np.ndarray)
    assert_same(torch.from_numpy(result), module(x).detach())


def test_a_second_shape_shares_the_weights(device):
    module = nn.Linear(512, 512)
    model = check(module, torch.randn(32, 512), device=device)
    before = model.device_bytes
    x = torch.randn(48, 512)
    assert_same(model(x), module(x).detach())
    assert model.device_bytes - before < module.weight.nbytes


def test_a_call_without_tensors_gives_tensors(device):
    check(lambda count: torch.arange(count) * 2, 3, device=device)


def test_a_layer_may_use_torch_compile_itself(device):
    module = nn.Sequential(torch.compile(nn.Linear(3, 2), backend="eager"), nn.Tanh())
    check(module, torch.randn(4, 3), device=device)


def test_a_method_compiles(device):
    class Coder(nn.Linear):
        def decode(self, x):
            return x @ self.weight

    check(Coder(3, 2).decode, torch.randn(4, 2), device=device)


def test_the_cache_tells_apart_what_only_python_knows(device):
    class Scale(nn.Module):
        def __init__(self, factor, table):
            super().__init__()
            self.apply_to = lambda x: x * factor + table

        def forward(self, x):
            return self.apply_to(x)

    x, zeros = torch.randn(3), torch.zeros(3)
    for factor, table in (2, zeros), (3, zeros), (3, torch.arange(3.0)):
        check(Scale(factor, table), x, device=device)


class Average(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("mean", torch.ones(3))
        self.register_buffer("calls", torch.tensor(0))
        self.history = torch.zeros(2, 3)

    def forward(self, x):
        self.calls += 1
        self.mean = 0.5 * self.mean + 0.5 * x.mean(0)
        self.history[1] += self.history[0]
        self.history[0].copy_(x[0])
        return x - self.mean + self.history[1], self.calls.clone()


def test_what_forward_changes_is_a_variable_at_every_shape(device):
    module = Average()
    eager, model = copy.deepcopy(module), tosagpu.compile(module, device=device)
    for rows in 2, 2, 5, 2:
        x = torch.randn(rows, 3)
        assert_same(model(x), eager(x))
    assert set(model.variables) == {"mean", "calls", "history"}
    assert_same(vars(module)["_buffers"], vars(Average())["_buffers"])


def test_a_batch_norm_in_training_updates_its_statistics(device):
    module = nn.BatchNorm1d(3)
    model = tosagpu.compile(module, device=device)
    for x in torch.randn(2, 5, 3):
        assert_same(model(x), module(x).detach())
    variance = torch.from_numpy(model.variables["running_var"])
    assert_same(variance, module.running_var)


class Memory(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("kept", torch.zeros(3))

    def forward(self, x, store):
        if store:
            self.kept.copy_(x)
        return x + self.kept


def test_a_call_that_only_reads_a_variable_sees_the_writes(device):
    eager, model = Memory(), tosagpu.compile(Memory(), device=device)
    for store in True, False, True, False:
        x = torch.randn(3)
        assert_same(model(x, store), eager(x, store))

    model = tosagpu.compile(Memory(), (x, False), device=device)
    with pytest.raises(tosagpu.UnsupportedError, match="changes kept"):
        model(x, True)


def test_what_the_first_call_prepares_is_no_state(device):
    class Prepared(nn.Linear):
        table = None

        def forward(self, x):
            if self.table is None:
                self.table = torch.arange(3.0)
                self.weight.data.mul_(2)
            self.last = x
            return super().forward(x) + self.table

    module = Prepared(3, 3)
    eager, model = copy.deepcopy(module), tosagpu.compile(module, device=device)
    for x in torch.randn(2, 4, 3):
        assert_same(model(x), eager(x).detach())
    assert module.table is None


class Counter(nn.Module):
    step = 0

    def forward(self, x):
        self.step += 1
        return x * self.step


class Difference(nn.Module):
    previous = None

    def forward(self, x):
        previous, self.previous = x if self.previous is None else self.previous, x
        return x - previous


class Branching(Average):
    def forward(self, x):
        self.calls += 1
        return x if self.calls > 1 else -x


class Window(nn.Module):
    def __init__(self):
        super().__init__()
        self.frames = {"recent": deque(maxlen=4)}

    def forward(self, x):
        self.frames["recent"].append(x)
        return sum(self.frames["recent"])


OUTSIDE = torch.zeros(3)


@pytest.mark.parametrize(
    ("module", "message"),
    [
        (Counter(), "keeps state in Python"),
        (Difference(), "keeps state in Python"),
        (Window(), "keeps state in Python"),
        (lambda x: x * random.random(), "draws random numbers"),
        (lambda x: x * np.random.rand(), "draws random numbers"),  # noqa: NPY002
        (Branching(), "needs the values of calls"),
        (lambda x: OUTSIDE.add_(x), "from outside the model"),
        (torch.jit.trace(nn.ReLU(), OUTSIDE), "TorchScript"),
        (nn.Dropout(), r"aten\.dropout.*eval\(\)"),
    ],
)
def test_what_one_graph_cannot_stand_for_is_refused(module, message, device):
    with pytest.raises(tosagpu.UnsupportedError, match=message):
        tosagpu.compile(module, (torch.randn(3),), device=device)


def test_writes_through_views_reach_every_alias(device):
    def forward(x):
        y = x * 2
        row, columns = y[1], y.t()[::2]
        columns.mul_(3)
        y.view(-1)[2:5] = x[0, :3]
        y.diagonal().zero_()
        y.split(2)[1].unsqueeze_(0).sigmoid_()
        y[y > 1] = 7
        copied = y.t().contiguous().neg_()
        torch.add(x[2], row, out=y[0])
        return y, row, columns, copied

    check(forward, torch.randn(4, 4), device=device)


def test_a_changed_argument_changes_for_the_caller(device):
    model = tosagpu.compile(nn.ReLU(inplace=True), device=device)
    x = torch.tensor([-1.0, 2.0])
    assert model(x).tolist() == x.tolist() == [0, 2]


@pytest.mark.parametrize("zeros", [torch.zeros, np.zeros])
def test_a_write_reaches_the_tensors_in_a_container(zeros, device):
    def forward(state):
        state["rows"][1].add_(1)
        state["last"] = state["last"] + 1
        return state["rows"][0] * 2

    model = tosagpu.compile(forward, device=device)
    table, last = zeros((2, 2), dtype=int), zeros(2, dtype=int)
    for _ in range(2):
        rows = list(table)
        state = {"rows": rows[:], "last": last}
        model(state)
    assert table.tolist() == [[0, 0], [2, 2]]
    assert all(new is old for new, old in zip(state["rows"], rows, strict=True))
    assert (state["last"].tolist(), last.tolist()) == ([1, 1], [0, 0])


def test_equal_tensors_that_a_call_leaves_in_an_argument_stay_apart(device):
    def forward(x, state):
        if not vars(state):
            state.keys, state.values = x * 2, x * 2
            return x + 1
        return state.keys.add_(x) + state.values

    model, x = tosagpu.compile(forward, device=device), torch.randn(3)
    states = SimpleNamespace(), SimpleNamespace()
    for _ in range(3):
        assert_same(model(x, states[0]), forward(x, states[1]))


def test_a_change_to_a_tensor_that_is_passed_twice_is_refused(device):
    model, x = tosagpu.compile(lambda a, b: a.add_(1) + b, device=device), torch.ones(2)
    with pytest.raises(tosagpu.UnsupportedError, match="also another argument"):
        model(x, x)


def test_a_replaced_parameter_never_mixes_with_its_old_value(device):
    module = nn.Linear(3, 2)
    model = check(module, torch.randn(1, 3), device=device)
    module.load_state_dict(copy.deepcopy(module.state_dict()), assign=True)
    model(torch.randn(2, 3))
    module.load_state_dict(nn.Linear(3, 2).state_dict(), assign=True)
    with pytest.raises(tosagpu.BadInputError, match="has changed"):
        model(torch.randn(3, 3))
    with pytest.raises(tosagpu.BadInputError, match="has changed"):
        pickle.dumps(model)


@pytest.mark.parametrize("static", [False, True])
@torch.no_grad()
def test_a_decoder_goes_on_from_a_cache(static, device):
    module = transformers.LlamaForCausalLM(small_config("llama")).eval()
    model = tosagpu.compile(module, device=device)
    caches = [
        transformers.StaticCache(module.config, 8)
        if static
        else transformers.DynamicCache()
        for _ in range(2)
    ]
    for count in 4, 1, 1:
        tokens = words(count)
        result = model(tokens, past_key_values=caches[0])
        assert_same(result.logits, module(tokens, past_key_values=caches[1]).logits)
        assert caches[0].get_seq_length() == caches[1].get_seq_length()
    if static:
        prefill = model.profile(words(4), past_key_values=caches[0])
        kernels = [each.kernel.partition("<")[0] for each in prefill.dispatches]
        # The caches are updated by the kernels that compute the keys and values.
        assert not {"scatter", "scatter_winners"} & {*kernels}
        assert any(" scatter " in each.kernel for each in prefill.dispatches)


def test_python_may_read_what_follows_from_shapes_and_weights(device):
    class Reader(nn.Module):
        def __init__(self, widths):
            super().__init__()
            self.register_buffer("widths", torch.tensor(widths))

        def forward(self, x):
            parts = x.split(self.widths.tolist())
            return parts[0] * int(torch.arange(len(x)).sum()), x[
                self.widths.repeat(2) > 1
            ]

    for widths in [1, 3], [3, 1]:
        check(Reader(widths), torch.randn(4), device=device)


class Faulty(nn.Module):
    def forward(self, x, fault):
        if fault == "operator":
            return torch.linalg.inv(x)
        if fault == "branch":
            return x if x.sum() > 0 else -x
        if fault == "shape":
            return x[x > 0]
        if fault == "type":
            return x.bfloat16().matmul(x)
        return x @ x[:1]


@pytest.mark.parametrize(
    ("fault", "code", "kind", "message"),
    [
        ("operator", "inv(x)", tosagpu.UnsupportedError, r"aten\.linalg_inv"),
        ("branch", "x.sum()", tosagpu.UnsupportedError, "values before the model runs"),
        ("shape", "x[x > 0]", tosagpu.UnsupportedError, r"aten\.index"),
        ("type", "matmul(x)", tosagpu.BadInputError, "bfloat16 and torch.float32"),
        ("mistake", "x @ x", tosagpu.BadInputError, "Faulty fails"),
    ],
)
def test_an_error_names_the_cause_and_the_line(fault, code, kind, message, device):
    with pytest.raises(kind, match=f"{line_of(Faulty.forward, code)}.*{message}"):
        tosagpu.compile(Faulty(), (torch.randn(3, 3), fault), device=device)


def test_a_pickled_model_compiles_new_shapes(device):
    module = nn.Linear(3, 2)
    model = pickle.loads(pickle.dumps(check(module, torch.randn(4, 3), device=device)))
    for x in torch.randn(4, 3), torch.randn(5, 3):
        assert_same(model(x), module(x).detach())


def test_the_two_zeros_select_different_programs(device):
    model = tosagpu.compile(lambda x, k: 1 / (x * k), device=device)
    results = [model(torch.ones(1), k).item() for k in (0.0, -0.0)]
    assert results == [np.inf, -np.inf]
