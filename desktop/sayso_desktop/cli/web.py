"""Commands for the browser: the demo shop, the search provider and kept log-ins."""

import contextlib
import threading
from typing import Annotated

import typer

from sayso_desktop.cli.console import printable, say


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="The demo shop, web search and kept log-ins.", no_args_is_help=True)
    for command in (shop, search, logins, forget):
        group.command()(command)
    app.add_typer(group, name="web")


def shop(port: Annotated[int | None, typer.Option(help="The port on loopback.")] = None) -> None:
    """Serve the demo shop until Ctrl+C."""
    from sayso.app import Sayso

    with Sayso() as sayso, contextlib.suppress(KeyboardInterrupt):
        url = sayso.web.start_shop(port)
        print(url, flush=True)
        say(f'In another terminal, try: sayso run "Order sparkling water from {url}"')
        threading.Event().wait()


def search(
    address: Annotated[str | None, typer.Argument(help="With {query} for the words.")] = None,
    reset: Annotated[bool, typer.Option("--reset", help="Return to the usual provider.")] = False,
) -> None:
    """Show or set the page that searches the web."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        if address or reset:
            sayso.web.set_search(None if reset else address)
        print(printable(sayso.settings.search))


def logins() -> None:
    """List the sites to which you stay logged in."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        for site in sayso.web.logins():
            print(printable(site))


def forget(site: Annotated[str, typer.Argument(show_default=False)]) -> None:
    """Erase a kept log-in."""
    from sayso.app import Sayso

    with Sayso() as sayso:
        sayso.web.forget_login(site)
    say("Erased.")
