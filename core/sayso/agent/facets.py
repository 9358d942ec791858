"""The details that an open request most often lacks, each with its question."""

import re
from dataclasses import dataclass

from sayso.agent.numbers import with_digits


@dataclass(frozen=True)
class Facet:
    subject: str
    question: str
    answers: tuple[str, ...]
    assumed: str
    """What is taken to hold if the question is skipped."""
    is_lasting: bool = False
    """The answer is about the user, and so holds for other requests too."""


def _facet(subject: str, question: str, answers: str, assumed: str, lasting: bool = False) -> Facet:
    return Facet(subject, question, tuple(answers.split(" | ")), assumed, lasting)


FACETS = {
    "place": _facet(
        "place",
        "Which town or country is this for?",
        "United States | United Kingdom | Elsewhere in Europe | Anywhere",
        "no place in particular",
    ),
    "experience": _facet(
        "experience",
        "How much experience do you have with this?",
        "None yet | A little | A lot",
        "that you are a beginner",
    ),
    "budget": _facet(
        "budget",
        "What is your budget?",
        "As low as possible | Middling | Generous",
        "a middling one",
    ),
    "stay": _facet(
        "length of the trip",
        "How long is the trip?",
        "A weekend | About a week | Two weeks or more",
        "about a week",
    ),
    "time": _facet(
        "time to spare",
        "How much time can you give it?",
        "15 minutes a day | An hour a day | Weekends only",
        "half an hour a day",
    ),
    "diet": _facet(
        "diet",
        "Do you have any dietary restrictions or allergies?",
        "No restrictions | Vegetarian | Vegan | Gluten-free | Nut-free",
        "no restrictions",
        lasting=True,
    ),
    "system": _facet(
        "operating system",
        "Which operating system do you use?",
        "Windows | macOS | Linux | iPhone | Android",
        "any common one",
        lasting=True,
    ),
    "language": _facet(
        "programming language",
        "Which programming language should it be in?",
        "Python | JavaScript | Java | A shell script",
        "Python",
    ),
    "data": _facet(
        "material",
        "What exactly should it work on? Describe or paste it.",
        "A made-up example | Explain the method in general",
        "a made-up example",
    ),
    "fitness": _facet(
        "fitness goal",
        "What is your main fitness goal?",
        "Losing weight | Getting stronger | Stamina | General health",
        "general health",
        lasting=True,
    ),
    "health": _facet(
        "health",
        "Is there a condition, injury or medicine that I should allow for?",
        "Nothing to allow for | An injury | A long-term condition",
        "nothing to allow for",
    ),
    "audience": _facet(
        "audience",
        "Who is it for?",
        "The general public | Specialists | Customers | Children",
        "the general public",
    ),
    "age": _facet(
        "age group", "How old are they?", "Under 5 | 5 to 11 | 12 to 17 | Adults", "school age"
    ),
    "guests": _facet(
        "number of people",
        "How many people will there be?",
        "Up to 6 | 7 to 20 | More than 20",
        "about ten",
    ),
    "taste": _facet(
        "style",
        "What style or genre do you like?",
        "Light and fun | Serious | Classic | Unusual",
        "whatever is widely liked",
    ),
    "criteria": _facet(
        "priority",
        "What matters most to you here?",
        "Price | Quality | Ease of use | Popularity",
        "overall quality",
    ),
    "period": _facet(
        "period",
        "Which period should it cover?",
        "The past year | The past ten years | Its whole history",
        "recent years",
    ),
    "space": _facet(
        "space",
        "How much space do you have?",
        "A corner or a balcony | A room or a small yard | Plenty",
        "a small space",
    ),
    "model": _facet(
        "make and model",
        "Which make and model is it?",
        "A recent one | An old one | I don't know",
        "a typical one",
    ),
    "work": _facet(
        "line of work",
        "What is your line of work?",
        "Health care | Law | Technology | Business | Education",
        "office work",
        lasting=True,
    ),
    "focus": _facet(
        "focus",
        "What should I focus on?",
        "The essentials | Practical steps | Options to compare | Where to learn more",
        "the essentials",
    ),
}
_GIVEN = {
    "experience": r"beginner|novice|intermediate|advanced|expert|new to",
    "budget": r"[$£€]|budget|dollars|euros|pounds",
    "stay": r"\d[ -](?:day|night|week)|weekend|fortnight|week-long|(?:for a|one) (?:day|week)",
    "time": r"(?:minutes|hours?) (?:a|per|each) (?:day|week)",
    "diet": r"vegan|vegetarian|gluten|dairy|allerg|keto|halal|kosher",
    "system": r"windows|mac ?os|\bmac\b|linux|ubuntu|android|iphone|\bios\b",
    "language": r"python|java|bash|c\+\+|c#|\bsql\b|\brust\b|ruby|php",
    "age": r"\d[ -]years?[ -]old|aged \d|toddler|teen|baby|puppy|kitten|\bcat\b|\bdog\b",
    "guests": r"\d (?:people|guests|adults|kids|children)",
    "period": r"(?:19|20)\d\d|(?:last|past) (?:\d+ )?(?:week|month|year|decade)",
}


def is_settled_by(name: str, request: str) -> bool:
    """Whether the request plainly gives this detail already, or leaves no sense in asking."""
    return name in _GIVEN and bool(re.search(_GIVEN[name], with_digits(request), re.IGNORECASE))
