"""The extractive reader is a large download, so it is fetched when a step first wants it."""

from sayso.agent.work import Work
from sayso.errors import SaysoError
from sayso.models.catalogue import EXTRACTOR
from sayso.models.downloads import fetch, local_folder
from sayso.models.encoders import Extractor
from sayso.store.live import Live


def extractor_for(work: Work) -> Extractor | None:
    return work.resources.extractor if fetch_extractor(work) else None


def fetch_extractor(work: Work) -> bool:
    """False if it cannot be had, which the user is told. Each step that uses it can do without."""

    if not work.resources.may_download:
        return local_folder(EXTRACTOR) is not None

    def report(message: str, fraction: float | None) -> None:
        work.step.show(Live(message, fraction=fraction))

    try:
        fetch([EXTRACTOR], report, work.step.cancelled)
    except SaysoError:
        work.step.tell(
            "The model that reads closely could not be downloaded, so this is less exact. "
            "The next task will try again."
        )
        return False
    return True
