import os
from pathlib import Path

import numpy as np
import pytest

from sayso.errors import Cancelled
from sayso.events import Citation, Granted, Request
from sayso.store import Store, erasing
from sayso.tools import indexing
from sayso.tools.search import query_words
from sayso.tools.sources import Source, source_of

SECRET = "zanzibarquux"


def embed(texts):
    return np.zeros((len(texts), 4), np.float32)


@pytest.fixture
def scan(store, ws):
    """Brings the index up to date. Returns how many pieces of work that took."""

    def scan():
        indexing.rescan(store.index, ws.files(), lambda: None)
        return len(list(indexing.keep_up(store.index, embed, lambda _: True)))

    return scan


@pytest.fixture
def found(store):
    def found(text):
        entries = {each.id: each for each in store.index.entries()}
        keys = store.index.matching(query_words(text), entries, 5)
        return [row for key in keys for row in store.index.rows(key, 1)]

    return found


@pytest.fixture
def is_on_disk(home):
    return lambda: any(SECRET[2:].encode() in each.read_bytes() for each in home.glob("index.db*"))


def test_only_what_changed_is_read_again_even_if_its_size_and_time_are_the_same(put, scan, found):
    path, _ = put("a.txt", "The code is 1111."), put("b.txt", "Nothing here.")
    assert (scan(), scan()) == (4, 0)
    before = path.stat()
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        path.write_text("The code is 2222.")
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert scan() == 2
    assert [row.text for row in found("code")] == ["The code is 2222."]


def test_a_clause_is_found_with_its_page_and_heading_whatever_the_query_holds(
    sample, scan, found, store
):
    for photo in sample.glob("Downloads/*.[jJp][pPn][gG]"):
        photo.unlink()
    scan()
    best = found('Is subletting allowed? "NEAR( OR *')[0]
    assert (best.page, best.heading) == (2, "9. Guests and subletting")
    assert "cannot read" in store.index.entry(sample / "Downloads/doorbell.wav").problem
    assert found("zeppelin") == found("?") == []


def test_words_are_found_without_spaces_or_accents(put, scan, found):
    put("a.txt", "租约将于三月结束。"), put("b.txt", "Le café ferme tôt.")
    scan()
    assert [found(word)[0].text[:2] for word in ("租约", "CAFE")] == ["租约", "Le"]


def test_an_answer_is_filed_under_its_question_and_a_heading_keeps_its_figure(put, scan, found):
    put("a.md", "# Notice AB12345\n\nWhich VPN do we use?\n\nInstall WireGuard.")
    scan()
    assert "Install WireGuard." in [row.text for row in found("VPN")]
    assert found("AB12345")[0].text == "# Notice AB12345"


@pytest.mark.parametrize("how", ["gone", "rewritten", "revoked", "task deleted"])
def test_text_leaves_every_file_of_the_index(how, put, scan, store, task, root, is_on_disk):
    store.log.append(task, Granted(folder=str(root)))
    path = put(f"Private/{SECRET}.txt" if how != "rewritten" else "a.txt", f"It is {SECRET}. " * 90)
    kept = put("b.txt", "Something else.")
    scan()
    assert is_on_disk()
    match how:
        case "gone":
            path.unlink()
            scan()
        case "rewritten":
            path.write_text("No more.")
            scan()
        case "revoked":
            erasing.erase_folder(store, root / "Private")
        case _:
            erasing.erase_task(store, task)
    assert not is_on_disk()
    assert bool(store.index.entry(kept)) == (how != "task deleted")


def test_a_file_stays_while_anything_still_grants_it(put, scan, store, root):
    put("Shared/a.txt", "a"), put("Always/b.txt", "b"), put("c.txt", "c"), put("d.txt", "d")
    wide, narrow = store.log.create("wide"), store.log.create("narrow")
    store.log.append(wide, Granted(folder=str(root)))
    store.log.append(narrow, Granted(folder=str(root / "Shared")))
    store.log.append(narrow, Request(text="Read it", attachments=(str(root / "c.txt"),)))
    store.settings.update(folders=(str(root / "Always"),))
    scan()
    for task, left in ((wide, {"a", "b", "c"}), (narrow, {"b"})):
        erasing.erase_task(store, task)
        assert {Path(each.path).stem for each in store.index.entries()} == left


def test_a_slow_reader_cannot_bring_back_what_was_erased(put, store, root, is_on_disk, monkeypatch):
    def refuse():
        raise Cancelled

    def parse_while_revoked(*arguments):
        erasing.erase_folder(store, root)
        return parse(*arguments)

    path, parse = put("a.txt", SECRET), indexing.parse_document
    with pytest.raises(Cancelled):
        indexing.rescan(store.index, [path], refuse)
    assert store.index.entries() == []
    [entry] = indexing.rescan(store.index, [path], lambda: None)
    monkeypatch.setattr(indexing, "parse_document", parse_while_revoked)
    assert indexing.advance(store.index, entry, embed).need == ""
    assert not is_on_disk()


def test_idle_reading_leaves_a_closed_file_alone(put, store, is_on_disk):
    indexing.rescan(store.index, [put("a.txt", SECRET)], lambda: None)
    assert list(indexing.keep_up(store.index, embed, lambda _: False)) == []
    assert not is_on_disk()


def test_a_damaged_index_is_made_again(home, put):
    store = Store(home)
    (home / "index.db").write_bytes(b"not a database" * 99)
    assert len(indexing.rescan(store.index, [put("a.txt", "a")], lambda: None)) == 1
    store.close()


def test_a_source_shows_the_quote_in_its_place_or_that_it_has_gone(put, store):
    path = put("a.txt", "One. Two. Three.")
    citation = Citation(path=str(path), quote="Two.")
    assert source_of(store.index, citation) == Source("One. ", "Two.", " Three.", None)
    path.write_text("One.")
    assert source_of(store.index, citation) == Source("", "", "One.", None)
