"""An application's fit, kept up with its resume and facts. No language model is asked."""

from asyncio import to_thread
from dataclasses import replace

from earned.domain.fit import Fit
from earned.workflow.analyze import fit_of
from earned.workflow.context import Context
from earned.workflow.desk.case import Case, keep_derived
from earned.workflow.writing import with_answers


async def current_fit(context: Context, case: Case) -> Fit:
    """The stored reading if it still holds, and otherwise the built-in one."""
    if case.fresh_fit:
        return case.fresh_fit
    public = [fact for fact in case.desk.sheet.confirmed if fact.url] if case.desk.sheet else []
    confirmed = (*with_answers(case.applicant, case.desk.wishes), *public)
    return await to_thread(fit_of, context, case.applicant.resume, case.job, confirmed)


async def with_fit(context: Context, case: Case) -> Case:
    if case.fresh_fit:
        return case
    parts = {"fit": await current_fit(context, case)}
    await context.write(keep_derived, case.id, {"fit": case.fit_basis}, parts)
    return replace(case, desk=case.desk.model_copy(update=parts))
