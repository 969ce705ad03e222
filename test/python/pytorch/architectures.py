"""Stock architectures, made small, with default options and random weights."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import timm
import torch
import torchvision
import transformers
from torch import nn

WORDS = 99
# Each applies to the configurations that have such an attribute.
SIZES = {
    32: """hidden_size d_model n_embd dim emb_dim embed_dim embedding_size d_embed
        word_embed_proj_dim projection_dim attention_hidden_size lru_width""",
    48: """intermediate_size d_ff ffn_dim encoder_ffn_dim decoder_ffn_dim d_inner
        hidden_dim ffn_hidden_size moe_intermediate_size shared_expert_intermediate_size
        intermediate_size_mlp""",
    2: """num_hidden_layers n_layer n_layers num_layers num_decoder_layers
        encoder_layers decoder_layers num_key_value_heads num_experts_per_tok""",
    4: """num_attention_heads n_head n_heads num_heads encoder_attention_heads
        decoder_attention_heads num_experts num_local_experts n_routed_experts""",
    8: "head_dim d_kv d_head",
    64: "max_position_embeddings n_positions",
    WORDS: "vocab_size",
}
TOKENS = "pad_token_id", "bos_token_id", "eos_token_id", "decoder_start_token_id"


class Architecture(NamedTuple):
    kind: str
    library: str
    make: Callable[[], nn.Module]
    # Gives the args and the kwargs of a call.
    inputs: Callable[[], tuple[tuple, dict]]


ZOO: dict[str, Architecture] = {}


def small_config(model_type, **changes):
    kind = transformers.CONFIG_MAPPING[model_type]
    usual = kind().to_dict()
    sizes = {name: size for size, names in SIZES.items() for name in names.split()}
    options = {
        name: size for name, size in sizes.items() if type(usual.get(name)) is int
    }
    options |= {name: i for i, name in enumerate(TOKENS) if usual.get(name) is not None}
    return kind(**options | changes)


def pixels(*shape):
    return lambda: ((torch.randn(shape),), {})


def image(size, batch=2):
    return pixels(batch, 3, size, size)


def padded(side):
    """The second of two sentences is padded."""

    def inputs():
        mask = torch.ones(2, 12, dtype=torch.int64)
        mask[1, : int(torch.randint(1, 6, ()))] = 0
        mask = mask if side == "left" else mask.flip(1)
        return (), {"input_ids": words(12), "attention_mask": mask}

    return inputs


def words(count):
    return torch.randint(4, WORDS, (2, count))


def joined(*parts, **tensors):
    def inputs():
        kwargs = {name: make() for name, make in tensors.items()}
        for part in parts:
            kwargs |= part()[1]
        return (), kwargs

    return inputs


def from_torchvision(kind, name, size=64, **options):
    make = functools.partial(torchvision.models.get_model, name, **options)
    shape = image(size) if isinstance(size, int) else pixels(*size)
    ZOO[name] = Architecture(kind, "torchvision", make, shape)


def from_timm(name, size=64, **options):
    make = functools.partial(timm.create_model, name, num_classes=10, **options)
    ZOO[name] = Architecture("Classifiers", "timm", make, image(size))


def from_transformers(kind, auto, model_type, inputs, **changes):
    def make():
        options = {k: v() if callable(v) else v for k, v in changes.items()}
        config = small_config(model_type, **options)
        return getattr(transformers, auto).from_config(config)

    ZOO[model_type] = Architecture(kind, "transformers", make, inputs)


def backbone(*stages):
    return lambda: transformers.ResNetConfig(
        embedding_size=8,
        hidden_sizes=[8, 16, 24, 32],
        depths=[1, 1, 1, 1],
        layer_type="basic",
        out_indices=list(stages),
    )


def classifiers():
    for name in "resnet18", "mobilenet_v3_small", "shufflenet_v2_x0_5", "squeezenet1_1":
        from_torchvision("Classifiers", name)
    for name in "efficientnet_b0", "regnet_y_400mf", "mnasnet0_5":
        from_torchvision("Classifiers", name)
    from_torchvision("Classifiers", "googlenet", init_weights=True)
    from_torchvision("Classifiers", "swin_t", num_classes=10)
    from_torchvision("Classifiers", "r2plus1d_18", (2, 3, 4, 32, 32))
    for name in (
        "convnext_atto",
        "convnextv2_atto",
        "mobilevit_xxs",
        "edgenext_xx_small",
    ):
        from_timm(name)
    for name in "ghostnet_050", "efficientvit_b0", "pvt_v2_b0", "test_nfnet":
        from_timm(name)
    from_timm("test_resnet")
    from_timm("poolformer_s12")
    from_timm("levit_128s", img_size=64)
    from_timm("xcit_nano_12_p16_224", depth=2)
    for name in (
        "vit_tiny_patch16_224",
        "eva02_tiny_patch14_224",
        "beit_base_patch16_224",
    ):
        from_timm(name, 112, img_size=112, depth=2, embed_dim=48, num_heads=3)
    from_timm("mixer_s16_224", img_size=64)
    classifier = functools.partial(
        from_transformers, "Classifiers", "AutoModelForImageClassification"
    )
    classifier("dinov2", image(42), image_size=28)
    classifier(
        "swinv2",
        image(32),
        image_size=32,
        depths=[2, 2],
        num_heads=[2, 4],
        window_size=4,
    )


def detectors():
    detector = functools.partial(
        from_transformers, "Detectors", "AutoModelForObjectDetection", inputs=image(64)
    )
    detector("detr", backbone_config=backbone(4), num_queries=5)
    detector("conditional_detr", backbone_config=backbone(4), num_queries=5)
    detector(
        "deformable_detr", backbone_config=backbone(2, 3, 4), num_queries=5, d_model=64
    )
    detector("yolos", image_size=[32, 48], num_detection_tokens=5)
    detector(
        "rt_detr",
        backbone_config=backbone(2, 3, 4),
        encoder_hidden_dim=32,
        encoder_in_channels=[16, 24, 32],
        decoder_in_channels=[32, 32, 32],
        num_queries=5,
    )


def segmenters():
    from_torchvision("Segmenters", "lraspp_mobilenet_v3_large", weights_backbone=None)
    from_torchvision(
        "Segmenters", "deeplabv3_mobilenet_v3_large", weights_backbone=None
    )
    segmenter = functools.partial(from_transformers, "Segmenters", inputs=image(64))
    semantic = functools.partial(segmenter, "AutoModelForSemanticSegmentation")
    semantic("segformer", hidden_sizes=[8, 16, 40, 32], depths=[1] * 4)
    semantic("upernet", backbone_config=backbone(1, 2, 3, 4), auxiliary_in_channels=24)
    segmenter(
        "AutoModelForUniversalSegmentation",
        "mask2former",
        backbone_config=backbone(1, 2, 3, 4),
        feature_size=64,
        mask_feature_size=64,
        hidden_dim=64,
        dim_feedforward=48,
        encoder_feedforward_dim=48,
        num_queries=5,
    )


class UNet(nn.Module):
    """torchvision's encoder and feature pyramid, which is a U-Net's decoder."""

    def __init__(self):
        super().__init__()
        self.body = torchvision.models.detection.backbone_utils.resnet_fpn_backbone(
            backbone_name="resnet18", weights=None
        )

    def forward(self, x):
        return self.body(x)


def u_nets():
    ZOO["resnet_fpn"] = Architecture("U-Nets", "torchvision", UNet, image(72))
    depth = functools.partial(
        from_transformers, "U-Nets", "AutoModelForDepthEstimation", inputs=image(64)
    )
    depth("glpn", hidden_sizes=[8, 16, 40, 32], depths=[1] * 4, decoder_hidden_size=8)
    depth(
        "dpt",
        image_size=64,
        num_hidden_layers=4,
        backbone_out_indices=[0, 1, 2, 3],
        neck_hidden_sizes=[8, 8, 16, 16],
        fusion_hidden_size=16,
    )


def language_models():
    for name in [
        "bert",
        "roberta",
        "distilbert",
        "albert",
        "electra",
        "deberta-v2",
        "mpnet",
    ]:
        from_transformers("Encoders", "AutoModel", name, padded("right"))
    for name in ["modernbert", "roformer", "convbert", "xlnet"]:
        from_transformers("Encoders", "AutoModel", name, padded("right"))
    from_transformers(
        "Encoders", "AutoModel", "fnet", joined(input_ids=lambda: words(12))
    )
    tower = {"hidden_size": 32, "intermediate_size": 48, "num_attention_heads": 4}
    tower |= {"num_hidden_layers": 2}
    from_transformers(
        "Encoders",
        "AutoModel",
        "clip",
        joined(padded("right"), pixel_values=lambda: torch.randn(2, 3, 64, 64)),
        text_config=tower | {"vocab_size": WORDS, "bos_token_id": 1, "eos_token_id": 2},
        vision_config=tower | {"image_size": 64},
    )

    def causal(kind, name, **changes):
        from_transformers(kind, "AutoModelForCausalLM", name, padded("left"), **changes)

    for name in [
        "gpt2",
        "llama",
        "qwen2",
        "qwen3",
        "gemma2",
        "phi3",
        "opt",
        "bloom",
        "falcon",
        "gpt_neox",
        "mpt",
    ]:
        causal("Decoders", name)
    causal("Decoders", "mistral", sliding_window=5)
    causal("Decoders", "gptj", rotary_dim=4)
    both = joined(padded("right"), decoder_input_ids=lambda: words(5))
    for name in "t5", "bart", "marian":
        from_transformers("Decoders", "AutoModelForSeq2SeqLM", name, both)

    for name in "mixtral", "qwen2_moe", "qwen3_moe", "olmoe", "gpt_oss", "granitemoe":
        causal("Experts", name)
    causal(
        "Experts",
        "deepseek_v3",
        num_key_value_heads=4,
        first_k_dense_replace=1,
        n_group=2,
        topk_group=1,
        kv_lora_rank=8,
        q_lora_rank=8,
        qk_rope_head_dim=8,
        qk_nope_head_dim=8,
        v_head_dim=8,
    )

    kind = "Recurrent and state-space"
    causal(kind, "mamba")
    causal(kind, "falcon_mamba")
    causal(kind, "mamba2", head_dim=16, n_groups=2, state_size=8, chunk_size=8)
    causal(kind, "jamba", attn_layer_period=2, attn_layer_offset=1)
    causal(kind, "recurrent_gemma", num_hidden_layers=3)
    causal(kind, "rwkv", rescale_every=1)
    for name, layer in {
        "lstm": lambda: nn.LSTM(6, 8, 2, bidirectional=True, proj_size=4),
        "gru": lambda: nn.GRU(6, 8, 2, batch_first=True),
    }.items():
        ZOO[name] = Architecture(kind, "torch", layer, pixels(5, 3, 6))


def speech():
    waves = pixels(2, 800)
    front = {"conv_dim": [16] * 3, "conv_stride": [5, 2, 2], "conv_kernel": [10, 3, 3]}
    front |= {"num_conv_pos_embeddings": 16, "num_conv_pos_embedding_groups": 2}
    for name in "wav2vec2", "hubert", "wavlm", "wav2vec2-conformer":
        from_transformers(
            "Speech", "AutoModelForCTC", name, waves, vocab_size=32, **front
        )
    from_transformers(
        "Speech",
        "AutoModelForSpeechSeq2Seq",
        "whisper",
        joined(
            input_features=lambda: torch.randn(2, 80, 40),
            decoder_input_ids=lambda: words(5),
        ),
        max_source_positions=20,
    )
    from_transformers(
        "Speech",
        "AutoModelForAudioClassification",
        "audio-spectrogram-transformer",
        pixels(2, 40, 32),
        max_length=40,
        num_mel_bins=32,
    )


for add in classifiers, detectors, segmenters, u_nets, language_models, speech:
    add()
