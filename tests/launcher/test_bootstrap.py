"""The script at the top of a checkout, with stand-ins for the Pythons that a machine might have."""

import ast
import re
import runpy
import subprocess
import sys
from contextlib import nullcontext
from importlib.metadata import packages_distributions, requires
from pathlib import Path
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from server.home import CODE

SCRIPT = CODE / "skirmush"


@pytest.fixture
def machine(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("PYENV_ROOT", raising=False)

    def install(place, version, complete=True):
        file = tmp_path / place
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f'#!/bin/sh\ncase "$3" in *ensurepip*) {"echo yes" if complete else "exit 1"};; ')
        file.write_text(file.read_text() + f"*) echo {version};; esac\n")
        file.chmod(0o755)
        return file

    return install


@pytest.fixture
def script():
    return SimpleNamespace(**runpy.run_path(str(SCRIPT)))


@pytest.mark.parametrize(
    "place",
    ["bin/python3.13", ".pyenv/versions/3.13.2/bin/python3", ".local/share/uv/python/cpython-3.13.2-x/bin/python3"],
)
def test_the_newest_python_is_found_wherever_it_is(machine, script, place):
    machine("bin/python3", "3.9.18")
    machine(".pyenv/versions/3.12.10/bin/python3", "3.12.10")
    machine("bin/python3.14", "3.14.0", complete=False)
    newest = machine(place, "3.13.2")
    assert script.newest_python() == newest


def test_a_folder_that_cannot_be_read_is_passed_over(machine, script, monkeypatch):
    def glob(folder, pattern, real=Path.glob):
        if folder.name == ".pyenv":
            raise PermissionError
        return real(folder, pattern)

    monkeypatch.setattr(Path, "glob", glob)
    python = machine("bin/python3", "3.11.2")
    assert script.newest_python() == python


def test_an_old_python_is_named(machine, script):
    machine("bin/python3", "3.10.4")
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or later, and the newest here is 3\.10\.4"):
        script.newest_python()


def test_a_python_without_venv_is_named(machine, script):
    machine("bin/python3", "3.11.2", complete=False)
    with pytest.raises(SystemExit, match="python3-venv"):
        script.newest_python()


@pytest.mark.parametrize(("version", "cause"), [("3.8.1", r"names 3\.8\.1"), ("nonsense", "not a Python")])
def test_a_named_python_must_be_usable(machine, script, version, cause):
    with pytest.raises(SystemExit, match=cause):
        script.named_python(str(machine("bin/mine", version)))


@pytest.mark.parametrize("status", [0, 1])
def test_what_pip_says_is_shown_only_if_it_fails(script, tmp_path, monkeypatch, capfd, status):
    python = tmp_path / "python"
    python.write_text(f"#!/bin/sh\necho WARNING: something >&2\nexit {status}\n")
    python.chmod(0o755)
    monkeypatch.setitem(script.install.__globals__, "VENV", tmp_path)
    with pytest.raises(SystemExit, match="the cause is above") if status else nullcontext():
        script.install(python, "game")
    assert ("WARNING" in "".join(capfd.readouterr())) == bool(status)


def test_every_package_that_the_code_imports_is_asked_for_by_name_or_by_evennia():
    def name(requirement):
        return canonicalize_name(Requirement(requirement).name)

    files = [CODE / f"requirements/{group}.txt" for group in ("game", "postgres")]
    asked = {name(line) for file in files for line in file.read_text().splitlines()}
    asked |= set(map(name, requires("evennia")))
    folders = ["commands", "server", "tools", "typeclasses", "web", "world"]
    source = "\n".join(file.read_text() for folder in folders for file in (CODE / folder).rglob("*.py"))
    imported = set(re.findall(r"(?m)^ *(?:from (?=[\w.]+ import )|import (?=[\w.]+$))(\w+)", source))
    makers = packages_distributions()
    outside = imported - {*folders, *sys.stdlib_module_names}
    assert "typeguard" in outside
    assert {each for each in outside if not asked & set(map(canonicalize_name, makers.get(each, [each])))} == set()


def test_an_old_python_can_read_the_script():
    assert ast.parse(SCRIPT.read_text(), feature_version=(3, 6)).body


@pytest.mark.parametrize(("command", "status"), [("stop", 0), ("status", 3), ("logs", 1)])
def test_some_commands_need_no_packages_and_make_no_home(tmp_path, command, status):
    line = [sys.executable, "-S", "-m", "server.cli", command, "--home", tmp_path / "nowhere"]
    done = subprocess.run(line, cwd=CODE, capture_output=True, text=True)
    assert done.returncode == status
    assert "Traceback" not in done.stderr
    assert not (tmp_path / "nowhere").exists()
