"""Settings: the model, providers, folders, tool servers, the web and appearance."""

from functools import partial

from sayso_desktop.window.pages.lists import Folders, Providers
from sayso_desktop.window.pages.model import ModelChooser, ModelSetup
from sayso_desktop.window.pages.parts import Page, section
from sayso_desktop.window.pages.servers import Servers
from sayso_desktop.window.pages.web import WebSettings
from sayso_desktop.window.session import Session
from sayso_desktop.window.widgets.controls import Tabs


class SettingsPage(Page):
    def __init__(self, session: Session) -> None:
        setup = ModelSetup(session)
        themes = Tabs({"system": "System", "light": "Light", "dark": "Dark"})
        themes.set_current(session.settings.theme)
        themes.chosen.connect(lambda theme: session.do(partial(session.sayso.set_theme, theme)))
        super().__init__(
            "Settings",
            "What Sayso thinks with, and where it may work.",
            section(
                "Model",
                "It runs on this device, and does the work unless you choose a provider.",
                setup,
                ModelChooser(session, setup),
            ),
            section(
                "Providers",
                "Larger models elsewhere. Personal details are hidden before anything goes to one.",
                Providers(session),
            ),
            section(
                "Folders",
                "Sayso reads only inside these, and asks before it changes anything.",
                Folders(session),
            ),
            section(
                "Tool servers",
                "MCP servers give Sayso more tools. Each asks first, until you say otherwise.",
                Servers(session),
            ),
            section(
                "The web",
                "Sayso's browser has its own cookies, and keeps a log-in only when you ask.",
                WebSettings(session),
            ),
            section("Appearance", "", action=themes),
        )
