"""The host's self-signed certificate, made once and kept."""

import datetime
import ssl
import tempfile
from pathlib import Path
from typing import NamedTuple

from fifteen_protocol.phrases import Phrase
from fifteen_protocol.private_files import write_privately
from fifteen_protocol.trust import fingerprint_of
from fifteen_server.settings import StartError


class Certificate(NamedTuple):
    context: ssl.SSLContext
    fingerprint: str


def load_certificate(folder: Path) -> Certificate:
    """The certificate in this folder, which is made if there is none. Raises StartError."""
    path = folder / "host.pem"
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.num_tickets = 0
    try:
        if not path.exists():
            _create(path)
        context.load_cert_chain(path)
        text = path.read_text("ascii")
        der = ssl.PEM_cert_to_DER_cert(text[text.index("-----BEGIN CERTIFICATE") :])
    except (ssl.SSLError, ValueError):
        raise StartError(
            Phrase(
                "{file} is damaged: delete it to get a new one, "
                "and guests will join as new players.",
                file=path,
            )
        ) from None
    except OSError as problem:
        raise StartError(
            Phrase(
                "Cannot use {file} ({cause}): choose another --data-dir.",
                file=path,
                cause=problem.strerror,
            )
        ) from None
    return Certificate(context, fingerprint_of(der))


def temporary_certificate() -> Certificate:
    """A new certificate that is not kept, for a host that saves nothing."""
    with tempfile.TemporaryDirectory() as folder:
        return load_certificate(Path(folder))


def _create(path: Path) -> None:
    # Imported here because it is slow to import, and needed once.
    from cryptography import x509
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=Fifteen host")
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime.datetime(2020, 1, 1),
        not_valid_after=datetime.datetime(9999, 12, 31),
    ).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    write_privately(path, secret + certificate.public_bytes(pem))
