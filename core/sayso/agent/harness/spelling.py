"""Has the model respell the user's words where a field wants a code or a fuller place name."""

import json
import math
import re
import zoneinfo
from functools import cache

from sayso.agent.harness.fields import Field
from sayso.agent.harness.suggestion import Caller
from sayso.events import Message
from sayso.models.engine import Grammar, Prompt, Sampling

_CODES = (
    # What in a field's name and description asks for a code, the code's form, and examples.
    ("currency", r"^(?!.*name).*currency", "[A-Z]{3}", "yen=JPY;Swiss francs=CHF;US dollars=USD"),
    ("ticker", r"ticker|stock symbol", "[A-Z]{1,5}", "Nike=NKE;Intel=INTC;Boeing=BA"),
    ("IATA", r"iata|airport code", "[A-Z]{3}", "Madrid=MAD;Heathrow=LHR;Denver=DEN"),
    ("language", r"iso[- ]?639|language code", "[a-z]{2}", "Dutch=nl;Korean=ko;German=de"),
    ("country", r"alpha-2|country code", "[A-Z]{2}", "Spain=ES;Kenya=KE;Britain=GB"),
    ("US state", r"^state\b.*(abbrev|two-letter)", "[A-Z]{2}", "Ohio=OH;Texas=TX;Maine=ME"),
)
_CITY_AND_MORE = re.compile(r"city, (state|country)( \(abbr)?|city and (state|country)")
_STATES = "Tucson=AZ;Lyon=France;Albany=NY;Osaka=Japan;Tampa=FL"
_OF_A_COUNTRY = re.compile(r"[A-Z][a-z]+(?:an|ese|ish|ch)")
_COUNTRIES = "Danish=Denmark;Iran=Iran;Peruvian=Peru"
_NAME = "[A-Z][A-Za-z ]{1,24}"
_ZONE = re.compile(r"\biana\b|\btz database|^time ?zone\b.*[a-z]/[a-z]")
_ZONES = "Boston=America/New_York;Japan=Asia/Tokyo;Munich=Europe/Berlin;Delhi=Asia/Kolkata"
_LEAST_CHANCE = 0.5


def respelled(caller: Caller, field: Field, words: str) -> str:
    """`words` in the field's form. Where the model is unsure, they stay as they are."""
    about = f"{field.name}: {field.description}".lower()
    if wants_a_zone(field):
        return _zone(caller, words)
    for name, sign, form, examples in _CODES:
        if re.search(sign, about):
            if re.fullmatch(form, words):
                return words
            return _lookup(caller, f"{name} codes", examples, words, form) or words
    if field.name == "country" and _OF_A_COUNTRY.fullmatch(words):
        return _lookup(caller, "Countries", _COUNTRIES, words, _NAME) or words
    if _CITY_AND_MORE.search(about) and "," not in words and len(words.split()) <= 3:
        more = _lookup(caller, "Where cities are", _STATES, words, _NAME)
        return f"{words}, {more}" if more and more not in words else words
    return words


def wants_a_zone(field: Field) -> bool:
    return bool(_ZONE.search(f"{field.name}: {field.description}".lower()))


def zones_in(text: str) -> list[tuple[int, int]]:
    """Where the text names a time zone, or a city that one is named after."""
    words = list(re.finditer(r"[A-Za-z][\w/]*", text))
    runs = [(a.start(), b.end()) for at, a in enumerate(words) for b in words[at : at + 3]]
    return [
        (start, end)
        for start, end in runs
        if text[start:end].lower().replace(" ", "_") in _zones()
        and (text[start].isupper() or text[:start].endswith((" in ", " to ", " from ")))
    ]


def _zone(caller: Caller, words: str) -> str:
    place = words.lower().removesuffix(" time").replace(" ", "_")
    if zone := _zones().get(place):
        return zone
    guess = _lookup(caller, "IANA time zones", _ZONES, words, r"[A-Z][a-z]+\/[A-Za-z_]{3,20}")
    return _zones().get((guess or "").lower(), words)


@cache
def _zones() -> dict[str, str]:
    """Each zone under its whole name and under its city, in lower case."""
    zones = sorted(zoneinfo.available_timezones(), reverse=True)
    places = (zone for zone in zones if "/" in zone and not zone.startswith("Etc/"))
    cities = {zone.lower().rpartition("/")[2]: zone for zone in places}
    return {zone.lower(): zone for zone in zones} | cities


def _lookup(caller: Caller, title: str, examples: str, words: str, form: str) -> str | None:
    known = dict(example.split("=") for example in examples.split(";"))
    table = json.dumps(known | {words: ""}, ensure_ascii=False).removesuffix('"}')
    prompt = Prompt((Message(role="user", content=f"{title}, as JSON."),), table)
    grammar = Grammar(f'start: /{form}"/')
    call = caller.generate("respell", prompt, Sampling(max_tokens=12), grammar)
    if not call.complete:
        return None
    code = call.output.removesuffix('"')
    is_sure = caller.score("check respelling", prompt, [code])[0] > math.log(_LEAST_CHANCE)
    return code if is_sure else None
