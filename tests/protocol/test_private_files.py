"""Saving a private file, when the disk refuses."""

import errno

import pytest

from fifteen_protocol.private_files import write_privately


@pytest.mark.parametrize("step", ["os.fsync", "os.replace"])
def test_a_failed_save_keeps_the_old_file_and_leaves_no_other(tmp_path, monkeypatch, step):
    def fail(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "seats.json"
    write_privately(path, b"old")
    monkeypatch.setattr(step, fail)
    with pytest.raises(OSError, match="No space"):
        write_privately(path, b"new")
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"old"
