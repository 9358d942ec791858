import pytest

from sayso.events import Decision, Feedback, Message, ModelCall, Paused, Reply, Request
from sayso.store import erasing


def task_with(store, title, *events):
    task = store.log.create(title)
    for event in events:
        store.log.append(task, event)
    return task


def on_disk(store, word):
    return any(word in path.read_bytes().lower() for path in store.home.glob("sayso.db*"))


@pytest.mark.parametrize(
    ("search", "is_found"),
    [
        *((each, True) for each in ("cafe", "CAFÉ menu", "enanc", "契約", "don't", "a_b", "c++")),
        *((each, True) for each in ("lease.pdf", "monitor", "shorter", "holiday tenancy", " ")),
        *((each, False) for each in ("ten*", "cafe OR dog", "NOT dog", '"cafe"', "c_fe", "c%e")),
        *((each, False) for each in ("prompted", "private", "reply", "x\ud800", "\0", "text:cafe")),
    ],
    ids=ascii,
)
def test_words_are_found_as_typed_in_whatever_the_conversation_shows(store, search, is_found):
    task_with(
        store,
        "Holiday",
        Request(text="The Café menu, 賃貸契約書", attachments=["/private/lease.pdf"]),
        ModelCall(job="j", prompt=[Message(role="user", content="prompted")], output="", model="m"),
        Reply(text="Don\u2019t end the tenancy of a\\_b in C++"),
        Paused(decision=Decision(kind="choice", prompt="Which monitor?")),
        Feedback(reply=1, kind="note", text="Shorter"),
    )
    assert bool(store.log.tasks(search)) == is_found


def test_every_word_narrows_and_the_limit_keeps_the_newest(store):
    tasks = [task_with(store, "T", Reply(text=f"common {'rarest' * (n < 2)}")) for n in range(20)]
    assert [task.id for task in store.log.tasks("rarest t mon")] == tasks[1::-1]
    assert [task.id for task in store.log.tasks("common", 2)] == tasks[:-3:-1]


def test_an_excerpt_shows_the_word_as_it_was_written(store):
    task = task_with(store, "Flat", Reply(text="One two three four five\nthe Straße ends."))
    assert store.log.search.excerpt(task, "Flat", "flat strasse") == "…five the Straße ends."
    assert store.log.search.excerpt(task, "Flat", "flat") == ""


def test_the_copy_goes_with_a_task_or_a_folder(store, tmp_path):
    deleted = task_with(store, "A", Reply(text="Zanzibar"))
    reader = task_with(store, "B", Request(text="Read it"))
    store.log.record_source(reader, str(tmp_path / "a.txt"))
    store.log.append(reader, Reply(text="Quokka"))
    assert on_disk(store, b"zanzibar")
    erasing.erase_task(store, deleted)
    erasing.erase_folder(store, tmp_path)
    assert not on_disk(store, b"zanzibar")
    assert not on_disk(store, b"quokka")
    assert [len(store.log.tasks(word)) for word in ("zanzibar", "quokka", "read")] == [0, 0, 1]


def test_an_event_that_is_rewritten_is_found_by_its_new_words_alone(store):
    task_with(store, "A", Reply(text="I like quinces and pears"))
    store.db.execute("UPDATE events SET data = replace(data, 'quinces', '[forgotten]')")
    store.db.scrub()
    assert not on_disk(store, b"quinces")
    assert [len(store.log.tasks(word)) for word in ("quinces", "pears")] == [0, 1]
