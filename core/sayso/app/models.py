from sayso.store import Store


class Models:
    def __init__(self, store: Store) -> None:
        self._store = store
