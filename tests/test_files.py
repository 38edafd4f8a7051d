import contextlib
import errno
import os
from pathlib import Path

import pytest

from fritillus import _files
from fritillus._files import write_whole


def test_text_is_written_as_utf8_with_its_line_ends(tmp_path):
    write_whole(tmp_path / "out.txt", "é\n")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"\xc3\xa9\n"]


def test_a_failed_write_keeps_the_old_file_and_names_it(tmp_path, monkeypatch):
    def fill_the_disk(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    target = tmp_path / "grades.csv"
    target.write_text("old")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match=r"grades\.csv"):
        write_whole(target, "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize(("refusals", "content"), [(3, "new"), (99, "old")])
def test_a_scanners_brief_lock_is_ridden_out(tmp_path, monkeypatch, refusals, content):
    tries, replace = iter(range(99)), Path.replace

    def held_at_first(draft, target):
        if next(tries) < refusals:
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        return replace(draft, target)

    target = tmp_path / "grades.csv"
    target.write_text("old")
    monkeypatch.setattr(Path, "replace", held_at_first)
    monkeypatch.setattr(_files.time, "sleep", lambda seconds: None)
    refused = pytest.raises(PermissionError, match=r"grades\.csv")
    with refused if content == "old" else contextlib.nullcontext():
        write_whole(target, "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == [content]


@pytest.mark.skipif(os.name != "posix", reason="needs links and file modes")
def test_a_link_is_followed_and_a_private_file_stays_private(tmp_path):
    target, link = tmp_path / "real", tmp_path / "link"
    target.touch(mode=0o600)
    link.symlink_to(target)
    write_whole(link, b"new")
    assert link.is_symlink()
    assert (target.read_bytes(), target.stat().st_mode & 0o777) == (b"new", 0o600)
