import pytest
from markdown_it import MarkdownIt

from sayso.app import Sayso
from sayso.errors import InputError
from sayso.events import APPROVE, DENY, Answer, Citation, Decision, Feedback, Paused, Reply, Request


@pytest.fixture
def tasks(home):
    with Sayso(home) as sayso:
        yield sayso.tasks


def test_a_task_reads_as_its_conversation_with_each_reply_as_it_was_left(store, tasks):
    log, task = store.log, store.log.create("A *list*")
    asked = Decision(
        kind="approval",
        prompt="Save it?",
        options=(APPROVE, DENY),
        preview="+```",
        preview_format="diff",
    )
    log.append(task, Request(text="# Add\nmilk", attachments=["/home/ada/list.md"]))
    log.append(task, Paused(decision=asked))
    log.append(task, Answer(decision=asked.id, option="deny", reason="Not yet"))
    first = log.append(task, Reply(text="First", citations=[Citation(path="/x/a.pdf", page=2)]))
    log.append(task, Reply(text="Second", alternative_to=first.id))
    log.append(task, Feedback(reply=first.id, kind="edit", text="Mine"))
    title, _, *rest = tasks.markdown(task).split("\n\n")
    assert title == r"# A \*list\*"
    assert rest == [
        *("## You", "> \\# Add  \n> milk", "Attached: list.md"),
        *("## Sayso", "**Save it?**", "````diff\n+```\n````"),
        *("## You", "*Chose:* Deny", "> Not yet"),
        *("## Sayso", "Mine", "Sources:", "- \\[1] a.pdf, page 2\n"),
    ]


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        ("![x](http://a.test/x.png)", '!<a href="http://a.test/x.png">x</a>'),
        ("<img src=x> and \\<img src=y>", "&lt;img src=x&gt; and &lt;img src=y&gt;"),
        ("`<b>` if 1 < 2", "<code>&lt;b&gt;</code> if 1 &lt; 2"),
        ("```\n<img src=x>\n```", "<code>&lt;img src=x&gt;\n</code>"),
        ("```py\ncut_off(<img", "cut_off(&lt;img\n</code>"),
        ("`a\nb` <img src=x> `c`", "&lt;img src=x&gt;"),
        ("| a | b |\n|-|-|\n| `x | <img src=x> ` |", "img src=x"),
    ],
)
def test_no_reply_makes_a_viewer_load_anything_or_swallows_the_rest(store, tasks, reply, shown):
    task = store.log.create("T")
    store.log.append(task, Reply(text=reply))
    store.log.append(task, Request(text=reply))
    page = MarkdownIt("js-default", {"html": True}).render(tasks.markdown(task))
    assert shown in page
    assert "<img" not in page
    assert "<h2>You</h2>" in page


def test_saving_replaces_a_file_only_when_told_to(store, tasks, tmp_path):
    task, path = store.log.create("T"), tmp_path / "t.md"
    path.write_text("mine")
    for place, cause in (
        (path, "exists"),
        (tmp_path, "not a file"),
        (path / "x", "not be written"),
    ):
        with pytest.raises(InputError, match=cause):
            tasks.save_markdown(task, place)
    assert path.read_text() == "mine"
    tasks.save_markdown(task, path, replace=True)
    assert path.read_text("utf-8") == tasks.markdown(task)


def test_a_renamed_task_keeps_its_place_and_is_found_by_its_title(store, tasks):
    older, newer = store.log.create("Old"), store.log.create("New")
    tasks.rename(older, "  Tax\nreturn ")
    assert [(task.id, task.title) for task in tasks.all()] == [
        (newer, "New"),
        (older, "Tax return"),
    ]
    assert [task.id for task in tasks.all("tax")] == [older]
    for task, title, cause in ((older, " ", "empty"), ("t0", "x", "no task")):
        with pytest.raises(InputError, match=cause):
            tasks.rename(task, title)
