"""IN3's tasks, split for tuning and reporting, with their missing details as Sayso's facets."""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path

_FACETS = {
    "place": r"location|city|country|region|destination|geograph|local",
    "experience": r"(?:skill|experience|proficiency|knowledge|difficulty|expertise|current) level"
    r"|level of (?:exp|skill|know|prof)|experience|proficiency|expertise",
    "budget": r"budget|price range|amount to invest",
    "stay": r"(?:duration|length) of (?:the )?(?:trip|stay|vacation|tour)|trip duration",
    "time": r"time (?:commitment|availab)|available time|hours|daily schedule",
    "diet": r"diet|allerg",
    "system": r"operating system|platform|device type",
    "language": r"programming language|scripting",
    "data": r"\b(?:data ?set|data|files?|director(?:y|ies)|columns?|url|code|text)\b",
    "fitness": r"fitness|workout",
    "health": r"health cond|medical|injur|physical limit|skin|symptom",
    "audience": r"audience",
    "age": r"\bage\b|\bages\b|grade",
    "guests": r"number of (?:guests|people|participants|attendees)|group size",
    "taste": r"genre|style|theme",
    "criteria": r"criteria|definition of|metrics|priorit",
    "period": r"time ?frame|time period|date range|period",
    "space": r"space|size of (?:the )?(?:garden|room|home|apartment)",
    "model": r"make and model|\bmodel\b|brand",
    "work": r"industry|job|career|field of|profession",
    "focus": r"specific (?:area|aspect|topic|focus|interest)|aspects?|areas? of|focus|depth|scope",
}


@dataclass(frozen=True)
class Task:
    text: str
    is_vague: bool
    lacks: dict[str, int]
    """Each facet that it lacks, with its importance from 1 to 3."""


def read_in3(data: Path, *, held_out: bool) -> list[Task]:
    """A third is held out, by a digest of the text, so that repeats fall on one side."""
    lines = (data / "asking" / "in3_train.jsonl").read_text("utf-8").splitlines()
    tasks = []
    for row in map(json.loads, lines):
        if (hashlib.sha256(row["task"].encode()).digest()[0] % 3 == 0) == held_out:
            lacks: dict[str, int] = {}
            for detail in row["missing_details"]:
                fits = (f for f, p in _FACETS.items() if re.search(p, detail["description"], re.I))
                if facet := next(fits, None):
                    lacks[facet] = max(lacks.get(facet, 0), int(detail["importance"]))
            tasks.append(Task(row["task"], row["vague"], lacks))
    return tasks
