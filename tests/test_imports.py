"""Slow libraries load only for the jobs that need them, and imports point one way."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import poj

PACKAGE = Path(poj.__file__).parent
SLOW = {"tensorflow", "keras", "gensim", "nltk", "sklearn", "scipy", "matplotlib"}
LAYERS = [
    "_utils",
    "orthography",
    "reader",
    "speech",
    "tokenizer",
    "corpus",
    "features",
    "vectors",
    "search",
    "classifier",
    "keras",
    "sklearn",
    "inspect",
    "server",
    "cli",
]
MIXED = "Tsit齣電影chin ho2-khoaN3\n"


def imported_by(*arguments, stdin=""):
    command = [sys.executable, "-X", "importtime", *arguments]
    result = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=True)
    return {line.split("|")[-1].strip() for line in result.stderr.splitlines()}


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments", [["tokenize"], ["neighbors", "電影"], ["classify"], ["search", "film"]], ids=str
)
def test_quick_commands_load_no_slow_library(arguments):
    modules = imported_by("-m", "poj", *arguments, stdin=MIXED)
    assert "numpy" in modules
    assert not modules & SLOW


@pytest.mark.slow
def test_help_and_romanised_text_need_not_even_numpy():
    assert not imported_by("-m", "poj", "--help") & {*SLOW, "numpy"}
    assert not imported_by("-m", "poj", "tokenize", stdin="goa2 ai3 li2") & {*SLOW, "numpy"}


def test_importing_poj_loads_none_of_its_modules():
    assert [name for name in imported_by("-c", "import poj") if name.startswith("poj.")] == []


def test_every_public_name_resolves_and_none_is_a_module():
    assert [getattr(poj, name).__name__ for name in poj.__all__] == poj.__all__


def test_the_version_is_the_same_everywhere(run_poj):
    assert run_poj("--version").stdout == f"poj {poj.__version__}\n"
    changelog = (PACKAGE.parent / "CHANGELOG.md").read_text(encoding="utf-8")
    assert f"\n## {poj.__version__}\n" in changelog


def module_name(file):
    parts = file.relative_to(PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


FILES = {module_name(file): file for file in PACKAGE.rglob("*.py")}
# What each lazy package's names stand for: `poj.tokenize` is `poj.tokenizer.tokenize`.
LAZY = {
    f"{module_name(stub)}.{name.name}": f"{module_name(stub)}.{node.module}.{name.name}"
    for stub in PACKAGE.rglob("__init__.pyi")
    for node in ast.parse(stub.read_bytes()).body
    if isinstance(node, ast.ImportFrom) and node.module
    for name in node.names
}


def home_of(name):
    while name in LAZY:
        name = LAZY[name]
    return name if name in FILES else name.rpartition(".")[0]


def imports(node):
    """Yield the modules of poj that some code imports, inside functions and for types too."""
    match node:
        case ast.Import():
            names = [one.name for one in node.names]
        case ast.ImportFrom():
            assert node.level == 0, "Imports are absolute."
            names = [f"{node.module}.{one.name}" for one in node.names]
        case ast.Attribute(value=ast.Name("poj")):
            names = [f"poj.{node.attr}"]
        case _:
            names = []
    yield from (home_of(name) for name in names if name.startswith("poj."))
    for child in ast.iter_child_nodes(node):
        yield from imports(child)


@pytest.fixture(scope="module")
def graph():
    return {name: set(imports(ast.parse(file.read_bytes()))) for name, file in FILES.items()}


@pytest.mark.parametrize(
    ("code", "module"),
    [
        ("import poj.cli", "poj.cli"),
        ("from poj import inspect", "poj.inspect"),
        ("from poj import load_classifier", home_of("poj.classifier.load_classifier")),
        ("import poj; poj.Index", "poj.search.index"),
        ("def f():\n from poj.cli.output import Output", "poj.cli.output"),
    ],
)
def test_every_form_of_import_is_seen(code, module):
    assert list(imports(ast.parse(code))) == [module]


def layer(module):
    """The modules directly in poj/ are below all layers."""
    package = [*module.split("."), ""][1]
    return LAYERS.index(package) if (PACKAGE / package / "__init__.py").exists() and package else -1


def test_imports_point_one_way(graph):
    upwards = [(one, other) for one in graph for other in graph[one] if layer(other) > layer(one)]
    assert upwards == [("poj.__main__", "poj.cli")]


def test_no_modules_import_each_other(graph):
    assert len(list(TopologicalSorter(graph).static_order())) == len(FILES)
