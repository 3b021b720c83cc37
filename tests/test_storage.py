import json
import subprocess
import sys

import pytest

from poj import InputError, ModelError, read_lines
from poj.storage import MANIFEST, read_settings, replacing, writing_model


def save(path, content):
    with writing_model(path, "toy", {"content": content}) as folder:
        (folder / "data.txt").write_text(content, encoding="utf-8")


@pytest.fixture
def model(tmp_path):
    save(tmp_path / "model", "old")
    return tmp_path / "model"


def test_a_model_replaces_a_model(model):
    save(model, "new")
    assert read_settings(model, "toy") == {"content": "new"}
    assert list(model.parent.iterdir()) == [model]


def test_a_full_disk_leaves_the_old_model(model):
    with pytest.raises(OSError, match="space"), writing_model(model, "toy", {}):
        raise OSError(28, "No space left on device")
    assert read_settings(model, "toy") == {"content": "old"}
    assert list(model.parent.iterdir()) == [model]


def test_a_kill_leaves_the_old_model(model):
    script = (
        "import os, sys; from poj.storage import writing_model\n"
        "with writing_model(sys.argv[1], 'toy', {}) as folder:\n"
        "    (folder / 'data.txt').touch(); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, model], check=False).returncode == 9
    assert read_settings(model, "toy") == {"content": "old"}


def test_other_files_are_never_replaced(model, tmp_path):
    (model / "notes.txt").touch()
    for target in (model, tmp_path, model / "notes.txt"):
        with pytest.raises(InputError):
            save(target, "new")
    assert (model / "notes.txt").exists()


@pytest.mark.parametrize(
    ("name", "edit", "cause"),
    [
        ("data.txt", lambda text: text[:1], "truncated"),
        (MANIFEST, lambda text: text[:20], "JSON"),
        (MANIFEST, lambda text: text.replace("old", "odd"), "edited"),
        (MANIFEST, lambda text: "[]", "not a poj model"),
        (MANIFEST, lambda text: json.dumps(json.loads(text) | {"format_version": 9}), "Upgrade"),
    ],
)
def test_damage_is_explained(model, name, edit, cause):
    (model / name).write_text(edit((model / name).read_text("utf-8")), encoding="utf-8")
    with pytest.raises(ModelError, match=cause):
        read_settings(model, "toy")


def test_the_wrong_kind_is_explained(model):
    with pytest.raises(ModelError, match="toy"):
        read_settings(model, "vectors")


def test_replacing_keeps_a_private_file_private(tmp_path):
    (tmp_path / "out.txt").touch(0o600)
    with replacing(tmp_path / "out.txt") as staged:
        staged.touch(0o644)
    assert (tmp_path / "out.txt").stat().st_mode & 0o777 == 0o600


def test_a_failed_file_is_not_left_behind(tmp_path):
    with pytest.raises(KeyboardInterrupt), replacing(tmp_path / "out.txt") as staged:
        staged.touch()
        raise KeyboardInterrupt
    assert list(tmp_path.iterdir()) == []


def test_a_model_inside_a_folder_of_texts_is_not_read_as_text(model):
    (model.parent / "a.txt").write_text("guá\n", encoding="utf-8")
    assert list(read_lines(model.parent)) == ["guá"]
