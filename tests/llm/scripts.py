"""A stand-in's replies for a whole application by the sample applicant."""

import re

from earned.llm.prompt import instructions_for
from tests.llm.stand_in import error

TASKS = ("fit", "letter", "repair", "edits", "opinion", "answer", "summary", "transcribe", "ping")
OPENING = "I am applying for the Senior Backend Engineer position at Brightwater Energy."
MOVED = "At Harbor Ledger, I moved 40 customer databases to Postgres with no downtime."
REWROTE = "At Harbor Ledger, I rewrote the invoice service in Python to cut page loads by 35%."
TICKETS = "At Harbor Ledger, I answered support tickets from 200 merchants."
CLOSE = "I would welcome the chance to talk about the role."


def task_of(request):
    values = dict.fromkeys(("tone", "words", "paragraphs", "most", "limit"), "")
    return next(task for task in TASKS if instructions_for(task, values)[:40] in request.text)


def scripted(**replies):
    """Each task's reply, or a function of the request that gives it. Any other task is refused."""

    def answer(request):
        reply = replies.get(task_of(request), error(400))
        return reply(request) if callable(reply) else reply

    return answer


def cited(request, sentences):
    """A sentence is text alone, or text with words from the fact that it cites."""
    pairs = (each if isinstance(each, tuple) else (each,) for each in sentences)
    return [{"text": text, "facts": [*map(request.number_of, words)]} for text, *words in pairs]


def letter(*body, opening=(OPENING,), closing=(CLOSE,)):
    return lambda request: {
        "opening": cited(request, opening),
        "body": [{"sentences": cited(request, paragraph)} for paragraph in body],
        "closing": cited(request, closing),
    }


def edits(**after):
    """By a word that only the passage to be edited holds."""
    return lambda request: {
        "edits": [
            {"path": path_of(request, word), "after": text, "rationale": "Tighter."}
            for word, text in after.items()
        ]
    }


def path_of(request, word):
    found = re.search(rf"^(\S+) \(.*\n- .*{word}", request.text, re.MULTILINE)
    return found[1] if found else word


def opinion(**doubts):
    """Objects to each word given, with its verdict, and verifies every other statement."""

    def answer(request):
        listed = request.text.partition('"list of statements">')[2].partition("</document>")[0]
        findings = []
        for number, text in re.findall(r"^(\d+)\. (.*)", listed, re.MULTILINE):
            word = next((word for word in doubts if word in text), "")
            finding = {"verdict": doubts.get(word, "VERIFIED"), "overstated": word, "quote": ""}
            question = f"What went wrong first, when you say {text[:60]}?"
            findings.append(finding | {"number": int(number), "question": question})
        return {"findings": findings}

    return answer


def fit(*rows):
    keys = ("text", "status", "quotes")
    return {"requirements": [dict(zip(keys, row, strict=True), required=True) for row in rows]}


PLAIN = {
    "fit": fit(("Strong Python", "STRONG_MATCH", ["rewrote the invoice service in Python"])),
    "letter": letter([MOVED, REWROTE]),
    "edits": edits(calendar="Manage the release calendar"),
    "repair": {"repairs": []},
    "opinion": opinion(),
}
