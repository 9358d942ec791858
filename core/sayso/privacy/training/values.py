"""Invented names, places, numbers and dates for the templates, in the forms that people type."""

import random
import string
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import TypeVar

from faker import Faker

T = TypeVar("T")

_ENGLISH = ("en_US", "en_US", "en_GB", "en_GB", "en_IE", "en_IN", "en_CA", "en_AU", "en_NZ")
_ELSEWHERE: tuple[str, ...] = ("de_DE", "fr_FR", "es_ES", "es_MX", "it_IT", "pt_BR", "nl_NL")
_ELSEWHERE += ("pl_PL", "cs_CZ", "hu_HU", "ro_RO", "sv_SE", "no_NO", "da_DK", "fi_FI", "et_EE")
_ELSEWHERE += ("lt_LT", "hr_HR", "sl_SI", "tr_TR", "az_AZ", "vi_VN", "id_ID")
_NAMES_ONLY: tuple[str, ...] = ("en_IN", "en_PK", "en_KE", "en_NG", "yo_NG", "ig_NG", "zu_ZA")
_NAMES_ONLY += ("tw_GH", "fr_DZ", "en_TH", "uz_UZ", "is_IS", "ga_IE", "ja_JP", "zh_CN", "zh_TW")
_DAYS: tuple[str, ...] = ("%B {d}, %Y", "{d} %B %Y", "{d} %B %Y", "%b {d}, %Y", "{d} %b %Y")
_DAYS += ("%B {th}, %Y", "%B {th}", "{th} %B", "{th} of %B %Y", "%b {d}", "%m/%d/%Y", "%d/%m/%Y")
_DAYS += ("%Y-%m-%d", "%d.%m.%Y", "{m}/{d}/%y", "%d-%b-%Y", "%b. {th} '%y", "{m}/{d}", "{d} %B")
_IDS: tuple[str, ...] = ("########", "#######", "??######", "?#######", "###-##-####", "####/####")
_IDS += ("#####/##", "??-#####", "???-####-###", "### ### ####", "?? ## ## ## ?", "#:##-cv-#####")
_IDS += ("##-##-##", "?#?#?#", "??## ???", "#####", "######", "#?#??##?#?#", "####-####-####")
_IDS += ("???#########",)
_SUMS = ("${:,}", "${:,}.50", "£{:,}", "€{:,}", "${}", "{:,} USD", "EUR {:,}", "Rs. {:,}")
_TAGS = ("{}F", "{}M", "{}f", "{}m", "M{}", "F{}")
_ALPHANUMERIC = string.ascii_letters + string.digits


class Values:
    def __init__(self, chance: random.Random, lists: Mapping[str, Sequence[str]]) -> None:
        self._chance = chance
        self._lists = lists
        self._fakers = {}
        for locale in sorted({*_ENGLISH, *_ELSEWHERE, *_NAMES_ONLY, "ru_RU"}):
            self._fakers[locale] = Faker(locale, use_weighting=False)
            self._fakers[locale].seed_instance(chance.random())
        self._english = self._fakers["en_US"]

    def slots(self) -> dict[str, tuple[str, Callable[[], object]]]:
        """For each slot, its label and what fills it."""
        pick, between, english = self._pick, self._chance.randint, self._english
        return {
            "person": ("person", self._person),
            "first": ("person", lambda: self._name()[0]),
            "last": ("person", lambda: self._name()[1]),
            "initial": ("person", lambda: pick(*string.ascii_uppercase) + "."),
            "cyrillic_name": ("person", self._fakers["ru_RU"].name),
            "han_name": ("person", lambda: self._fakers[pick("zh_CN", "ja_JP")].name()),
            "email": ("email", lambda: f"{self._user()}@{self._host()}"),
            "phone": ("phone", lambda: self._local().phone_number()),
            "street": ("address", lambda: self._local().street_address().replace("\n", ", ")),
            "address": ("address", lambda: self._local().address().replace("\n", pick(", ", "\n"))),
            "postcode": ("address", lambda: self._local().postcode()),
            "url": ("url", self._url),
            "host": ("url", lambda: pick("db.", "mail.", "vpn.", "") + english.domain_name()),
            "user": ("handle", self._user),
            "handle": ("handle", lambda: pick("@", "@", "u/") + self._user()),
            "id": ("number", lambda: english.bothify(pick(*_IDS)).upper()),
            "pin": ("number", lambda: english.numerify("####")),
            "card": ("number", lambda: english.numerify(pick(" ", "-", "").join(["####"] * 4))),
            "iban": ("number", lambda: self._fakers[pick("de_DE", "en_GB", "fr_FR")].iban()),
            "ip": ("number", english.ipv4),
            "secret": ("secret", self._secret),
            "password": ("secret", self._password),
            "city": ("place", lambda: pick(self._listed("known_city"), *[self._town()] * 2)),
            "cyrillic_city": ("place", self._fakers["ru_RU"].city_name),
            "country": ("place", lambda: pick(english.country(), self._listed("known_country"))),
            "company": ("organization", self._company),
            "school": ("organization", lambda: self._institution("known_school", "study")),
            "clinic": ("organization", lambda: self._institution("known_clinic", "care")),
            "court": ("organization", self._court),
            "date": ("date", self._day),
            "monthyear": ("date", lambda: self._date().strftime(pick("%B %Y", "%b %Y", "%m/%Y"))),
            "year": ("date", lambda: self._date().year),
            "years": ("age", lambda: between(2, 95)),
            "age": ("age", self._age),
            "tag": ("age", lambda: pick(*_TAGS).format(between(16, 65))),
            "money": ("money", self._money),
            "job": ("job", lambda: pick(self._listed("job"), english.job().split(",")[0].lower())),
            "body": ("appearance", self._body),
            "library": ("public", lambda: self._listed("software").lower().replace(" ", "-")),
            "n": ("plain", lambda: between(2, 60)),
            "digit": ("plain", lambda: between(1, 9)),
            "pid": ("plain", lambda: between(100, 65000)),
            "big": ("plain", lambda: pick("{}", "{:,}").format(between(1, 500) * pick(10, 1000))),
            "time": ("plain", lambda: self._moment().strftime(pick("%H:%M", "%I:%M %p", "%I%p"))),
            "stamp": ("plain", self._stamp),
        }

    def _pick(self, *options: T) -> T:
        return self._chance.choice(options)

    def _listed(self, name: str) -> str:
        return self._chance.choice(self._lists[name])

    def _local(self) -> Faker:
        return self._fakers[self._pick(*self._pick(_ENGLISH, _ENGLISH, _ELSEWHERE))]

    def _name(self) -> tuple[str, str]:
        faker = self._fakers[self._pick(*self._pick(_ENGLISH, _ELSEWHERE, _NAMES_ONLY))]
        if hasattr(faker, "first_romanized_name"):
            return faker.first_romanized_name(), faker.last_romanized_name()
        return faker.first_name(), faker.last_name()

    def _person(self) -> str:
        (first, last), (middle, second) = self._name(), self._name()
        return self._pick(
            *[f"{first} {last}"] * 12,
            f"{first} {middle} {last}",
            f"{first} {middle[0]}. {last}",
            f"{first} {last}-{second}",
            f"{first[0]}. {last}",
            f"{first} {last[0]}.",
            f"{last}, {first}",
            f"{first} {last.upper()}",
            f"{first} {last}".upper(),
        )

    def _user(self) -> str:
        first, last = (_ascii(name) or "sam" for name in self._name())
        word, number = self._english.word(), self._chance.randint(1, 99)
        forms = (f"{first}.{last}", first[0] + last, f"{first}{number}", f"{first}_{last[0]}")
        return self._pick(*forms, first, f"{word}_{last}{number}", first + last)

    def _host(self) -> str:
        return self._pick(self._english.free_email_domain(), self._local().domain_name())

    def _url(self) -> str:
        site = self._pick("linkedin.com/in/", "github.com/", "instagram.com/", "medium.com/@")
        own = self._user().replace(".", "") + self._pick(".com", ".dev", ".github.io", ".co.uk")
        path = self._pick(site + self._user(), own, f"{self._host()}/{self._english.uri_path()}")
        return self._pick("https://", "https://www.", "www.", "") + path

    def _secret(self) -> str:
        body = "".join(self._chance.choices(_ALPHANUMERIC, k=self._chance.randint(16, 44)))
        return self._pick(self._pick("sk-", "key_", "tok.", "") + body, self._english.md5())

    def _password(self) -> str:
        word, number = self._english.word(), self._chance.randint(1, 2030)
        made_up = self._english.password(self._chance.randint(8, 14))
        return self._pick(made_up, f"{word.title()}{number}!", f"{word}{number}", f"{word}_{word}9")

    def _town(self) -> str:
        return self._pick(self._local().city(), self._local().city(), self._coined())

    def _coined(self) -> str:
        return self._listed("stem") + self._listed("ending")

    def _company(self) -> str:
        core = self._pick(self._coined(), self._name()[1], self._listed("stem"))
        return self._pick(
            *[f"{core} {self._listed('trade')}"] * 3,
            self._coined(),
            f"{self._english.word().title()} {self._listed('trade')}",
            self._listed("stem") + self._listed("stem"),
            self._english.lexify("???").upper() + self._pick("", " " + self._listed("trade")),
            self._local().company(),
            self._listed("employer"),
            self._listed(self._pick("employer", "companies")),
        )

    def _institution(self, known: str, suffixes: str) -> str:
        town, suffix = self._pick(self._town(), self._listed("known_city")), self._listed(suffixes)
        core = self._pick(self._coined(), town, self._name()[1], f"St. {self._name()[0]}'s")
        return self._pick(self._listed(known), *[f"{core} {suffix}"] * 3, f"{suffix} of {town}")

    def _court(self) -> str:
        rank = self._pick("District", "Regional", "County", "Crown", "Assize", "Administrative")
        return f"{self._town()} {rank} Court"

    def _date(self) -> date:
        return date(2027, 1, 1) - timedelta(self._chance.randint(0, self._pick(2500, 26000)))

    def _day(self) -> str:
        day = self._date()
        ending = {1: "st", 2: "nd", 3: "rd"}.get(day.day if day.day < 20 else day.day % 10, "th")
        return day.strftime(self._pick(*_DAYS)).format(
            d=day.day, m=day.month, th=f"{day.day}{ending}"
        )

    def _moment(self) -> datetime:
        return datetime(2022, 1, 1) + timedelta(seconds=self._chance.randint(0, 10**8))

    def _stamp(self) -> str:
        forms = ("%Y-%m-%d %H:%M:%S,412", "%Y-%m-%dT%H:%M:%SZ", "%b %d %H:%M:%S", "%H:%M:%S.087")
        return self._moment().strftime(self._pick(*forms, "%d/%b/%Y:%H:%M:%S +0000"))

    def _age(self) -> str:
        forms = ("{}-year-old", "{} years old", "{} year old", "{} y/o", "{}yo", "{}")
        return self._pick(*forms).format(self._chance.randint(17, 94))

    def _money(self) -> str:
        amount = self._chance.randint(12, 990)
        exact = self._pick(*_SUMS).format(amount * self._pick(1, 5, 10, 100))
        return self._pick(exact, exact, exact, self._pick("${}k", "{}k").format(amount // 4))

    def _body(self) -> str:
        between = self._chance.randint
        imperial = f"{between(5, 6)}'{between(0, 11)}\" and {between(100, 290)} lbs"
        return self._pick(imperial, f"{between(150, 198)}cm, {between(45, 130)}kg")


def _ascii(name: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", name.lower()) if c in _ALPHANUMERIC)
