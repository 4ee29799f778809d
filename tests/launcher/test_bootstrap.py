"""The script at the top of a checkout, with stand-ins for the Pythons that a machine might have."""

import ast
import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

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


def test_an_old_python_can_read_the_script():
    assert ast.parse(SCRIPT.read_text(), feature_version=(3, 6)).body


@pytest.mark.parametrize(("command", "status"), [("stop", 0), ("status", 3), ("logs", 1)])
def test_some_commands_need_no_packages_and_make_no_home(tmp_path, command, status):
    line = [sys.executable, "-S", "-m", "server.cli", command, "--home", tmp_path / "nowhere"]
    done = subprocess.run(line, cwd=CODE, capture_output=True, text=True)
    assert done.returncode == status
    assert "Traceback" not in done.stderr
    assert not (tmp_path / "nowhere").exists()
