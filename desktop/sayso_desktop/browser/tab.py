"""One task's page, with a profile that keeps nothing on disk. It lives on the GUI thread."""

import json
import secrets
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, QUrl, Signal
from PySide6.QtNetwork import QNetworkCookie
from PySide6.QtWebEngineCore import (
    QWebEngineDownloadRequest,
    QWebEngineLoadingInfo,
    QWebEngineNavigationRequest,
    QWebEnginePage,
    QWebEngineProfile,
    QWebEngineScript,
    QWebEngineSettings,
    QWebEngineUrlRequestInfo,
    QWebEngineUrlRequestInterceptor,
)
from PySide6.QtWebEngineWidgets import QWebEngineView

from sayso.tools.web import addresses
from sayso.tools.web.page import Session, Shown
from sayso_desktop.browser.hands import Hands
from sayso_desktop.browser.traffic import Traffic

WORLD = QWebEngineScript.ScriptWorldId.ApplicationWorld
_Resource = QWebEngineUrlRequestInfo.ResourceType
_Status = QWebEngineLoadingInfo.LoadStatus
_RESTORING = """for (const [name, items] of Object.entries((%s)[location.origin] || {})) {
  if (!window[name].length) Object.assign(window[name], items);
}"""


class Tab(QObject):
    driver_changed = Signal()

    def __init__(self, session: Session, downloads: Path) -> None:
        super().__init__()
        self.traffic = Traffic()
        self.storage = dict(session.storage)
        self.signed_in = session.signed_in
        self.secrets: set[str] = set()
        """What was typed into secret fields, so that a page's echo of it can be blanked."""
        self.shown: list[Shown] = []
        self.is_loading = self.has_crashed = False
        self.failure = self.said = self.asked = self.confirms = self.restored = ""
        self.download: QWebEngineDownloadRequest | None = None
        self.downloads = downloads
        self._cookies: dict[tuple[bytes, str, str], QNetworkCookie] = {}
        self._token = secrets.token_hex(16)
        self._profile = profile = QWebEngineProfile()
        self._interceptor = _Interceptor(self.traffic)
        profile.setUrlRequestInterceptor(self._interceptor)
        profile.downloadRequested.connect(self._download)
        jar = profile.cookieStore()
        jar.cookieAdded.connect(lambda c: self._cookies.update({_key(c): QNetworkCookie(c)}))
        jar.cookieRemoved.connect(self._removed)
        self.page = _Page(profile, self)
        self.view = QWebEngineView(self.page)
        self.view.setAccessibleName("Web page")
        Hands(self.view, self.traffic)
        self._set_up(self.page)
        for cookie in session.cookies:
            self._put(cookie)
        self._inject(f"{{ const TOKEN = {json.dumps(self._token)};\n{_scripts()} }}")
        self._inject(_RESTORING % json.dumps(session.storage), name="storage")

    @property
    def cookies(self) -> tuple[str, ...]:
        return tuple(
            sorted(bytes(c.toRawForm().data()).decode("latin-1") for c in self._cookies.values())
        )

    def let_user_drive(self, drives: bool) -> None:
        if drives != self.traffic.user_drives:
            self.traffic.user_drives = drives
            self.signed_in |= drives
            self.driver_changed.emit()

    def open_typed(self, address: str) -> str | None:
        """Open what the user typed into the address bar, or return why not."""
        url = addresses.complete(address.strip())
        if why := addresses.refusal(url, {addresses.site_of(url)}):
            return why
        self.traffic.sites.add(addresses.site_of(url))
        self.shown.append(Shown(action="open", url=url))
        self.page.load(QUrl(url))
        return None

    def show_again(self, markup: str, url: str) -> None:
        self.restored = url
        self.page.setHtml(markup, QUrl(url))

    def hear(self, message: str) -> None:
        if not message.startswith(self._token):
            return
        told: dict[str, Any] = json.loads(message.removeprefix(self._token))
        if (secret := told.get("secret")) is not None:
            self.secrets -= {secret[:-1]}  # It comes a letter at a time.
            self.secrets.add(secret)
        elif self.traffic.user_drives:
            move = Shown(url=self.page.url().toString(), **told)
            last = self.shown[-1] if self.shown else None
            if (
                last
                and move.action == "type"
                and last.model_copy(update={"text": move.text}) == move
            ):
                self.shown.pop()
            self.shown.append(move)

    def close(self) -> None:
        """A profile must outlive its page."""
        self.view.deleteLater()
        self.page.destroyed.connect(self._profile.deleteLater)
        self.page.deleteLater()

    def _set_up(self, page: QWebEnginePage) -> None:
        switch = QWebEngineSettings.WebAttribute
        for name, is_on in {
            switch.PdfViewerEnabled: False,
            switch.ErrorPageEnabled: False,
            switch.WebRTCPublicInterfacesOnly: True,
            switch.FocusOnNavigationEnabled: False,
        }.items():
            page.settings().setAttribute(name, is_on)
        schemes = QWebEngineSettings.UnknownUrlSchemePolicy.DisallowUnknownUrlSchemes
        page.settings().setUnknownUrlSchemePolicy(schemes)
        page.navigationRequested.connect(self._navigate)
        page.newWindowRequested.connect(lambda request: page.load(request.requestedUrl()))
        page.permissionRequested.connect(lambda permission: permission.deny())
        page.loadingChanged.connect(self._loading)
        page.renderProcessTerminated.connect(self._crashed)

    def _inject(self, source: str, name: str = "sayso") -> None:
        script = QWebEngineScript()
        script.setName(name)
        script.setSourceCode(source)
        script.setWorldId(WORLD)
        script.setInjectionPoint(QWebEngineScript.InjectionPoint.DocumentCreation)
        script.setRunsOnSubFrames(name == "sayso")
        self.page.scripts().insert(script)

    def _put(self, raw: str) -> None:
        for cookie in QNetworkCookie.parseCookies(raw.encode("latin-1")):
            # Qt's parser widens every domain, and only one that had a dot was ever so wide.
            host = cookie.domain().lstrip(".")
            if f"; domain=.{host}" not in raw:
                cookie.setDomain("")
            origin = QUrl(f"{'https' if cookie.isSecure() else 'http'}://{host}/")
            self._profile.cookieStore().setCookie(cookie, origin)

    def _removed(self, cookie: QNetworkCookie) -> None:
        """Qt reports a cookie that is set again to the same value as removed twice."""
        if self._cookies.pop(_key(cookie), None) is None:
            self._cookies[_key(cookie)] = QNetworkCookie(cookie)

    def _navigate(self, request: QWebEngineNavigationRequest) -> None:
        url = request.url().toString(QUrl.ComponentFormattingOption.FullyEncoded)
        is_form = request.navigationType() == request.NavigationType.FormSubmittedNavigation
        is_ours = self.restored and self.is_loading and url.startswith("data:")
        if is_ours or self.traffic.may_navigate(
            url, is_main=request.isMainFrame(), is_form=is_form
        ):
            if request.isMainFrame() and not is_ours:
                self.restored = ""
            request.accept()
        else:
            request.reject()

    def _loading(self, info: QWebEngineLoadingInfo) -> None:
        self.is_loading = info.status() == _Status.LoadStartedStatus
        if self.is_loading:
            self.has_crashed, self.failure = False, ""
        elif info.status() == _Status.LoadSucceededStatus:
            for script in self.page.scripts().find("storage"):
                self.page.scripts().remove(script)
        elif info.status() == _Status.LoadFailedStatus:
            is_answer = info.errorDomain() == info.ErrorDomain.HttpStatusCodeDomain
            self.failure = f"HTTP {info.errorCode()}" if is_answer else info.errorString()

    def _crashed(self) -> None:
        self.has_crashed, self.is_loading = True, False

    def _download(self, request: QWebEngineDownloadRequest) -> None:
        """It goes to a scratch folder. The agent saves it from there, with the user's approval."""
        if self.download is None and not self.traffic.user_drives:
            self.download = request
            request.setDownloadDirectory(str(self.downloads))
            request.setDownloadFileName(secrets.token_hex(8))
            request.accept()


class _Page(QWebEnginePage):
    """While the agent drives, no dialog opens: what one would have said is noted."""

    def __init__(self, profile: QWebEngineProfile, tab: Tab) -> None:
        super().__init__(profile)
        self._tab = tab

    def javaScriptAlert(self, origin: QUrl | str, message: str) -> None:
        if self._tab.traffic.user_drives:
            super().javaScriptAlert(origin, message)
        else:
            self._tab.said = message[:300]

    def javaScriptConfirm(self, origin: QUrl | str, message: str) -> bool:
        if self._tab.traffic.user_drives:
            return super().javaScriptConfirm(origin, message)
        if self._tab.traffic.opening or (message and message[:300] == self._tab.confirms):
            return bool(self._tab.confirms) or "leave this page" in message
        self._tab.asked = message[:300] or "Are you sure?"
        return False

    def javaScriptPrompt(self, origin: QUrl | str, message: str, default: str) -> tuple[bool, str]:
        if self._tab.traffic.user_drives:
            return super().javaScriptPrompt(origin, message, default)
        self._tab.said = message[:300]
        return False, ""

    def javaScriptConsoleMessage(self, level: object, message: str, line: int, source: str) -> None:
        self._tab.hear(message)

    def chooseFiles(
        self, mode: QWebEnginePage.FileSelectionMode, old: Sequence[str], types: Sequence[str]
    ) -> list[str]:
        """Only the user ever hands a file to a page."""
        return super().chooseFiles(mode, old, types) if self._tab.traffic.user_drives else []


class _Interceptor(QWebEngineUrlRequestInterceptor):
    def __init__(self, traffic: Traffic) -> None:
        super().__init__()
        self._traffic = traffic

    def interceptRequest(self, info: QWebEngineUrlRequestInfo) -> None:
        may = self._traffic.may_request(
            info.requestUrl().toString(QUrl.ComponentFormattingOption.FullyEncoded),
            bytes(info.requestMethod().data()).decode(),
            is_main=info.resourceType() == _Resource.ResourceTypeMainFrame,
            is_call=info.resourceType() == _Resource.ResourceTypeXhr,
        )
        if not may:
            info.block(True)


def _key(cookie: QNetworkCookie) -> tuple[bytes, str, str]:
    return bytes(cookie.name().data()), cookie.domain(), cookie.path()


@cache
def _scripts() -> str:
    folder = files(__package__) / "scripts"
    names = ("controls", "items", "reading", "acting")
    return "\n".join((folder / f"{name}.js").read_text("utf-8") for name in names)
