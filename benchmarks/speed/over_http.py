"""The REST API of a running server."""

from benchmarks.speed.features import Interface, measure, rounds
from benchmarks.speed.measuring import Stopwatch, duration
from benchmarks.speed.parts import Section, Setup
from benchmarks.speed.web_server import Client, served


class Http(Interface):
    name = "HTTP"
    lacks = {"rank": "`GET /applications` gives each application's score"}  # noqa: RUF012

    def __init__(self, setup: Setup, api: Client) -> None:
        self._take, self._api = setup.samples.take, api

    def round(self, size: int, watches: dict[str, Stopwatch]) -> None:
        """The API has no call for the fit alone, so one application gives it and the letter."""
        self.read(size, watches["read"])
        self.check(size, watches["check"])
        self.write(size, watches["fit"], watches["write"])
        self.tailor(watches["tailor"])
        with watches["export"]():
            self._api.download(self._application)
        self.history(watches["history"])

    def read(self, size: int, timed: Stopwatch) -> None:
        sample = self._take(size).saved()
        with timed():
            self._api.upload(sample)

    def check(self, size: int, timed: Stopwatch) -> None:
        sample = self._take(size)
        resume_id, papers = self._api.upload(sample), sample.papers
        with timed():
            self._api(
                "POST", "/checks", text=papers.letter, resume_id=resume_id, posting=papers.posting
            )

    def write(self, size: int, until_fit: Stopwatch, timed: Stopwatch) -> None:
        sample = self._take(size)
        resume_id = self._api.upload(sample)
        with timed():
            with until_fit():
                self._path = self._api.start(resume_id, sample)
                events = self._api.events(self._path)
                next(line for line in events if "stage" in line and '"preparing"' not in line)
            events.close()
            self._application = self._api.finished(self._path)

    def tailor(self, timed: Stopwatch) -> None:
        """One offer, since their number does not follow the resume's size."""
        path, offers = f"{self._path}/tailoring", self._application["tailoring"]["offers"]
        with timed():
            self._api("PUT", f"{path}/offers/{offers[0]['id']}", decision="accepted")
            self._api("POST", f"{path}/apply")

    def history(self, timed: Stopwatch) -> None:
        with timed():
            steps = self._api("GET", f"{self._path}/tailoring")["history"]
            for step in steps:
                self._api("GET", f"/versions/{step['id']}/diff")


def run(setup: Setup) -> Section:
    starting = setup.stopwatch()
    with served(setup, starting) as api:
        http = Http(setup, api)
        markdown, targets = measure(http, setup, rounds(http, setup, 1))
    return Section(f"{markdown}\n\nThe server is ready in {duration(starting.seconds)}.", targets)
