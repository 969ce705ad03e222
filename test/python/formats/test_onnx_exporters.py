"""Models as exporters and quantisers write them, beside ONNX Runtime."""

import numpy as np
import pytest
import torch
import tosagpu
from huggingface_hub import hf_hub_download
from onnx_models import assert_agrees, check, floats, rng
from onnxruntime import quantization
from torch import nn


class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed = nn.Embedding(30, 16)
        self.layer = nn.TransformerEncoderLayer(
            16, 2, 24, activation="gelu", batch_first=True
        )

    def forward(self, ids):
        x = self.embed(ids) + torch.arange(ids.shape[1])[:, None] / 9
        return self.layer(x, src_key_padding_mask=ids == 0).log_softmax(-1)


class Segmenter(nn.Module):
    def __init__(self):
        super().__init__()
        self.down = nn.Sequential(
            nn.Conv2d(3, 8, 3, 2, 1), nn.BatchNorm2d(8), nn.ReLU6()
        )
        self.mix = nn.Conv2d(8, 8, 3, padding=1, groups=8)
        self.classify = nn.Linear(16, 10)

    def forward(self, image):
        x = self.down(image)
        x = torch.cat([x + self.mix(x), x * x.sigmoid()], 1)
        return self.classify(x.mean((2, 3))), nn.functional.interpolate(
            x, scale_factor=2
        )


def export(module, x, path, **how):
    torch.manual_seed(0)
    arguments = (torch.from_numpy(x),)
    torch.onnx.export(module().eval(), arguments, path, input_names=["x"], **how)
    return path


@pytest.mark.parametrize(
    "how",
    [
        {"dynamo": False, "opset_version": 14, "dynamic_axes": {"x": [0]}},
        {"dynamo": True, "dynamic_shapes": [{0: "batch"}]},
    ],
    ids=["torchscript", "dynamo"],
)
def test_both_of_pytorchs_exporters(tmp_path, device, how):
    path = export(Tagger, np.ones((2, 5), int), tmp_path / "model.onnx", **how)
    ids = rng.integers(1, 30, (3, 5))
    ids[1, 3:] = 0
    check(path, {"x": ids}, device)


class Samples(quantization.CalibrationDataReader):
    def __init__(self):
        self.left = iter([{"x": floats(2, 3, 8, 8)} for _ in range(4)])

    def get_next(self):
        return next(self.left, None)


@pytest.mark.parametrize("form", ["QDQ", "QOperator", "dynamic"])
def test_onnx_runtimes_quantisers(tmp_path, device, form):
    x, path = floats(2, 3, 8, 8), tmp_path / "model.onnx"
    plain = export(
        Segmenter, x, tmp_path / "plain.onnx", dynamo=False, opset_version=13
    )
    # With signed weights, ONNX Runtime's products saturate on some processors.
    unsigned = quantization.QuantType.QUInt8
    if form == "dynamic":
        quantization.quantize_dynamic(plain, path, weight_type=unsigned)
    else:
        quantization.quantize_static(
            plain,
            path,
            Samples(),
            quantization.QuantFormat[form],
            per_channel=form == "QDQ",
            activation_type=unsigned,
            weight_type=unsigned,
        )
    # A tie may round the other way, by one step of about 0.01.
    check(path, {"x": x}, device, tolerance=0.02)


@pytest.mark.long
def test_minilm_from_the_hub_at_two_shapes(device):
    path = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")
    model = tosagpu.compile(path, device=device)
    for shape in (1, 7), (3, 16):
        ids = rng.integers(1000, 20000, shape)
        mask = np.ones_like(ids)
        mask[1:, 10:] = 0
        feeds = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
        assert_agrees(model, path, feeds, tolerance=2e-5)
