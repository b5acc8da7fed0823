"""Results as a person reads them in a terminal. A verdict never rests on colour alone."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from rich.table import Table
from rich.text import Text

from earned.cli.console import console, printable
from earned.domain.application import ApplicationReport
from earned.domain.claim import CheckReport, Verdict
from earned.domain.edits import Edit
from earned.domain.fit import Fit, MatchStatus
from earned.domain.history import TailoringReport
from earned.domain.job import Job
from earned.domain.resume import Resume
from earned.domain.source import Research
from earned.domain.wording import counted

LABELS = {
    Verdict.VERIFIED: ("✓ verified", "green"),
    Verdict.PARTIAL: ("! partial", "yellow"),
    Verdict.UNSUPPORTED: ("✗ unsupported", "red"),
    Verdict.NEUTRAL: ("· neutral", "dim"),
    MatchStatus.STRONG_MATCH: ("● strong", "green"),
    MatchStatus.PARTIAL_MATCH: ("◐ partial", "yellow"),
    MatchStatus.TRANSFERABLE: ("◔ transferable", "cyan"),
    MatchStatus.MISSING: ("○ missing", "red"),
}
BAR_CELLS = 20
GAPS_SHOWN = 3

Row = tuple[Text, Text]


def text(words: str, style: str = "") -> Text:
    return Text(printable(words), style=style, overflow="fold")


def show_rows(rows: Iterable[Row], spaced: bool = False, stderr: bool = False) -> None:
    table = Table.grid(padding=(int(spaced), 2))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for row in rows:
        table.add_row(*row)
    console(stderr).print(table)


def job_name(job: Job) -> str:
    return " at ".join(filter(None, (job.title or "Untitled role", job.company)))


def show_application(report: ApplicationReport, folder: Path) -> None:
    console().print(text(f"\n{job_name(report.job)}\n", "bold"))
    rows = _fit_rows(report.fit)
    rows += [
        (text("" if number else "Gaps", "dim"), text(gap.text))
        for number, gap in enumerate(report.fit.gaps[:GAPS_SHOWN])
    ]
    rows += _source_rows(report.research)
    left_out = f"; {len(report.left_out)} left out" if report.left_out else ""
    rows.append((text("Letter", "dim"), text(_fidelity(report.check) + left_out)))
    if report.usage:
        rows.append((text("Writer", "dim"), text(report.authorship.summary)))
        rows.append((text("Cost", "dim"), text(report.usage.summary)))
    if tailoring := report.tailoring:
        is_waiting = tailoring.changes and not tailoring.applied
        hint = " `earned tailor` shows them; --yes accepts the edits." if is_waiting else ""
        rows.append((text("Resume", "dim"), text(tailoring_outcome(tailoring) + hint)))
        edits = (change for change in tailoring.applied if isinstance(change, Edit))
        rows += [(text(""), text(f"+ {edit.after}", "green")) for edit in edits]
    passed = sum(check.passed for check in report.ats)
    rows.append((text("ATS", "dim"), text(f"{passed} of {len(report.ats)} checks pass")))
    rows += [
        (text(""), text(f"{c.name}: {c.reason}", "yellow")) for c in report.ats if not c.passed
    ]
    rows.append((text("Send", "dim"), text(f"{folder / 'letter.pdf'}, {folder / 'resume.pdf'}")))
    rows.append((text("Read first", "dim"), text(str(folder / "report.html"), "bold")))
    show_rows(rows)


def _source_rows(research: Research) -> list[Row]:
    if not research.sources:
        return []
    used, found = len(research.approved), len(research.sources)
    hint = "; --approve ID adds one that is off" if used < found else ""
    rows = [(text("Sources", "dim"), text(f"{used} of {found} approved{hint}"))]
    for source in research.sources:
        switch = text("● on  ", "green") if source.id in research.approved else text("○ off ")
        about = f" ({source.standing}{'; held back' * bool(source.held_back)})"
        name = text(f"{source.id}  {source.url or source.title}")
        rows.append((text(""), switch + name + text(about, "dim")))
    return rows


def tailoring_outcome(report: TailoringReport) -> str:
    offered = len(report.changes)
    outcome = f"{len(report.applied)} of {counted(offered, 'proposed change')} applied."
    earlier = (
        " Your earlier tailoring is kept." if report.differences and not report.applied else ""
    )
    return (outcome if offered else "No changes to propose.") + earlier


def show_fit(job: Job, fit: Fit) -> None:
    console().print(text(f"{job_name(job)}\n", "bold"))
    show_rows(_fit_rows(fit))
    console().print()
    show_rows(
        (
            text(*LABELS[match.status]),
            _explained(
                match.text + ("" if match.required else " (preferred)"),
                [match.reason],
                [fact.quote for fact in match.evidence[:1]],
            ),
        )
        for match in fit.requirements
    )


def show_check(report: CheckReport) -> None:
    show_rows(
        (
            (
                text(*LABELS[claim.verdict]),
                _explained(claim.text, claim.reasons, (f.quote for f in claim.evidence)),
            )
            for claim in report.claims
        ),
        spaced=True,
    )
    blocked = f"; {len(report.blocked)} blocked" if report.blocked else ""
    console().print(text(f"\n{_fidelity(report)}{blocked}", "bold"))


def show_resume(resume: Resume) -> None:
    contact = resume.contact
    details = (
        resume.headline,
        contact.email,
        contact.phone,
        contact.location,
        *(link.url for link in contact.links),
    )
    lines = [text(contact.name, "bold"), text(" · ".join(filter(None, details)))]
    for section in resume.sections:
        lines.append(text(f"\n{section.heading or section.kind.title()} ({section.kind})", "bold"))
        lines += [text(line.text) for line in section.lines]
        for entry in section.entries:
            lines.append(
                text(
                    " · ".join(filter(None, (entry.title, entry.organization, entry.period.text))),
                    "cyan",
                )
            )
            lines += [text(f"  {passage.text}") for passage in entry.description]
            lines += [text(f"  • {bullet.text}") for bullet in entry.bullets]
    console().print(*lines, sep="\n")


def score_bar(score: int) -> Text:
    filled = round(score * BAR_CELLS / 100)
    return text("█" * filled, "cyan") + text("░" * (BAR_CELLS - filled), "dim") + text(f" {score}")


def _fit_rows(fit: Fit) -> list[Row]:
    must = "" if fit.must_have_score is None else f"; must-haves {fit.must_have_score}"
    return [
        *((text("Blocker", "bold red"), text(blocker)) for blocker in fit.blockers),
        *((text("Condition", "yellow"), text(condition)) for condition in fit.conditions),
        (text("Fit", "dim"), score_bar(fit.score) + text(f" of 100{must}")),
        (text(""), text(fit.assessment)),
    ]


def _fidelity(report: CheckReport) -> str:
    checkable = sum(claim.verdict is not Verdict.NEUTRAL for claim in report.claims)
    if report.term_coverage is None and not checkable:
        return "No checkable claims"
    return (
        f"{checkable - len(report.blocked)} of {checkable} claims verified (fidelity "
        f"{report.fidelity:.0%}, terms found {report.term_coverage or 0:.0%})"
    )


def _explained(subject: str, reasons: Iterable[str], quotes: Iterable[str]) -> Text:
    lines = [text(subject), *(text(reason, "italic") for reason in reasons if reason)]
    return text("\n").join(
        [*lines, *(text(f"↳ {' '.join(quote.split())}", "dim") for quote in quotes)]
    )


def show_ranking(ranked: Iterable[tuple[str, Job, Fit]], unread: Mapping[str, str]) -> None:
    def problems(fit: Fit) -> list[str]:
        blockers = [f"Blocker: {blocker}" for blocker in fit.blockers]
        return blockers or [f"Gap: {gap.text}" for gap in fit.gaps[:GAPS_SHOWN]]

    rows = (
        (score_bar(fit.score), _explained(f"{job_name(job)} ({name})", problems(fit), ()))
        for name, job, fit in ranked
    )
    failures = ((text("Not read", "red"), _explained(n, [why], ())) for n, why in unread.items())
    show_rows((*rows, *failures), spaced=True)
