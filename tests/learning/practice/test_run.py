"""One tiny round, with the real model, the real browser and a real kill."""

import json
import threading

import pytest

from sayso.app import Sayso
from sayso.errors import InputError, SaysoError
from sayso.learning.practice.order import Desk
from sayso.learning.reading import read_examples
from sayso_desktop.browser import OffscreenBrowser

pytestmark = pytest.mark.real_model

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def everything_in(folder):
    return {
        path: (path.is_file() and path.read_bytes(), path.lstat().st_mtime_ns, path.lstat().st_mode)
        for path in (folder, *folder.rglob("*"))
    }


def test_a_killed_round_goes_on_to_a_candidate_and_touches_nothing_real(
    home, tmp_path, monkeypatch
):
    monkeypatch.setenv("SAYSO_MODEL", MODEL)
    (mine := tmp_path / "Mine" / "Boat").mkdir(parents=True)
    (mine / "rigging.md").write_text("- shackles\n- mainsheet\n")
    (mine.parent / "tide table.txt").write_text("High water at 06:12\n")
    before, journal = everything_in(mine.parent), Desk(home).work / "round-0.jsonl"
    with Sayso(home) as sayso:
        job = sayso.practice.start(0.15, folders=[mine.parent], trial=False)
        while not (job.done or (journal.exists() and b"\n" in journal.read_bytes())):
            threading.Event().wait(0.02)
        job._session._process.kill()
        with pytest.raises(SaysoError, match="killed"):
            job.wait()
        played = journal.read_bytes().count(b"\n")
        assert sayso.practice.paused() is not None

        result = sayso.practice.resume(browser=OffscreenBrowser()).wait()
        (adapter,) = sayso.learning.adapters.all()
        assert (adapter.id, adapter.method) == (result["adapter"], "practice")
        assert int(result["report"][0].split()[2]) >= played
        assert (sayso.settings.adapter, sayso.practice.paused()) == (None, None)
        assert sayso.tasks.all() == sayso.memory.all() == sayso.learning.entries() == []

        rows = Desk(home).rows
        assert [each.name for each in Desk(home).root.iterdir()] == [rows.name]
        assert {json.loads(line)["written_by"] for line in rows.open()} == {"model"}
        assert len(read_examples(rows, None)[0]) == adapter.rows
        kept = {each.name for each in (home / "adapters" / adapter.id).iterdir()}
        assert {"adapter_model.safetensors", "self-model.safetensors"} <= kept
    assert everything_in(mine.parent) == before


def test_bad_orders_are_refused_before_any_work(home, tmp_path):
    with Sayso(home) as sayso:
        sayso.remotes.add("tutor", url="https://tutor.example/v1", model="big")
        for arguments, cause in (
            ({"minutes": 0}, "more than 0"),
            ({"minutes": float("nan")}, "more than 0"),
            ({"minutes": 481}, "at most 480"),
            ({"folders": [tmp_path / "gone"]}, "gone"),
            ({"teacher": "nobody"}, "no remote model"),
            ({"teacher": "tutor", "folders": [tmp_path]}, "only the samples"),
        ):
            with pytest.raises(InputError, match=cause):
                sayso.practice.start(**arguments)
        with pytest.raises(InputError, match="No practice is paused"):
            sayso.practice.resume()
