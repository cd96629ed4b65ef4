"""The package, installed outside the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import play_until

ROOT = Path(__file__).parents[2]


def run(*command):
    subprocess.run([*map(str, command)], check=True, capture_output=True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays_a_hand(computer, tmp_path, monkeypatch, source):
    monkeypatch.chdir(tmp_path)
    uv = sys.executable, "-m", "uv", "--cache-dir", tmp_path / "cache"
    if source == "wheel":
        run(*uv, "build", "--wheel", "--python", sys.executable, "--out-dir", "dist", ROOT)
        [package] = Path("dist").glob("*.whl")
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
