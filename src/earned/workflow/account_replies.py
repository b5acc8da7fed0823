"""An account's stored model replies: in the database, where every replica finds the same ones."""

from contextlib import suppress

from earned.domain.errors import EarnedError
from earned.llm.replies import StoredReplies
from earned.store.account_tables import replies
from earned.store.accounts import require_profile
from earned.store.database import Store


class AccountReplies(StoredReplies):
    def __init__(self, store: Store, user: str) -> None:
        super().__init__(user)
        self._store, self._user = store, user

    def read(self, digest: str) -> str:
        with self._store.reading(self._user) as records:
            row = records.newest(replies, id=digest)
        return row["content"] if row else ""

    def write(self, digest: str, content: str) -> None:
        with suppress(EarnedError), self._store.writing(self._user) as records:
            require_profile(records)
            records.add_once(replies, id=digest, content=content)
