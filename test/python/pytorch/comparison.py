"""Compares a compiled model with eager PyTorch."""

import copy

import torch
import tosagpu


def assert_same(result, expected, tolerance=1e-4, path="result"):
    """The same structure and types. The tolerance is a share of the largest value."""
    assert type(result) is type(expected) or torch.is_tensor(expected), path
    if torch.is_tensor(expected):
        bounds = {}
        if expected.is_floating_point():
            # Masks hold the least number, which says nothing of the others' size.
            sizes = expected[expected.abs() < 1e30].abs()
            largest = float(sizes.max()) if sizes.numel() else 0
            bounds = {"atol": tolerance * largest, "rtol": tolerance}
        torch.testing.assert_close(
            result, expected, equal_nan=True, msg=lambda x: f"{path}: {x}", **bounds
        )
    elif isinstance(expected, dict):
        assert list(result) == list(expected), path
        for key in expected:
            assert_same(result[key], expected[key], tolerance, f"{path}.{key}")
    elif isinstance(expected, list | tuple):
        assert len(result) == len(expected), path
        for i, pair in enumerate(zip(result, expected, strict=True)):
            assert_same(*pair, tolerance, f"{path}.{i}")
    elif hasattr(expected, "__dict__") and not isinstance(expected, type):
        assert_same(vars(result), vars(expected), tolerance, path)
    else:
        assert result == expected, path


def check(module, *args, device, tolerance=1e-4, **kwargs):
    """Calls both once, and returns the compiled model."""
    model = tosagpu.compile(module, args, kwargs, device=device)
    result = model(*copy.deepcopy(args), **copy.deepcopy(kwargs))
    with torch.no_grad():
        assert_same(result, module(*args, **kwargs), tolerance)
    return model


@torch.no_grad()
def enliven(module, args, kwargs):
    """Makes every weight matter: stock initialisation zeroes many branches."""
    for parameter in module.parameters():
        if parameter.is_floating_point() and parameter.min() == parameter.max():
            parameter.add_(torch.randn_like(parameter) * 0.1)
    module.eval()
    norms = [
        x
        for x in module.modules()
        if isinstance(x, torch.nn.modules.batchnorm._BatchNorm)
    ]
    for norm in norms:
        # A ReLU that cuts off half of its inputs in each of fifty layers would amplify
        # rounding errors until they hid real ones.
        if norm.affine:
            norm.weight.uniform_(0.25, 0.75)
            norm.bias.uniform_(0.25, 0.75)
        norm.train().momentum = 0.9
    if norms:
        module(*args, **kwargs)
    return module.eval()
