"""The small files in the user's folder, as a person would write them."""

import pytest

from fifteen import home
from fifteen.person.storage import store
from fifteen_client.model.effects import LoadSetUp


def write(name, data):
    home.home().mkdir(exist_ok=True)
    (home.home() / name).write_bytes(data)


@pytest.mark.parametrize(
    ("name", "data", "read", "value"),
    [
        ("name.txt", "\ufeffZoë \r\n".encode(), home.remembered_name, "Zoë"),
        ("name.txt", b"", home.remembered_name, None),
        ("pace.txt", b"0.0\n", home.default_pace, 0),
        ("pace.txt", b"0.25\r\n", home.default_pace, 0.25),
        ("pace.txt", b"Very fast\n", home.default_pace, 0.25),
        ("pace.txt", b"2 seconds\n", home.default_pace, 2),
        ("pace.txt", b"9999", home.default_pace, 1),
        ("pace.txt", b"", home.default_pace, 1),
        ("auto.txt", b"Yes\r\n", home.remembered_auto_play, True),
        ("auto.txt", b"off\n", home.remembered_auto_play, False),
        ("auto.txt", b"", home.remembered_auto_play, False),
    ],
)
def test_a_file_takes_what_the_screen_takes(name, data, read, value):
    write(name, data)
    assert read() == value


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b'{\n"bots": 2,\nchips: 50\n}', "is not a JSON object (see line 3)"),
        (b"[]", "is not a JSON object"),
        (b'{"style": "\xe9"}', "is not a JSON object"),
    ],
)
def test_choices_that_cannot_be_read_give_way_to_the_defaults_with_the_cause(data, says):
    write("host.json", data)
    loaded = store(LoadSetUp("host"))
    assert loaded.trouble == f"host.json {says}, so these are the default settings."
    assert "bots" not in loaded.texts
