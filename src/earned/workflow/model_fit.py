"""The fit stage: a language model's reading if one answers, and otherwise the built-in one."""

from asyncio import to_thread
from collections.abc import Sequence

from earned.domain.fact import ConfirmedFact
from earned.domain.fit import Fit
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.llm.facts import numbered_facts, shown_facts
from earned.match.model_fit import FitReading, checked_fit
from earned.match.record import Record
from earned.telemetry import traced
from earned.workflow.analyze import fit_of
from earned.workflow.context import Context


@traced("fit")
async def assess(
    context: Context, resume: Resume, job: Job, confirmed: Sequence[ConfirmedFact] = ()
) -> Fit:
    context.progress("Matching the requirements")
    # Who referred the applicant meets no requirement, and their name is not ours to send.
    facts = [fact for fact in shown_facts(resume, confirmed) if fact.id != "referrer"]
    documents = {"posting": job.text, "resume": numbered_facts(facts)}
    reply = await context.llm.ask("fit", FitReading, documents, contact=resume.contact)

    def judged() -> Fit:
        if reply.value is None:
            return fit_of(context, resume, job, confirmed)
        record = Record(resume, confirmed, context.today, context.models.embedder)
        if fit := checked_fit(reply.value, job, record, facts):
            return fit.model_copy(update={"reader": reply.call.tier})
        fit = fit_of(context, resume, job, confirmed)
        notice = f"Nothing that {reply.call.tier} listed is in the posting, so its fit is not used."
        return fit.model_copy(update={"notices": (*fit.notices, notice)})

    return await to_thread(judged)
