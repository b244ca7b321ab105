import json
import pickle

import numpy as np
import pytest
from safetensors.numpy import save

from charlie import Rules
from charlie.blackjack.learning.model_files import load_model, save_model
from charlie.files.atomic import CannotWrite
from charlie.files.models import MOST_BYTES, BadModel, check_model_path

ARRAYS = {"w": np.arange(6, dtype=np.float32).reshape(2, 3).T}
ABOUT = {"version": 1, "kind": "mlp", "rules": {}, "facts": {}}


def described(arrays=None, **changes):
    return save(arrays or {"w": np.ones(2)}, {"charlie": json.dumps(ABOUT | changes)})


def in_bfloat16():
    header = json.dumps({"w": {"dtype": "BF16", "shape": [1], "data_offsets": [0, 2]}}).encode()
    return len(header).to_bytes(8, "little") + header + bytes(2)


def test_a_model_comes_back_as_it_was_saved(tmp_path):
    path, rules = tmp_path / "m.safetensors", Rules.preset("vegas", decks=2)
    save_model(path, "gru", ARRAYS, rules, {"seed": 3})
    model = load_model(path)
    assert (model.kind, model.rules, model.facts) == ("gru", rules, {"seed": 3})
    assert model.arrays["w"].tolist() == [[0, 3], [1, 4], [2, 5]]


BAD_FILES = {
    "empty": (b"", "not a safetensors file"),
    "pickle": (pickle.dumps(ARRAYS), "not a safetensors file"),
    "cut short": (described()[:-3], "damaged"),
    "foreign": (save({"w": np.ones(2)}), "not a model that `charlie train` made"),
    "bfloat16": (in_bfloat16(), "not a model that"),
    "not an object": (save({"w": np.ones(2)}, {"charlie": "[1]"}), "not a model that"),
    "newer": (described(version=2), "newer Charlie"),
    "no kind": (described(kind=None), "damaged"),
    "bad rule": (described(rules={"decks": 99}), "bad rules: decks"),
    "unknown rule": (described(rules={"jokers": 2}), "bad rules"),
    "nan": (described({"w": np.array([np.nan])}), "not all finite"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_named_with_its_fault(tmp_path, name):
    data, fault = BAD_FILES[name]
    (path := tmp_path / "m.safetensors").write_bytes(data)
    with pytest.raises(BadModel, match=f"'m.safetensors' .*{fault}"):
        load_model(path)


def test_a_missing_or_huge_file_is_refused(tmp_path):
    with pytest.raises(BadModel, match="cannot read"):
        load_model(path := tmp_path / "m.safetensors")
    with path.open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(BadModel, match="too large"):
        load_model(path)


def test_weights_that_diverged_do_not_replace_a_good_file(tmp_path):
    save_model(path := tmp_path / "m.safetensors", "mlp", ARRAYS, Rules(), {})
    with pytest.raises(BadModel, match="not all finite"):
        save_model(path, "gru", {"w": np.array([np.inf])}, Rules(), {})
    assert load_model(path).kind == "mlp"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("m.pkl", "must end in"),
        ("no/m.safetensors", "there is no folder"),
        ("d.safetensors", "folder"),
    ],
)
def test_a_bad_place_is_refused_before_training(tmp_path, name, cause):
    (tmp_path / "d.safetensors").mkdir()
    with pytest.raises(CannotWrite, match=cause):
        check_model_path(tmp_path / name)
