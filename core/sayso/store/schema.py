"""A database's migrations, known by name without sqlite-utils.

Importing that library takes longer than all the rest of a command, since it loads NumPy and pandas
where they are installed. So it is imported only when there is a migration to apply.
"""

import sqlite3
from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import sqlite_utils

Migration = Callable[["sqlite_utils.Database"], None]


class Schema:
    def __init__(self, name: str) -> None:
        self._name = name
        self._migrations: dict[str, Migration] = {}

    def __call__(self) -> Callable[[Migration], Migration]:
        """Add the decorated function, which is recorded under its name once it has run."""
        return lambda migration: self._migrations.setdefault(migration.__name__, migration)

    @property
    def names(self) -> set[str]:
        return set(self._migrations)

    def applied(self, connection: sqlite3.Connection) -> set[str]:
        if not connection.execute("PRAGMA table_info(_sqlite_migrations)").fetchall():
            return set()
        sql = "SELECT name FROM _sqlite_migrations WHERE migration_set = ?"
        return {name for (name,) in connection.execute(sql, (self._name,))}

    def apply(self, connection: sqlite3.Connection) -> None:
        """Run those that are pending, each in a transaction of its own."""
        import sqlite_utils

        migrations = sqlite_utils.Migrations(self._name)
        for migration in self._migrations.values():
            migrations()(migration)
        migrations.apply(sqlite_utils.Database(connection, execute_plugins=False))
