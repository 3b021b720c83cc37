import pytest
from typer.main import get_command
from typer.testing import CliRunner

from poj.cli import make_app


def help_of(*command):
    return CliRunner().invoke(make_app(), [*command, "--help"], terminal_width=78).output


@pytest.mark.parametrize("path", [[], ["train"], ["corpora"]], ids=str)
def test_no_description_is_cut_short(path):
    group, shown = get_command(make_app()), help_of(*path)
    for name in path:
        group = group.commands[name]
    assert max(map(len, shown.splitlines())) <= 80
    for name, command in group.commands.items():
        assert "".join([name, *command.help.split()]) in "".join(shown.split())


def test_every_command_stands_under_a_heading():
    sections = {part.partition(":")[0]: part for part in help_of().split("\n\n")}
    assert "Commands" not in sections
    assert "\n  map " in sections["Word vectors"]
    assert "\n  train " in sections["Train and evaluate"]
