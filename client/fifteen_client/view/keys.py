"""The names of keys, and keys that were pressed with another keyboard layout on."""

# What each Latin key types on the Russian layout, and the one key where the Ukrainian differs.
_TO_LATIN = str.maketrans("йцукенгшщзфывапролдячсмитьі№бю", "qwertyuiopasdfghjklzxcvbnms#,.")
_NAMES = {" ": "Space", "escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}


def key_name(key: str) -> str:
    """The key's name, as it is written on the key."""
    return _NAMES.get(key, key.capitalize())


def latin_key(typed: str) -> str:
    """The keys that were pressed to type this, in lower case."""
    return typed.lower().translate(_TO_LATIN)


def is_from_unknown_layout(key: str) -> bool:
    """Whether only a layout that we do not know can have typed this."""
    return key.isalpha() and not latin_key(key).isascii()
