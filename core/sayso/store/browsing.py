"""Cookies and site storage. They are credentials, so they stay out of the log and its exports."""

import json

from sayso.store.database import Database


class Browsing:
    def __init__(self, db: Database) -> None:
        self._db = db

    def session(self, task: str) -> str | None:
        session: str | None = self._db.value("SELECT session FROM tabs WHERE task = ?", task)
        return session

    def keep_session(self, task: str, session: str, *, signed_in: bool) -> None:
        """One that is `signed_in` is dropped when its task is done."""
        self._db.execute(
            "REPLACE INTO tabs SELECT id, ?1, ?2 FROM tasks WHERE id = ?3 "
            "AND NOT (?2 AND state = 'done')",
            session,
            signed_in,
            task,
        )

    def addresses_visited(self) -> list[str]:
        """In any task, each with the user's leave."""
        rows = self._db.rows(
            "SELECT DISTINCT json_extract(data, '$.url') FROM events "
            "WHERE type = 'browsed' AND json_extract(data, '$.action') = 'arrive'"
        )
        return [url for (url,) in rows]

    def logins(self) -> dict[str, list[str]]:
        """The cookies that the user asked to keep, by site."""
        rows = self._db.rows("SELECT site, cookies FROM logins ORDER BY site")
        return {site: json.loads(cookies) for site, cookies in rows}

    def keep_login(self, site: str, cookies: list[str]) -> None:
        self._db.execute("REPLACE INTO logins VALUES (?, ?)", site, json.dumps(cookies))

    def forget_login(self, site: str) -> bool:
        """The tasks that were given its cookies lose their sessions too."""
        with self._db.transaction():
            for cookie in self.logins().get(site, ()):
                pair = json.dumps(cookie.partition(";")[0])[1:-1]
                self._db.execute("DELETE FROM tabs WHERE instr(session, ?)", pair)
            found = self._db.execute("DELETE FROM logins WHERE site = ?", site).rowcount
        self._db.scrub()
        return bool(found)
