"""What both ends derive from the host's certificate."""

import hashlib
import unicodedata


def fingerprint_of(certificate_der: bytes) -> str:
    return hashlib.sha256(certificate_der).hexdigest()


def short_code(fingerprint: str) -> str:
    """Enough of a fingerprint for two people to compare aloud."""
    return "-".join(fingerprint[start : start + 4] for start in (0, 4, 8)).upper()


def password_bytes(password: str) -> bytes:
    return unicodedata.normalize("NFC", password).encode(errors="surrogateescape")


def password_proof(password: str, fingerprint: str) -> str:
    """Stands for the password at one certificate only, so an impostor cannot pass it on."""
    salt = bytes.fromhex(fingerprint)
    return hashlib.scrypt(password_bytes(password), salt=salt, n=2**14, r=8, p=1, dklen=32).hex()
