"""The rows of the stock-model benchmark, and the targets for them."""

from enum import Enum
from typing import NamedTuple


class Group(Enum):
    """Nothing may be fitted or tuned on the models that are set aside."""

    FITTED = "Fitted"
    STUDIED = "Studied"
    OTHER = "Other"
    SET_ASIDE = "Set aside"


class Case(NamedTuple):
    # torchvision's name for it, or one that stock_runs.py has.
    model: str
    batch: int
    group: Group

    @property
    def name(self) -> str:
        return f"{self.model}-b{self.batch}"


CASES = {
    case.name: case
    for case in [
        Case("resnet50", 1, Group.FITTED),
        Case("resnet50", 32, Group.FITTED),
        Case("mobilenet_v2", 32, Group.FITTED),
        Case("vit_b_16", 32, Group.FITTED),
        Case("swin_t", 8, Group.STUDIED),
        Case("efficientnet_b0", 8, Group.STUDIED),
        Case("convnext_tiny", 8, Group.STUDIED),
        Case("whisper_base_encoder", 1, Group.STUDIED),
        Case("bert_base", 8, Group.STUDIED),
        Case("llama_360m_prefill", 1, Group.STUDIED),
        Case("llama_360m_decode", 1, Group.STUDIED),
        Case("regnet_y_800mf", 8, Group.OTHER),
        Case("shufflenet_v2_x1_0", 8, Group.OTHER),
        Case("gpt2", 2, Group.OTHER),
        Case("densenet121", 8, Group.SET_ASIDE),
        Case("googlenet", 16, Group.SET_ASIDE),
        Case("mnasnet1_0", 16, Group.SET_ASIDE),
        Case("dinov2_small", 8, Group.SET_ASIDE),
        Case("pythia_160m", 2, Group.SET_ASIDE),
        Case("t5_small_encoder", 8, Group.SET_ASIDE),
    ]
}

# The most time, as a multiple of the peer's: for a geometric mean, and for one row.
MEAN_TARGETS = {
    Group.STUDIED: {"cuda": 0.75, "vulkan": 1.3},
    Group.SET_ASIDE: {"cuda": 0.85, "vulkan": 1.5},
}


def target_of(case: Case, device: str) -> float | None:
    vulkan = 2.1 if case.name == "vit_b_16-b32" else 1.9
    return {"cuda": 1.0, "vulkan": vulkan}.get(device)
