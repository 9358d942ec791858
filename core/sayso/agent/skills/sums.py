"""Arithmetic. Code does it; a model at most says which sum a word problem asks for."""

import re
from decimal import Decimal

from sayso.agent.numbers import NUMBER, with_digits
from sayso.agent.wording import escaped
from sayso.agent.work import Result, Work, miss
from sayso.errors import InputError
from sayso.events import Message
from sayso.models.engine import Grammar, Prompt, Sampling
from sayso.tools.calculate import calculate, format_number

_N = f"({NUMBER})"
_PERCENT = rf"{_N} ?%"
_LIST = rf"{NUMBER}(?:(?:,? and |, | ){NUMBER})+"
_REWRITES = (
    (r" ?\b(?:percent|per cent)\b(?! (?:of \S+ is|is|increase|change))", "%"),
    (
        rf"(?:split|share|divide)\D*{_N}\D*(?:between|among|by|into) {_N}\D*{_PERCENT} tip",
        r"(\1 + \3%) / \2",
    ),
    (rf"(?:split|share|divide)\D*{_N}\D*(?:between|among|by|into) {_N}", r"\1 / \2"),
    (rf"percent\w* of {_N} is {_N}", r"\2 / \1 * 100"),
    (rf"percent\w* is {_N} (?:out )?of {_N}", r"\1 / \2 * 100"),
    (rf"percent\w* (?:increase|decrease|change)\D*{_N} to {_N}", r"(\2 - \1) / \1 * 100"),
    (rf"{_PERCENT} (?:off|discount on)(?: of)? {_N}", r"\2 - \1%"),
    (rf"{_PERCENT} on top of {_N}", r"\2 + \1%"),
    (rf"{_PERCENT} (?:\w+ )?(?:of|on|for) (?:an? )?{_N}", r"\1% * \2"),
    (rf"{_N} (?:with|at) (?:an? )?{_PERCENT} (?:off|discount)", r"\1 - \2%"),
    (rf"{_N} with (?:an? )?{_PERCENT}", r"\1 + \2%"),
    (rf"(?:increase|raise) {_N} by {_N}(%?)", r"\1 + \2\3"),
    (rf"(?:decrease|reduce|cut) {_N} by {_N}(%?)", r"\1 - \2\3"),
    (rf"(?:subtract|take|deduct) {_N}(%?) (?:away )?(?:from|off) {_N}", r"\3 - \1\2"),
    (rf"add {_N}(%?)(?: \w+)? to {_N}", r"\3 + \1\2"),
    (rf"difference (?:of|between) {_N} and {_N}", r"abs(\1 - \2)"),
    (rf"(?:multiply|product of) {_N} (?:by|and|with) {_N}", r"\1 * \2"),
    (rf"(?:square root|sqrt) (?:of )?{_N}", r"sqrt(\1)"),
    (rf"square of {_N}|{_N} squared", r"\1\2 ** 2"),
    (rf"cube of {_N}|{_N} cubed", r"\1\2 ** 3"),
    (rf"(?:half of|halve|half) {_N}", r"\1 / 2"),
    (rf"(?:a|1) third of {_N}", r"\1 / 3"),
    (rf"(?:a|1) quarter of {_N}", r"\1 / 4"),
    (rf"(?:double|twice)(?: of)? {_N}", r"\1 * 2"),
    (rf"triple {_N}", r"\1 * 3"),
    (rf"{_N} [a-z ]+ (?:at|for|costing) {_N} (?:each|apiece|(?:an?|per) \w+)", r"\1 * \2"),
    (r"\bplus\b", "+"),
    (r"\b(?:minus|less|take away)\b", "-"),
    (r"\b(?:times|multiplied by)\b|×|(?<=[\d )])x(?=[\d (])", "*"),
    (r"\b(?:divided by|over)\b|÷", "/"),
    (r"\b(?:raised )?to the power(?: of)?\b|\^", "**"),
)
_EXPRESSION = re.compile(r"(?:sqrt|abs|[-(\d.])(?:sqrt|abs|[-+*/%()\d. ])*")
_WORD_PROBLEMS = (
    ("I have 14 pens and give away 5. How many are left?", "14 - 5"),
    ("If I save 200 a month, how much is that in a year?", "200 * 12"),
    ("A rope of 90 m is cut into 6 equal parts. How long is each?", "90 / 6"),
    ("3 books cost 8 each and postage is 4. What is the total?", "3 * 8 + 4"),
    ("I bill 150 an hour and worked 7 hours. What do I charge?", "150 * 7"),
)
_CALENDAR = {
    "year": ("12", "52", "365"),
    "annual": ("12",),
    "week": ("7",),
    "hour": ("60",),
    "day": ("24",),
}


def work_out(work: Work) -> Result:
    text = with_digits(work.words).lower()
    sign = next(iter(re.findall(r"[$£€¥₹]", text)), "")
    text = re.sub(r"[$£€¥₹]|(?<=\d) (?:dollars|pounds|euros|bucks|quid)\b(?! (?:to|in))", "", text)
    text = _with_previous(text, work.last_value.replace(",", ""))
    if converted := _conversion(text):
        return converted
    if not (numbers := re.findall(NUMBER, text)):
        return miss("I see no numbers to work with. Give me the sum in figures.")
    expression, by_model = _spelled_out(text, numbers), False
    if expression is None:
        expression, by_model = _from_word_problem(work, text, numbers), True
    try:
        value = calculate(expression)
    except InputError as error:
        return miss(escaped(str(error)))
    shown = f"{sign}{value:,.2f}".removesuffix(".00") if sign else format_number(value)
    shown += "%" if "* 100" in expression and "percent" in text else ""
    working = expression.replace("**", "^").replace("*", "×").replace("/", "÷")
    reply = f"{'I read that as ' if by_model else ''}{working} = **{shown}**"
    return Result("Worked out a sum", reply, value=format_number(value))


def _with_previous(text: str, previous: str) -> str:
    """Put the last result in "double it" and "plus 7"."""
    if not re.fullmatch(f"-?{NUMBER}", previous) or len(re.findall(NUMBER, text)) > 1:
        return text
    text = re.sub(r"\b(?:it|that|the (?:answer|result|total))\b(?! is\b)", previous, text)
    return re.sub(r"^(?:and |now )*(?=plus|minus|times|divided)", f"{previous} ", text)


def _spelled_out(text: str, numbers: list[str]) -> str | None:
    """The sum, if the text states one that uses every number in it."""
    if listed := re.search(rf"\b(add|sum|total|average|mean|product)\b\D*({_LIST})", text):
        items = re.findall(NUMBER, listed[2])
        if items == numbers:
            total = (" * " if listed[1] == "product" else " + ").join(items)
            return f"({total}) / {len(items)}" if listed[1] in ("average", "mean") else total
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    sums = [
        match[0].strip(" .") for match in _EXPRESSION.finditer(text) if re.search(r"\d", match[0])
    ]
    return sums[0] if len(sums) == 1 and re.search(r".[-+*/(]", sums[0]) else None


def _from_word_problem(work: Work, text: str, numbers: list[str]) -> str:
    """The model joins the numbers of the problem, and no others, with operators."""
    constants = [n for word, values in _CALENDAR.items() if word in text for n in values]
    allowed = " | ".join(f'"{number}"' for number in dict.fromkeys([*numbers, *constants]))
    grammar = Grammar(
        f"start: term (OP term){{{max(len(numbers) - 1, 1)},{len(numbers)}}}\n"
        f'term: N "%"? | "(" N OP N ")"\nOP: " + " | " - " | " * " | " / "\nN: {allowed}'
    )
    messages = [Message(role="system", content="Write the sum that answers the question.")]
    for problem, answer in _WORD_PROBLEMS:
        messages += [
            Message(role="user", content=problem),
            Message(role="assistant", content=answer),
        ]
    prompt = Prompt((*messages, Message(role="user", content=text)))
    return work.step.generate("sum", prompt, Sampling(max_tokens=80), grammar).output


def _conversion(text: str) -> Result | None:
    unit = r"((?:degrees? |fluid |square )?°?[a-z]+)"
    if direct := re.search(rf"(-?{NUMBER}) ?{unit} (?:to|in|into|as) {unit}", text):
        amount, source, target = direct.groups()
    elif asked := re.search(
        rf"many {unit} (?:is|are|in|there|make| )+ ?(an?|{NUMBER}) {unit}", text
    ):
        target, amount, source = asked.groups()
    else:
        return None
    import pint

    units: pint.UnitRegistry[float] = pint.UnitRegistry()
    amount = "1" if amount.isalpha() else amount
    try:
        value = units.Quantity(float(amount), _unit_name(source)).to(_unit_name(target)).magnitude
    except pint.PintError:
        return None
    shown = format_number(Decimal(f"{value:.6g}"))
    return Result("Converted units", f"{amount} {source} = **{shown} {target}**", value=shown)


def _unit_name(said: str) -> str:
    name = re.sub(r"^(?:degrees? |°)", "", said).replace("fluid ", "fluid_")
    everyday = {"c": "degC", "f": "degF", "centigrade": "degC", "kilos": "kg", "kilo": "kg"}
    return everyday.get(name, name)
