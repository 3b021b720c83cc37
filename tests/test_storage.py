import json
import subprocess
import sys

import pytest

from poj import InputError, ModelError, read_lines
from poj._utils.storage import MANIFEST, SHIPPED_MODELS, read_settings, replacing, writing_model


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
        "import os, sys; from poj._utils.storage import writing_model\n"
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


def test_git_and_system_files_survive_saving(model):
    for name in (".gitattributes", "desktop.ini", "Icon\r"):
        (model / name).write_text("* -text", encoding="utf-8")
    save(model, "new")
    assert read_settings(model, "toy") == {"content": "new"}
    assert (model / ".gitattributes").read_text(encoding="utf-8") == "* -text"


@pytest.mark.parametrize("manifest", ["", '{"format": "po', '{"format": "poj"}'])
def test_a_damaged_model_is_replaced(tmp_path, manifest):
    (tmp_path / MANIFEST).write_text(manifest, encoding="utf-8")
    (tmp_path / "vectors.npy").touch()
    (tmp_path / "mine.npy").touch()
    with pytest.raises(InputError, match=r"mine\.npy"):
        save(tmp_path, "new")
    (tmp_path / "mine.npy").unlink()
    save(tmp_path, "new")
    assert read_settings(tmp_path, "toy") == {"content": "new"}


@pytest.mark.parametrize("manifest", ['{"name": "app"}', "// an app"])
def test_another_programs_manifest_is_kept(tmp_path, manifest):
    (tmp_path / MANIFEST).write_text(manifest, encoding="utf-8")
    with pytest.raises(InputError, match="not a poj model"):
        save(tmp_path, "new")


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    save("~/m", "new")
    with replacing("~/a.txt") as staged:
        staged.touch()
    assert read_settings("~/m", "toy") == {"content": "new"}
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.txt", "m"]


def test_on_windows_the_staging_folder_inherits_its_permissions(tmp_path, monkeypatch):
    (tmp_path / "usual").mkdir()
    monkeypatch.setattr(sys, "platform", "win32")
    with replacing(tmp_path / "a.txt") as staged:
        staged.touch()
        assert staged.parent.stat().st_mode == (tmp_path / "usual").stat().st_mode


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


def test_what_is_read_only_is_not_replaced(model, tmp_path):
    (tmp_path / "out.txt").touch(0o444)
    with pytest.raises(InputError, match="read-only"), replacing(tmp_path / "out.txt"):
        pass
    model.chmod(0o555)
    with pytest.raises(InputError, match="read-only"):
        save(model, "new")


@pytest.mark.parametrize("name", ["vectors", "sentences", "reviews"])
def test_each_kind_of_model_is_known_without_its_manifest(tmp_path, name):
    for file in (SHIPPED_MODELS / name).iterdir():
        (tmp_path / file.name).touch()
    save(tmp_path, "new")
    assert read_settings(tmp_path, "toy") == {"content": "new"}
