"""What the user agrees to when a remote model teaches during practice. Light to import."""

from sayso.store.settings import Remote

MOST_QUESTIONS = 200


def terms(remote: Remote) -> str:
    """What a front end shows before it starts practice with this teacher."""
    return (
        f"Up to {MOST_QUESTIONS} short questions go to {remote.model} at {remote.url} each time "
        "this practice starts or resumes. Each holds a made-up request about Sayso's sample "
        "folder or practice sites, and the moves on offer. Nothing from your folders, tasks, "
        "memory or rules is sent. They pass the shield and are listed on the Privacy page, but "
        "you do not review them first. The provider may charge for them."
    )
