import pytest


class Pip:
    """Stands in for pip. It fails on any argument in `refused`."""

    def __init__(self, environment):
        self.environment, self.calls, self.refused = environment, [], set()

    def __call__(self, *arguments, tentative=False):
        self.calls.append(arguments)
        if not self.refused.isdisjoint(arguments):
            return False
        if "--editable" in arguments:
            self.environment.program("sayso").touch()
        return True


@pytest.fixture
def module(launcher, tmp_path, monkeypatch):
    module = launcher("environment")
    monkeypatch.setattr(module, "ROOT", tmp_path)
    for name in ("PINS", "PYPROJECT"):
        monkeypatch.setattr(module, name, tmp_path / name)
        (tmp_path / name).write_text("torch==2.13.0\n")
    return module


@pytest.fixture
def environment(module, tmp_path):
    environment = module.Environment(tmp_path / ".venv")
    environment.python.parent.mkdir(parents=True)
    environment.python.touch()
    environment._has_pip = lambda: True
    return environment


@pytest.fixture
def pip(environment):
    environment._pip = Pip(environment)
    return environment._pip


def installs(environment, pip, dev=False):
    pip.calls.clear()
    environment.prepare(dev)
    return bool(pip.calls)


def test_torch_comes_first_and_a_second_start_installs_nothing(environment, pip):
    assert installs(environment, pip)
    assert pip.calls[0][1].startswith("torch==2.13.0")
    assert not installs(environment, pip)


def test_the_first_test_run_adds_the_tools_once(environment, pip):
    runs = [installs(environment, pip, dev) for dev in (False, True, False, True)]
    assert runs == [True, True, False, False]


@pytest.mark.parametrize("changed", ["PINS", "PYPROJECT"])
def test_a_change_of_dependencies_installs_again(environment, pip, tmp_path, changed):
    environment.prepare(dev=False)
    (tmp_path / changed).write_text("torch==2.13.0\nsix==1\n")
    assert installs(environment, pip)


def test_an_install_that_was_cut_off_is_taken_up_again(module, environment, pip):
    pip.refused = {"--editable"}
    with pytest.raises(module.SetupError, match="start again"):
        environment.prepare(dev=False)
    site = environment.folder / "lib" / "python3.11" / "site-packages"
    for name in ("torch-2.13.0+cpu.dist-info", "half-1.dist-info", "~alf"):
        (site / name).mkdir(parents=True)
    (site / "torch-2.13.0+cpu.dist-info" / "INSTALLER").touch()
    pip.refused = set()
    assert installs(environment, pip)
    assert [each.name for each in site.iterdir()] == ["torch-2.13.0+cpu.dist-info"]
    assert "torch" not in str(pip.calls)


def test_two_starts_do_not_install_at_once(module, environment, pip):
    with (
        module._alone(environment.folder / "sayso-installing"),
        pytest.raises(module.SetupError, match="Another start"),
    ):
        environment.prepare(dev=False)
    assert installs(environment, pip)


def test_with_no_cpu_build_to_be_had_the_usual_one_is_taken(module, environment, pip, monkeypatch):
    sources = module.torch_sources("2.13.0", "linux", has_nvidia_card=False)
    monkeypatch.setattr(module, "torch_sources", lambda *_: sources)
    pip.refused = {"torch==2.13.0+cpu"}
    environment.prepare(dev=False)
    tried = [(call[1], "--index-url" in str(call)) for call in pip.calls[:3]]
    assert tried == [
        ("torch==2.13.0+cpu", False),
        ("torch==2.13.0+cpu", True),
        ("torch==2.13.0", False),
    ]


@pytest.mark.parametrize(
    ("platform", "card", "build"),
    [
        ("linux", False, "+cpu"),
        ("linux", True, ""),
        ("darwin", False, ""),
        ("win32", False, ""),
        ("win32", True, "+cu130"),
    ],
)
def test_the_build_of_torch_suits_the_machine(module, platform, card, build):
    assert module.torch_sources("2.13.0", platform, card)[0][0] == f"torch==2.13.0{build}"
