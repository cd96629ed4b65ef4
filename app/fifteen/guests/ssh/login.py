"""The SSH handshake. Everyone gets through it: its use is to learn a name, and a key if any."""

import socket
from pathlib import Path

import asyncssh
from asyncssh.kex import get_kex_algs

from fifteen.guests.ssh.channel import Channel
from fifteen_protocol.private_files import write_privately
from fifteen_server.settings import StartError

# Large Diffie-Hellman groups are left out, since each handshake would hold up the other guests.
# The first is post-quantum, which OpenSSH warns of lacking. Not every `cryptography` has it.
_KEY_EXCHANGES = (
    "mlkem768x25519-sha256",
    "curve25519-sha256",
    "curve25519-sha256@libssh.org",
    "ecdh-sha2-nistp256",
    "diffie-hellman-group14-sha256",
)


def load_host_key(path: Path) -> asyncssh.SSHKey:
    """Made once and kept, so that `ssh` knows this host next time."""
    try:
        if not path.exists():
            write_privately(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise StartError(f"SSH guests cannot join, since {path} is damaged: delete it.") from None
    except OSError as problem:
        raise StartError(f"SSH guests cannot join: {path}: {problem.strerror}.") from None


class Login(asyncssh.SSHServer):
    """Whatever is not allowed here is refused by asyncssh: every kind of forwarding, above all."""

    def __init__(self) -> None:
        self.channel = Channel()
        self.key: str | None = None  # once logged in, the fingerprint of the key that was proved
        self._has_session = False

    async def run(
        self, peer: socket.socket, host_key: asyncssh.SSHKey
    ) -> asyncssh.SSHServerConnection:
        return await asyncssh.run_server(
            peer,
            config=None,
            server_factory=lambda: self,
            server_host_keys=[host_key],
            server_version="Fifteen",
            kex_algs=[name for name in _KEY_EXCHANGES if name.encode() in get_kex_algs()],
            compression_algs=["none"],
            gss_host=None,
            x509_trusted_certs=None,
            agent_forwarding=False,
            x11_forwarding=False,
            line_editor=False,
            errors="replace",
            window=16_384,
        )

    def connection_lost(self, exc: Exception | None) -> None:
        self.channel.connection_lost(exc)

    # A client tries its keys first, and the last way that it tries is the one that let it in. It
    # can offer a key without proving it, so the ways that need no key forget any that was offered.

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self.key = key.get_fingerprint()
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        self.key = None
        return True  # no questions

    def password_auth_supported(self) -> bool:
        return True

    def validate_password(self, username: str, password: str) -> bool:
        """Accept any password, for apps that know no other way. The game's own comes later."""
        self.key = None
        return True

    def session_requested(self) -> Channel | bool:
        if self._has_session:
            return False
        self._has_session = True
        return self.channel
