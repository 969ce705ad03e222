"""Models with trained weights from the Hugging Face hub."""

import pytest
import timm
import torch
import tosagpu
import transformers

from .comparison import assert_same, check

pytestmark = pytest.mark.long


def test_resnet18(device):
    module = timm.create_model("hf-hub:timm/resnet18.a1_in1k", pretrained=True).eval()
    torch.manual_seed(0)
    patches = torch.nn.functional.interpolate(torch.randn(2, 3, 7, 7), 224)
    check(module, patches, device=device)


@torch.no_grad()
def test_whisper(device):
    """Half a minute of a rising tone, and two steps of the decoder."""
    name = "openai/whisper-tiny"
    module = transformers.AutoModelForSpeechSeq2Seq.from_pretrained(name)
    sound = torch.sin(torch.linspace(0, 30, 480_000) ** 2 * 200).numpy()
    extractor = transformers.AutoFeatureExtractor.from_pretrained(name)
    features = extractor(
        sound, sampling_rate=16_000, return_tensors="pt"
    ).input_features
    start = torch.tensor([[module.config.decoder_start_token_id]])
    model = tosagpu.compile(module, device=device)

    def steps(function):
        first = function(features, decoder_input_ids=start)
        second = function(
            encoder_outputs=(first.encoder_last_hidden_state,),
            decoder_input_ids=first.logits.argmax(-1),
            past_key_values=first.past_key_values,
        )
        return first.logits, second

    assert_same(steps(model), steps(module), tolerance=1e-3)
