from sayso.store import Store


class Remotes:
    def __init__(self, store: Store) -> None:
        self._store = store
