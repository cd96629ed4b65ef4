"""The real OpenSSH client, kept away from the user's own settings, keys and agent."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.processes import Program


class OpenSsh:
    def __init__(self, computer):
        if not shutil.which("ssh"):
            pytest.skip("needs the OpenSSH client")
        self._computer = computer
        self._folder = Path(computer.enter_context(tempfile.TemporaryDirectory()))
        self._hosts = []
        computer.callback(self._print_logs)

    def options(self, key=None):
        """Of two values for one setting, ssh takes the first, so these go last."""
        settings = {
            "UserKnownHostsFile": self._folder / "known_hosts",
            "GlobalKnownHostsFile": "none",
            "StrictHostKeyChecking": "accept-new",
            "IdentityAgent": "none",
            "IdentityFile": self._key(key) if key else "none",
            "LogLevel": "ERROR",
        }
        return ["-F", "none", *(f"-o{name}={value}" for name, value in settings.items())]

    def command(self, host, name, *options, key=None):
        if isinstance(host, Program) and host not in self._hosts:  # others have no log to read
            self._hosts.append(host)
        address = host.address.rpartition(":")[0]
        return ["ssh", *options, *self.options(key), "-p", str(host.port), f"{name}@{address}"]

    def screen(self, host, name, *options, key=None, size=(80, 24), **env):
        command = self.command(host, name, *options, key=key)
        return self._computer.screen(command=command, size=size, is_first_time=True, **env)

    def plain(self, host, name, *options, key=None, command=()):
        return self._computer.spawn(*self.command(host, name, "-T", *options, key=key), *command)

    def public_half_only(self, key):
        """Options that make ssh offer this key, and then find that it cannot sign with it."""
        copy = shutil.copy(f"{self._key(key)}.pub", self._folder / "copied.pub")
        return "-i", copy

    def _print_logs(self):
        """For pytest to show if the test fails. A guest's traceback is only in the host's log."""
        for host in self._hosts:
            print(f"The log of the host at {host.address}:\n{host.err}")

    def _key(self, name):
        path = self._folder / name
        if not path.exists():
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", path], check=True)
        return path
