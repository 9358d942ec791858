"""Draws a parameter's schema and a value for it, each in one of the many ways they are written."""

import random
import re
import string
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from written import Parameter, pools

_RANGE = re.compile(r"(-?[\d.]+)-([\d.]+)")
_COUNTS = "zero one two three four five six seven eight nine ten eleven twelve"
_DATES = (
    "%Y-%m-%d;%Y-%m-%d;%B {d}, %Y;%B {th}, %Y;%B {th};{th} of %B;{d} %B %Y;%m/%d/%Y;%b {d};"
    "{th} %B %Y;%Y.%m.%d;%B {th} %Y;{th} of %B, %Y;tomorrow;next %A;today;%A;this weekend"
)
_TIMES = "{h} pm;{h}:30 PM;{h}am;1{m}:00;0{m}:45;{h}:15 a.m.;noon;{h} o'clock;{h} in the evening"
_MONEY = "${n:,};${n:,};${n};{n} dollars;{n};${k}k;${k} million;€{n:,};${k}.99;${k};{n:,} USD;${k}M"
_FORMATS = {
    "date": ("in the format 'YYYY-MM-DD'", "formatted as MM/DD/YYYY", "in ISO 8601 format"),
    "time": ("in 24-hour format 'HH:MM'", "as HH:MM"),
    "place": ("in the format of 'City, State'", "as 'City, Country'", "city and state"),
    "city": ("in the format 'City, State (abbr)'",),
    "%": ("as a percentage", "as a decimal", "in percent"),
    "$": ("in dollars", "in USD"),
}
_FREE = ("text", "query", "shell")
_EXAMPLES = ("e.g. {0}", "such as '{0}' or '{1}'", "for example '{0}'", "e.g., {0}, {1}, etc")
_DEFAULTS = ("Default is {0}.", "Defaults to '{0}'.", "Optional.", "If not given, {0} is used.")


@dataclass(frozen=True)
class Drawn:
    schema: dict[str, Any]
    wordings: list[str]
    """How a request says the value: one wording, or one for each item of a list."""
    members: list[Any]
    """The same as members of the enum, if there is one."""


class Values:
    def __init__(self, rare_words: list[str], chance: random.Random) -> None:
        self._rare, self._chance, self._pools = rare_words, chance, pools()

    def draw(self, parameter: Parameter) -> Drawn:
        chance, values = self._chance, parameter.values.removeprefix("*")
        is_list = values != parameter.values
        count = chance.choice((1, 2, 2, 3, 3, 4, 5)) + 2 * self.is_number(values) if is_list else 1
        if values[0] == "+":
            drawn = self._switch(values)
        elif "=" in values:
            drawn = self._enum(values)
        else:
            drawn = self._open(values, count)
        schema = {"type": "array", "items": drawn.schema} if is_list else drawn.schema
        described = schema | {"description": self._description(parameter, drawn)}
        return Drawn(described, drawn.wordings, drawn.members)

    @staticmethod
    def is_number(values: str) -> bool:
        return values in ("$", "%", "year") or bool(_RANGE.fullmatch(values))

    def rare_word(self) -> str:
        return self._chance.choice(self._rare)

    def _switch(self, values: str) -> Drawn:
        on = self._chance.random() < 0.7
        wording = self._chance.choice(values.split(";")[not on][1:].split(","))
        if self._chance.random() < 0.1:
            return Drawn({"enum": ["True", "False", "dontcare"]}, [wording], [str(on)])
        return Drawn({"type": "boolean"}, [wording], [on])

    def _enum(self, values: str) -> Drawn:
        wordings = dict(each.split("=") for each in values.split(";"))
        member = self._chance.choice(list(wordings))
        wording = self._chance.choice(wordings[member].split(","))
        if self._chance.random() < 0.2:
            return Drawn({"type": "string"}, [wording], [])
        return Drawn(self._listing(list(wordings)), [wording], [member])

    def _open(self, values: str, count: int) -> Drawn:
        wordings = list(dict.fromkeys(self._value(values) for _ in range(count)))
        if re.fullmatch(r"[12]-\d", values) and self._chance.random() < 0.3:
            said = wordings[0]
            member = said if said.isdigit() else str(_COUNTS.split().index(said))
            return Drawn({"enum": [str(n) for n in range(1, int(values[2]) + 1)]}, [said], [member])
        if self.is_number(values):
            kind = "string" if self._chance.random() < 0.06 else "number"
            return Drawn({"type": kind}, wordings, [])
        pool = self._pools.get(values, values.split(";"))
        closed = (
            len(pool) > 1 and not re.search(r"[#@~]", "".join(pool[:3])) and values not in _FREE
        )
        if closed and self._chance.random() < (0.12 if values in self._pools else 0.35):
            others = [self._value(values) for _ in range(4)]
            return Drawn(self._listing([*wordings, *others]), wordings, wordings)
        return Drawn({"type": "string"}, wordings, [])

    def _listing(self, members: list[str]) -> dict[str, Any]:
        listed = list(dict.fromkeys(members))
        self._chance.shuffle(listed)
        catch_all = [self._chance.choice(("any", "all", "dontcare", "other"))]
        return {"type": "string", "enum": listed + catch_all * (self._chance.random() < 0.25)}

    def _description(self, parameter: Parameter, drawn: Drawn) -> str:
        chance, values = self._chance, parameter.values.removeprefix("*")
        if chance.random() < 0.04:
            return ""
        text = parameter.description.rstrip(".")
        if values[0] == "+":
            examples = [chance.choice(("false", "false", "true"))] * 2
        elif "=" in values:
            examples = chance.sample([each.split("=")[0] for each in values.split(";")], 2)
        else:
            examples = [self._value(values), self._value(values)]
            if chance.random() < 0.15:
                examples[0] = drawn.wordings[0]
        if values in _FORMATS and chance.random() < 0.4:
            text += f", {chance.choice(_FORMATS[values])}"
        if values[0] != "+" and chance.random() < (0.1 if self.is_number(values) else 0.3):
            text += f", {chance.choice(_EXAMPLES).format(*examples)}"
        default = f" {chance.choice(_DEFAULTS).format(examples[1])}" * (chance.random() < 0.2)
        return f"{text}.{default}"

    def _value(self, values: str) -> str:
        chance = self._chance
        if bounds := _RANGE.fullmatch(values):
            low, high = bounds.groups()
            if "." in high:
                return f"{chance.uniform(float(low), float(high)):.{len(high.split('.')[1])}f}"
            number = chance.randint(int(low), int(high))
            if 0 < number <= 12 and chance.random() < 0.2:
                return _COUNTS.split()[number]
            return str(round(number, -1) if number > 50 and chance.random() < 0.5 else number)
        match values:
            case "$":
                k = chance.randint(1, 99)
                amount = k * 10 ** chance.randint(1, 4)
                return chance.choice(_MONEY.split(";")).format(n=amount, k=k)
            case "%":
                rate = chance.choice((chance.randint(1, 99), chance.randint(1, 40) / 4))
                return chance.choice((f"{rate:g}%", f"{rate:g}%", f"{rate:g} percent", "0.05"))
            case "year":
                return str(chance.randint(1985, 2026))
            case "date":
                day = date(2018, 1, 1) + timedelta(chance.randrange(3000))
                ending = {1: "st", 2: "nd", 3: "rd"}.get(day.day % 20, "th")
                form = chance.choice(_DATES.split(";"))
                return day.strftime(form.format(d=day.day, th=f"{day.day}{ending}"))
            case "time":
                form = chance.choice(_TIMES.split(";"))
                return form.format(h=chance.randint(1, 12), m=chance.randint(1, 9))
        pattern = chance.choice(self._pools.get(values, values.split(";")))
        return re.sub(r"~|(?<!F)#|@(?![a-z~])", lambda m: self._wildcard(m[0], pattern), pattern)

    def _wildcard(self, sign: str, pattern: str) -> str:
        if sign == "~":
            return self.rare_word() if re.search("[/_.@]\\S", pattern) else self.rare_word().title()
        return self._chance.choice(string.digits if sign == "#" else string.ascii_uppercase)
