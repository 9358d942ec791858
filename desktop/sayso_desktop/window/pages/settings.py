"""Settings: the model, providers, folders, permissions, tool servers, the web and storage."""

from sayso_desktop.window.pages.appearance import Appearance
from sayso_desktop.window.pages.lists import Folders, Providers
from sayso_desktop.window.pages.model import ModelChooser, ModelSetup
from sayso_desktop.window.pages.parts import Page, section
from sayso_desktop.window.pages.permissions import Permissions
from sayso_desktop.window.pages.servers import Servers
from sayso_desktop.window.pages.storage import StorageSettings
from sayso_desktop.window.pages.web import WebSettings
from sayso_desktop.window.session import Session


class SettingsPage(Page):
    def __init__(self, session: Session) -> None:
        setup = ModelSetup(session)
        super().__init__(
            "Settings",
            "What Sayso thinks with, where it may work, and what it keeps.",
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
            section("Permissions", "What Sayso may do without asking you.", Permissions(session)),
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
            section(
                "Storage",
                "All of it stays on this device, and relies on the disk's encryption.",
                StorageSettings(session),
            ),
            Appearance(session),
        )
