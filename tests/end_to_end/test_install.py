"""The package, installed outside the checkout."""

import os
import shutil
import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.support.processes import play_until

ROOT = Path(__file__).parents[2]
PACKAGES = {"fifteen", "fifteen_bots", "fifteen_client", "fifteen_protocol", "fifteen_server"}
PLATFORMS = [
    *("x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"),
    *("x86_64-apple-darwin", "aarch64-apple-darwin"),
    *("x86_64-manylinux_2_28", "aarch64-manylinux_2_28"),
]
NEEDS_NO_COMPILER = {"zeroconf"}  # without one, it leaves out its speed-ups


def run(*command):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def uv(tmp_path_factory):
    """The installer, with one cache for this run of the tests, so that it downloads once."""
    folder = tmp_path_factory.getbasetemp()
    shared = folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder
    return sys.executable, "-m", "uv", "--cache-dir", shared / "uv-cache"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays_a_hand(computer, tmp_path, monkeypatch, uv, source):
    monkeypatch.chdir(tmp_path)
    if source == "wheel":
        run(*uv, "build", "--wheel", "--python", sys.executable, "--out-dir", "dist", ROOT)
        [package] = Path("dist").glob("*.whl")
        with ZipFile(package) as wheel:
            folders = {name.partition("/")[0] for name in wheel.namelist() if name.endswith(".py")}
        assert folders == PACKAGES
    elif (ROOT / ".git").exists():
        package = f"git+{ROOT.as_uri()}"
    else:
        pytest.skip("needs a git checkout")
    monkeypatch.setenv("UV_TOOL_DIR", str(tmp_path / "tools"))
    monkeypatch.setenv("UV_TOOL_BIN_DIR", str(tmp_path / "bin"))
    run(*uv, "tool", "install", "--python", sys.executable, package)
    options = "--hands", 1, "--pace", 0, "--bot-level", "expert", "--bots", 1
    solo = computer.spawn(tmp_path / "bin/fifteen", "play", *options)
    play_until(lambda: solo.process.poll() is not None, solo)
    assert (solo.wait(), solo.err) == (0, "") and "Final standings" in solo.out


def test_what_an_installer_would_choose_has_wheels_on_every_platform(uv):
    """Not with --only-binary, which would settle for older versions than an installer takes."""
    resolve = *uv, "pip", "compile", ROOT / "pyproject.toml", "--format", "pylock.toml"
    resolve += "--python", sys.executable, "--no-python-downloads"
    for python, platform in product(("3.11", "3.14"), PLATFORMS):
        lock = run(*resolve, "--python-version", python, "--python-platform", platform)
        packages = {package["name"]: package for package in tomllib.loads(lock)["packages"]}
        from_source = {name for name, package in packages.items() if "wheels" not in package}
        assert "cryptography" in packages and from_source <= NEEDS_NO_COMPILER, (python, platform)


def test_make_play_with_too_old_a_python_says_so_and_builds_nothing(tmp_path):
    if not shutil.which("make"):
        pytest.skip("needs make")
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "old.py").write_text(
        "import runpy, sys; sys.version_info = (3, 9, 6); runpy.run_path(sys.argv[1])"
    )
    make = "make", "play", f"PYTHON={sys.executable} old.py"
    done = subprocess.run(make, cwd=tmp_path, capture_output=True, text=True)
    oldest = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["requires-python"][2:]
    assert done.stderr.startswith(f"Fifteen needs Python {oldest} or later and this is 3.9: ")
    assert done.returncode and not (tmp_path / ".venv").exists()
