"""Facts that the user typed and confirmed."""

from earned.domain.errors import NotFoundError
from earned.domain.identity import KeptFact, Person, RoleMark
from earned.store import tables
from earned.store.records import Records


def add_fact(records: Records, person: Person, role: RoleMark | None, text: str) -> KeptFact:
    """Confirming the same thing twice keeps one."""
    for fact in list_facts(records, person):
        if (fact.text, fact.role) == (text, role):
            return fact
    fact_id = records.add(tables.facts, text=text, person=person, role=role)
    return KeptFact.model_validate(records.newest(tables.facts, id=fact_id))


def list_facts(records: Records, person: Person | None = None) -> list[KeptFact]:
    """One person's or, since a user may look after several people's resumes, everyone's."""
    facts = map(KeptFact.model_validate, reversed(records.find(tables.facts)))
    return [fact for fact in facts if person is None or person.is_same(fact.person)]


def remove_fact(records: Records, fact_id: str) -> None:
    if not records.remove(tables.facts, fact_id):
        raise NotFoundError(f'There is no fact "{fact_id}"; `earned facts list` shows them.')
