from collections.abc import Iterator

from earned.domain.claim import Objection, Rule
from earned.verify.rules import credentials, dates, direction, names, numbers, ownership, scope
from earned.verify.statement import Statement

RULES = {
    Rule.DATE: dates.reasons,
    Rule.NUMBER: numbers.reasons,
    Rule.NAME: names.reasons,
    Rule.CREDENTIAL: credentials.reasons,
    Rule.OWNERSHIP: ownership.reasons,
    Rule.SCOPE: scope.reasons,
    Rule.DIRECTION: direction.reasons,
}


def objections(statement: Statement) -> Iterator[Objection]:
    for rule, reasons in RULES.items():
        for reason in dict.fromkeys(reasons(statement)):
            yield Objection(rule=rule, reason=reason)
