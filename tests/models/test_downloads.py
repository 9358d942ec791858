import huggingface_hub
import pytest

from sayso.errors import Cancelled, InputError, SaysoError
from sayso.models.downloads import fetch, first_available, local_folder, require_folder
from sayso.models.files import check_digests

NAME, WEIGHTS = "maker/model", "model.safetensors"


def quietly(*_):
    pass


@pytest.fixture
def files(hub, tiny):
    hub.publish(NAME, tiny("qwen3"))
    return hub.models[NAME]


def test_several_models_come_as_one_step_with_sizes(hub, files):
    hub.models["maker/other"], reports = files, []
    fetch([NAME, "maker/other"], lambda *report: reports.append(report))
    fractions = [fraction for _, fraction in reports]
    assert fractions == sorted(fractions)
    assert (fractions[0], fractions[-1]) == (0, 1)
    assert reports[-1][0] == "Downloading maker/other: 5 MB of 5 MB in all"
    assert (local_folder(NAME) / WEIGHTS).read_bytes() == files[WEIGHTS]
    assert huggingface_hub.try_to_load_from_cache(NAME, WEIGHTS) == str(
        local_folder(NAME) / WEIGHTS
    )


def test_what_is_on_disk_needs_no_network(hub, files, tiny):
    assert local_folder(NAME) is None
    assert not hub.requests
    fetch([NAME], quietly)
    hub.requests.clear()
    fetch([NAME, str(tiny("qwen3"))], quietly)
    assert not hub.requests


def test_code_and_pickles_are_never_downloaded(hub, files):
    files |= {"modeling.py": b"", "pytorch_model.bin": b"", "../config.json": b""}
    fetch([NAME], quietly)
    assert {path.suffix for path in local_folder(NAME).iterdir()} == {".json", ".safetensors"}
    hub.models["maker/old"] = {name: files[name] for name in ("config.json", "pytorch_model.bin")}
    with pytest.raises(SaysoError, match="pickle"):
        fetch(["maker/old"], quietly)


@pytest.mark.parametrize("resumes", [True, False])
def test_a_cancelled_download_goes_on_where_it_stopped(hub, files, resumes):
    hub.resumes, fractions = resumes, [0]
    with pytest.raises(Cancelled):
        fetch([NAME], lambda _, done: fractions.append(done), lambda: fractions[-1] > 0.4)
    assert local_folder(NAME) is None
    hub.sent.clear()
    fetch([NAME], quietly)
    ((name, start),) = hub.sent
    assert (name, start > 0) == (WEIGHTS, resumes)
    assert (local_folder(NAME) / WEIGHTS).read_bytes() == files[WEIGHTS]


def test_a_connection_that_keeps_dropping_gets_there(hub, files):
    hub.tamper = lambda _, content: content[:400_000]
    fetch([NAME], quietly)
    assert (local_folder(NAME) / WEIGHTS).read_bytes() == files[WEIGHTS]


@pytest.mark.parametrize("file", [WEIGHTS, "config.json"])
def test_a_file_damaged_on_its_way_is_thrown_away(hub, files, file):
    hub.tamper = lambda name, content: content[:-1] + b"!" if name == file else content
    with pytest.raises(SaysoError, match=f"{file} was damaged"):
        fetch([NAME], quietly)
    assert local_folder(NAME) is None
    hub.tamper = lambda _, content: content
    fetch([NAME], quietly)
    assert (local_folder(NAME) / file).read_bytes() == files[file]


def test_a_file_damaged_on_disk_is_named_and_alone_fetched_again(hub, files):
    fetch([NAME], quietly)
    (local_folder(NAME) / WEIGHTS).write_bytes(files[WEIGHTS][:-9])
    with pytest.raises(SaysoError, match=r"damaged.*sayso models get maker/model"):
        require_folder(NAME)
    hub.sent.clear()
    fetch([NAME], quietly)
    assert hub.sent == [(WEIGHTS, 0)]


def test_a_download_keeps_its_digest_for_later_checks(files):
    fetch([NAME], quietly)
    check_digests(local_folder(NAME))
    (local_folder(NAME) / WEIGHTS).write_bytes(files[WEIGHTS][:-1] + b"!")
    with pytest.raises(SaysoError, match="damaged"):
        check_digests(local_folder(NAME))


def test_an_unreachable_hub_is_a_message(hub):
    hub.close()
    with pytest.raises(SaysoError, match="cannot be reached"):
        fetch([NAME], quietly)


def test_offline_mode_is_respected(hub, files, monkeypatch):
    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
    with pytest.raises(SaysoError, match="HF_HUB_OFFLINE"):
        fetch([NAME], quietly)
    assert not hub.requests


@pytest.mark.parametrize("name", ["", "/no/such/folder", "a/b/c", "two words", "a/..", "x" * 300])
def test_a_name_that_is_neither_folder_nor_model_goes_nowhere(hub, name):
    assert local_folder(name) is None
    with pytest.raises(InputError, match="neither a folder nor a hub name"):
        fetch([name], quietly)
    assert not hub.requests


def test_falling_back_says_so(files):
    said = []
    assert first_available(["maker/gone", NAME], lambda line, _: said.append(line)) == NAME
    assert "maker/gone cannot be downloaded" in said[0]
    with pytest.raises(SaysoError, match="no model called maker/lost"):
        first_available(["maker/gone", "maker/lost"], quietly)
