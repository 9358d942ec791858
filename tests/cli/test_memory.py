import json

from tests.cli.test_remote import sayso


def test_list_pin_and_forget(store):
    task = store.log.create("Tidy up")
    store.memories.add(task, 1, "procedure", "tidy:x", "To tidy Downloads: sort by year", {})
    assert sayso("memory", "pin", "1").returncode == 0
    listed = json.loads(sayso("memory", "list", "--json").stdout)
    assert (listed["task"], listed["pinned"]) == (task, True)
    assert [sayso("memory", "forget", "1").returncode for _ in range(2)] == [0, 2]


def test_an_unknown_amount_of_asking_names_the_known_ones():
    refused = sayso("memory", "asking", "never")
    assert (refused.returncode, "rarely, balanced or often" in refused.stderr) == (2, True)
