from sayso.store import Store


class Learning:
    def __init__(self, store: Store) -> None:
        self._store = store
