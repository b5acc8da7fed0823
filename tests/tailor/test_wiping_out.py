from earned.domain.claim import Claim
from earned.tailor.guards import Guards
from tests.tailor.samples import RESUME, proposal


class Lenient:
    def check_edit(self, before, after, *, passage_id):
        return Claim(text=after, start=0, end=len(after), verdict="verified")


def test_an_edit_cannot_wipe_out_a_bullet():
    guards = Guards(RESUME, RESUME, Lenient())
    assert guards.judge(proposal("downtime", "Moved 40 databases to Postgres")) is None
    rejection = guards.judge(proposal("downtime", "Senior Developer"))
    assert rejection.reasons == ("It drops most of what the passage says.",)
