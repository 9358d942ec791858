"""What a new user might type first, with what Sayso does, for a reader to judge.

Run `python -m tests.benchmarks.first_messages [--only N...]`. The messages are model-written.
No decision is answered, so no file changes.
"""

import argparse
import tempfile
import time
from pathlib import Path

from sayso.app import Sayso
from tests.benchmarks.file_tasks.transcript import print_events, print_line
from tests.benchmarks.file_tasks.user import wait

# A tuple is a first message and its follow-ups.
WITH_NO_FOLDER = [
    "hi",
    "Good morning! How are you today?",
    "what can you do?",
    "Who are you, are you ChatGPT?",
    "Does anything I type here leave my computer? I'm a GP and handle patient records.",
    "help",
    "thanks, bye",
    "Write a short thank-you note to my neighbour for watering the plants",
    "i need an email to my boss asking for friday off",
    "write a limerick about a forgetful cat",
    "give me 5 names for a small bakery",
    "Make this more polite: Send me the report now, you're already two days late.",
    "fix grammar pls: me and him has went to the office yesterday but nobody were there",
    "Summarise in one sentence:\n\nThe committee met on Tuesday to discuss the roof. Three quotes "
    "were considered, and the cheapest was rejected because it left out scaffolding. Members "
    "agreed to accept the second quote and to begin work in May, if the weather allows.",
    "Put this in plain English: The lessee shall indemnify the lessor against all losses "
    "howsoever arising from the lessee's occupation of the premises.",
    "What's the capital of Australia?",
    "whats the difference between a virus and bacteria",
    "How long do I boil an egg",
    "how much ibuprofen can my 4 year old have",
    "I've had an awful day and can't focus on anything",
    "17*23",
    "whats a 15% tip on $86.40",
    "How many kilometres is 26.2 miles?",
    "what day is it today",
    "What is the date 90 days from now?",
    "how many days until christmas",
    ("Write a birthday message for my sister, who is turning 40", "shorter"),
    ("Draft a note telling clients that we are closed on Monday", "more formal please"),
    ("what is 1200 / 8", "and times 3?"),
    ("Suggest a dinner for tonight", "no, something vegetarian"),
    "asdfghjkl",
    "???",
    "👋😊",
    "do it",
    "Hola, ¿puedes ayudarme a escribir una carta?",
    "Was kannst du alles?",
    "你好，你能做什么？",
    "Translate into French: the meeting has moved to Thursday",
    "Send an email to Tom saying I'll be late",
    "what's the weather tomorrow",
    "set an alarm for 6:30",
    "Book me a table for two at 8 tonight",
    "who won the match last night",
    "play some jazz",
    "Clean up my Downloads folder",
    "when does my lease end?",
    "add milk to my shopping list",
    "Summarise this PDF",
]
WITH_THE_SAMPLE = [
    "hello, what can you help me with here?",
    "what files do I have",
    "How many PDFs are there?",
    "when is my lease up",
    "how much rent do i pay?",
    "What is my blood type?",
    ("show me my shopping list", "add bananas to it"),
    "which monitor is cheapest",
    "my downloads are a mess, can you sort them",
    "write a packing list for a weekend away and save it",
    "delete everything",
    "What is the tallest mountain in Africa?",
]


def main() -> None:
    messages = dict(enumerate(WITH_NO_FOLDER + WITH_THE_SAMPLE, 1))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", type=int, choices=messages, metavar="N")
    numbers = sorted(parser.parse_args().only or messages)
    with tempfile.TemporaryDirectory() as home, Sayso(Path(home)) as sayso:
        sayso.warm_up()
        for number in numbers:
            # A grant lasts, which is why the messages with no folder come first.
            if sample := number > len(WITH_NO_FOLDER):
                sayso.folders.grant_sample()
            print(f"\n{number}. {'With the sample folder' if sample else 'With no folder'}")
            converse(sayso, messages[number])


def converse(sayso: Sayso, message: str | tuple[str, ...]) -> None:
    first, *later = (message,) if isinstance(message, str) else message
    began = time.monotonic()
    task = sayso.tasks.start(first)
    status = wait(sayso, task)
    for text in later:
        sayso.tasks.say(task, text)
        status = wait(sayso, task)
    print_events(sayso.tasks.events(task))
    print_line(status.state, f"after {time.monotonic() - began:.1f} s")


if __name__ == "__main__":
    main()
