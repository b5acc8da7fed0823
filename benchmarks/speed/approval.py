"""From approval to the checked letter and edits, with a model that takes 2 s over each call."""

import asyncio
import os
import re
import time
from statistics import median
from unittest.mock import patch

from benchmarks.speed.measuring import duration, isolated, table
from benchmarks.speed.parts import Section, Setup, Target
from benchmarks.speed.samples import Sample
from earned import parse_job
from earned.domain.letter import Wishes
from earned.domain.source import Lookups
from earned.inference.models import LocalModels
from earned.workflow.applicant import read_applicant
from earned.workflow.apply import open_run
from earned.workflow.context import Context
from earned.workflow.models import load_clients
from tests.llm import scripts
from tests.llm.stand_in import Request, StandIn

CALL_SECONDS, MOST_SECONDS = 2, 6
EDITS = 4
INVENTED = "I earned a doctorate at Harvard in 1987."


def run(setup: Setup) -> Section:
    model, models, runs = StandIn(), LocalModels(), []
    variables = {"EARNED_MODELS": "openai:stand-in", "OPENAI_BASE_URL": f"{model.url}/v1"}
    variables |= {"OPENAI_API_KEY": "stand-in"}
    with patch.dict(os.environ, isolated(setup.home) | variables, clear=True):
        load_clients(Context(models).llm.tiers)
        if models.entailment is None:
            raise SystemExit(models.problem)
        for _ in range(setup.repeats):
            sample = setup.samples.take()
            model.answer, model.requests = _answers(sample), []
            seconds = asyncio.run(_approve(Context(models), sample, setup.by_cpu))
            runs.append((seconds, sorted(map(scripts.task_of, model.requests))))
    model.close()
    seconds = median(each for each, _ in runs)
    name = f"Approval to checked letter and edits in {MOST_SECONDS} s, at {CALL_SECONDS} s a call"
    return Section(
        table(["Time", "Calls"], [[duration(each), ", ".join(calls)] for each, calls in runs]),
        (Target(name, f"{duration(seconds)}, with a repair", seconds <= MOST_SECONDS),),
    )


async def _approve(context: Context, sample: Sample, by_cpu: bool) -> float:
    applicant, job = await read_applicant(context, sample.resume), parse_job(sample.papers.posting)
    clock = time.process_time if by_cpu else time.perf_counter
    with open_run(context, applicant, job, Lookups()) as run:
        await run.start(Wishes())
        began = clock()
        await run.approve(())
        return clock() - began


def _answers(sample: Sample):
    """It writes the sample's own letter with one invention, and rewords some bullets."""
    first, *body, last = sample.papers.letter.splitlines()
    paragraphs = [[INVENTED, *body[:4]], body[4:9], body[9:14]]
    answer = scripts.scripted(
        letter=scripts.letter(*filter(None, paragraphs), opening=[first], closing=[last]),
        edits=_edits,
        repair=lambda request: {"repairs": [{"number": 1, "facts": [], "text": _true(request)}]},
        opinion=scripts.opinion(),
    )

    def slowly(request: Request):
        time.sleep(CALL_SECONDS * (scripts.task_of(request) != "fit"))  # It precedes approval.
        return answer(request)

    return slowly


def _edits(request: Request) -> dict:
    bullets = re.findall(r"^(\S+) \(.*impact.*\n- (.*)", request.text, re.MULTILINE)[:EDITS]
    after = ((path, f"{text.rstrip('.')} on the job") for path, text in bullets)
    return {"edits": [{"path": path, "after": text, "rationale": "Clear."} for path, text in after]}


def _true(request: Request) -> str:
    deed = re.search(r"^\d+\. .*?\b([A-Z][a-z]+ed [a-z\d].*)", request.text, re.MULTILINE)[1]
    return f"I {deed[0].lower()}{deed[1:]}"
