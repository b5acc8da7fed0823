"""One account's credits, as lines that are only ever added."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, select

from earned.domain.account import Entry, EntryKind, Plan
from earned.domain.errors import OutOfCreditsError
from earned.store.account_tables import accounts, ledger
from earned.store.records import upsert

ABANDONED_AFTER = timedelta(minutes=30)
NO_CREDITS = (
    "You have no credits left for a language model; choose the built-in writer, which is free, "
    "or ask whoever runs this service for more."
)


class Charge(NamedTuple):
    id: int
    is_new: bool


@dataclass(frozen=True)
class Ledger:
    connection: Connection
    account: str

    def balance(self) -> int:
        total = select(func.coalesce(func.sum(ledger.c.amount), 0)).where(self._own)
        return int(self.connection.execute(total).scalar_one())

    def entries(self, limit: int | None) -> list[Entry]:
        """Those that a person would look for, newest first."""
        query = (
            select(*(ledger.c[name] for name in Entry.model_fields))
            .where(self._own, ledger.c.kind != EntryKind.USED)
            .order_by(ledger.c.id.desc())
            .limit(limit)
        )
        return [Entry.model_validate(row) for row in self.connection.execute(query).mappings()]

    def add(
        self, kind: EntryKind, amount: int, note: str, key: str, closes: int | None = None
    ) -> int | None:
        """None, and no change, if the key has been used."""
        line = upsert(self.connection, ledger).values(
            account_id=self.account,
            created_at=datetime.now(UTC),
            kind=kind,
            amount=amount,
            note=note,
            key=key,
            closes=closes,
        )
        added = self.connection.scalar(line.on_conflict_do_nothing().returning(ledger.c.id))
        return None if added is None else int(added)

    def lock(self) -> Plan:
        """Until the transaction ends, so that two replicas cannot both spend the last credit."""
        query = select(accounts.c.plan).where(accounts.c.id == self.account)
        return Plan(self.connection.execute(query.with_for_update(key_share=True)).scalar_one())

    def charge(self, action: str, key: str) -> Charge:
        """While a charge with this key is open, asking again finds it and costs nothing more."""
        plan = self.lock()
        self.refund_abandoned()
        attempts = ledger.c.key.startswith(f"{key}/")
        if found := self._open(attempts):
            return Charge(found[0], is_new=False)
        price = int(plan is Plan.FREE)
        if price and self.balance() < price:
            raise OutOfCreditsError(NO_CREDITS)
        made = self.connection.scalar(select(func.count()).where(self._own, attempts))
        line = self.add(EntryKind.CHARGE, -price, action, f"{key}/{made}")
        assert line, "the lock lets one attempt be numbered at a time"
        return Charge(line, is_new=True)

    def close(self, charge: int, is_used: bool) -> None:
        """The first verdict on a charge stands, however many processes give one."""
        query = select(ledger.c.amount, ledger.c.note).where(self._own, ledger.c.id == charge)
        amount, action = self.connection.execute(query).one()
        kind, back = (EntryKind.USED, 0) if is_used else (EntryKind.REFUND, -amount)
        self.add(kind, back, action, f"close {charge}", closes=charge)

    def refund_open(self, key: str) -> None:
        for charge in self._open(ledger.c.key.startswith(f"{key}/")):
            self.close(charge, is_used=False)

    def abandoned(self) -> list[int]:
        """Charges left open by a process that died, for work that nobody took up again."""
        return self._open(ledger.c.created_at < datetime.now(UTC) - ABANDONED_AFTER)

    def refund_abandoned(self) -> None:
        for charge in self.abandoned():
            self.close(charge, is_used=False)

    @property
    def _own(self) -> ColumnElement[bool]:
        return ledger.c.account_id == self.account

    def _open(self, condition: ColumnElement[bool]) -> list[int]:
        is_closed = exists().where(ledger.alias().c.closes == ledger.c.id)
        query = select(ledger.c.id).where(
            self._own, ledger.c.kind == EntryKind.CHARGE, condition, ~is_closed
        )
        return list(self.connection.scalars(query.order_by(ledger.c.id)))
