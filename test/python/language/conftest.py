import pytest
import tosagpu
from tosagpu import _model, _native

from . import tiny


@pytest.fixture(scope="session")
def module():
    return tiny.build()


@pytest.fixture(scope="session")
def folder(module, tmp_path_factory):
    """In several shards, at a path with a space."""
    path = tmp_path_factory.mktemp("my model")
    module.save_pretrained(path, max_shard_size="40KB")
    tiny.tokenizer().save_pretrained(path)
    return path


@pytest.fixture(scope="session")
def shared_model(folder, device, request):
    """Under the validation layer."""
    validate = not request.config.getoption("no_validation")
    checked = _native.open_device(device, validate=validate)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_model, "_open_device", lambda name: checked)
        lm = tosagpu.LanguageModel(folder, capacity=96, device=device)
        assert lm.device == checked.id
    return lm


@pytest.fixture
def lm(shared_model):
    """Its cache holds whatever earlier tests left there, which must not matter."""
    shared_model.messages.clear()
    return shared_model
