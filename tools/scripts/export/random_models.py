"""torchvision's models with seeded random weights. The benchmark uses them too."""

import torch
import torchvision

NAMES = ["resnet50", "mobilenet_v2", "vit_b_16"]


def images(batch: int) -> torch.Tensor:
    """Noise over coarse patches: pure noise would pool to the same for all images."""
    generator = torch.Generator().manual_seed(batch)
    patches = torch.randn(batch, 3, 4, 4, generator=generator)
    noise = torch.randn(batch, 3, 224, 224, generator=generator)
    return torch.nn.functional.interpolate(patches, 224) + noise / 2


def random_model(name: str) -> torch.nn.Module:
    """In f32. Every weight affects the result, and activations stay near 1."""
    torch.manual_seed(0)
    model = torchvision.models.get_model(name).requires_grad_(False)
    for parameter in model.parameters():
        # Biases, and ViT's whole last layer, start as zeros.
        if not parameter.any():
            parameter.normal_(std=0.05)
    for layer in model.modules():
        if isinstance(layer, torch.nn.LayerNorm):
            layer.weight.uniform_(0.5, 1.5)
        if isinstance(layer, torch.nn.BatchNorm2d):
            # A ReLU that cuts off half of its inputs, in each of fifty layers,
            # would amplify rounding errors until they hid real ones.
            layer.weight.uniform_(0.25, 0.75)
            layer.bias.uniform_(0.25, 0.75)
            layer.momentum = 1.0
    # One batch in training mode gives each normalisation its input's statistics.
    if any(isinstance(layer, torch.nn.BatchNorm2d) for layer in model.modules()):
        model.train()(images(4))
    return model.eval()
