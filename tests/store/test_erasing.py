from pathlib import Path

from sayso.events import Erased, Feedback, Message, ModelCall, Reply, Request
from sayso.store import Store, erasing
from sayso.store.adapters import Adapter
from sayso.store.live import Live

SECRET = "Quillfeather"


def on_disk(home, text):
    return any(text.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())


def task_that_read(store, folder, request="Sum it up", secret=SECRET):
    task = store.log.create(request)
    store.log.append(task, Request(text=request))
    store.log.append(task, Reply(text="Before the file"))
    store.log.record_source(task, str(folder))
    prompt = (Message(role="user", content=f"{secret} " * 5000),)
    store.log.append(task, ModelCall(job="talk", prompt=prompt, output=secret, model="m"))
    reply = store.log.append(task, Reply(text=secret))
    store.log.append(task, Feedback(reply=reply.id, kind="edit", text=f"Dear {secret}"))
    store.live.show(task, Live("Writing", text=secret))
    store.versions.save(task, Path(folder, "a.txt"), secret.encode())
    return task


def test_a_deleted_task_is_in_no_file_though_another_process_has_the_log_open(store, home):
    other = Store(home)
    kept = task_that_read(store, "/work", secret="Harmless")
    task = task_that_read(store, "/work", request=f"About {SECRET}")
    assert other.log.events(task)
    assert on_disk(home, SECRET)
    erasing.erase_task(store, task)
    assert not on_disk(home, SECRET)
    assert [each.id for each in other.log.tasks()] == [kept]
    assert on_disk(home, "Harmless")


def test_deleting_first_names_what_would_be_lost(store):
    task = task_that_read(store, "/work")
    store.adapters.save(
        Adapter(id="a1", base_model="m", method="sft", rows=1, final_loss=1), [task]
    )
    assert erasing.loss_from_task(store, task) == erasing.Loss(
        (task,), (Path("/work/a.txt"),), ("a1",)
    )


def test_revoking_a_folder_erases_its_text_and_keeps_the_rest(store, home):
    task = task_that_read(store, "/clients/ames")
    neighbour = task_that_read(store, "/clients-old", secret="Harmless")
    untouched = store.log.events(neighbour)
    assert erasing.loss_from_folder(store, Path("/clients")).tasks == (task,)
    erasing.erase_folder(store, Path("/clients"))
    assert not on_disk(home, SECRET)
    events = store.log.events(task)
    assert [event.text for event in events[:2]] == ["Sum it up", "Before the file"]
    assert [e.was for e in events if isinstance(e, Erased)] == ["model_call", "reply", "feedback"]
    assert store.log.events(neighbour) == untouched
