"""Keys pressed with another keyboard layout on."""

# What each Latin key types on the Russian layout, and the one key where the Ukrainian differs.
_TO_LATIN = str.maketrans("йцукенгшщзфывапролдячсмитьі№", "qwertyuiopasdfghjklzxcvbnms#")


def latin_key(typed: str) -> str:
    """The keys that were pressed to type this, in lower case."""
    return typed.lower().translate(_TO_LATIN)


def layout_trouble(key: str) -> str | None:
    """What to say about a key that only a layout which we do not know can have typed."""
    if key.isalpha() and not latin_key(key).isascii():
        return f'Your keyboard layout typed "{key}". Switch to Latin, or use the arrows and Enter.'
    return None
