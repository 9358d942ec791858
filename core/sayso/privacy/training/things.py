"""Invented products, versions, drugs and phrases: what looks like a name or a code, and is none."""

import random
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from faker import Faker

_LANGUAGES = {"en": "en_US", "de": "de_DE", "fr": "fr_FR", "es": "es_ES"}
_OTHERS = ("it_IT", "nl_NL", "da_DK", "cs_CZ", "ru_RU")
_CODES = ("?###", "??##??", "??####?", "?##?-?", "###", "####?", "?#", "??-###", "???##-####?")
_VERSIONS: tuple[str, ...] = ("%.#.#", "%.%#.#", "#.%#", "%.#.#-%", "%.%#.#rc%")
_VERSIONS += ("%.%#.#-%ubuntu#.#", "%#.#.####.##")
_VERSIONS += ("%.#.#+build%#", "%:%.#-%+deb1#u#", "%.#.#.RELEASE", "%.#.#-beta.%")


class Things:
    def __init__(self, chance: random.Random, lists: Mapping[str, Sequence[str]]) -> None:
        self._chance = chance
        self._lists = lists
        self._faker = Faker("en_US", use_weighting=False)
        self._faker.seed_instance(chance.random())
        locales = (*_LANGUAGES.values(), *_OTHERS)
        self._words = {locale: Faker(locale).get_words_list() for locale in locales}

    def slots(self) -> dict[str, tuple[str, Callable[[], object]]]:
        """For each slot, its label and what fills it."""
        pick, faker = self._chance.choice, self._faker
        nouns = [word for word in self._words["de_DE"] if word.istitle()]
        plain: dict[str, Callable[[], object]] = {
            "word": partial(faker.word, "noun"),
            "phrase": self._phrase,
            "namesake": faker.last_name,
            "model": self._model,
            "sku": self._code,
            "package": self._package,
            "version": lambda: faker.numerify(pick(_VERSIONS)),
            "file": lambda: f"{self._package().lower()}{pick(['', '_v2', '-1.4'])}.{self._type()}",
            "hex": lambda: faker.sha1()[: pick([7, 8, 12])],
            "decimal": lambda: pick(["{:.2f}", "{:,.2f}"]).format(10 ** self._chance.uniform(0, 4)),
            "de_noun": partial(pick, nouns),
            "other_words": lambda: self._sentence(pick(_OTHERS)),
        }
        plain |= {f"{key}_words": partial(self._sentence, each) for key, each in _LANGUAGES.items()}
        return {name: ("plain", make) for name, make in plain.items()} | {
            "drug": ("health", self._drug)
        }

    def _listed(self, name: str) -> str:
        return self._chance.choice(self._lists[name])

    def _coined(self) -> str:
        return "".join(self._chance.sample(self._lists["syllable"], self._chance.randint(2, 3)))

    def _phrase(self) -> str:
        words = [self._faker.word(part) for part in ("adjective", "noun", "noun")]
        return " ".join(words[self._chance.randrange(3) :]).title()

    def _sentence(self, locale: str) -> str:
        first, *rest = self._chance.sample(self._words[locale], self._chance.randint(4, 10))
        return " ".join([first.title(), *rest])

    def _code(self) -> str:
        return self._faker.bothify(self._chance.choice(_CODES)).upper()

    def _model(self) -> str:
        pick = self._chance.choice
        brand = pick([self._listed("brand"), self._listed("companies"), self._coined().title()])
        line = pick(
            [self._listed("stem"), self._coined().title(), self._faker.word("noun").title()]
        )
        extras = self._chance.sample([line, self._listed("series")], self._chance.randint(0, 2))
        return " ".join([brand, *extras[:1], self._code(), *extras[1:]])

    def _package(self) -> str:
        word = self._chance.choice([self._coined(), self._faker.word("noun")])
        forms = (
            "{0}",
            "{1}",
            "{1}DB",
            "py{0}",
            "lib{0}2",
            "{0}-core",
            "{1}.js",
            "{1}Kit",
            "{0}_io",
        )
        return self._chance.choice(forms).format(word, word.title())

    def _type(self) -> str:
        return self._chance.choice(
            ["py", "ts", "java", "cpp", "yaml", "log", "tar.gz", "whl", "so.1"]
        )

    def _drug(self) -> str:
        coined = self._coined() + self._listed("drug_ending")
        return self._chance.choice([*[self._listed("drug")] * 3, coined, coined.title()])
