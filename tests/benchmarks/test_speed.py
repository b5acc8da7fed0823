import re
from pathlib import Path

import earned
from benchmarks.speed.features import Interface, compare
from benchmarks.speed.measuring import Stopwatch
from benchmarks.speed.samples import LARGE, Samples

DATA = Path(__file__).parents[2] / "training" / "data" / "validation"


def test_an_applicant_who_comes_round_again_repeats_no_sentence_or_bullet(tmp_path):
    samples = Samples(DATA, tmp_path)
    first, *_, again = (samples.take().papers for _ in range(len(samples.applicants) + 1))

    def lines(papers):
        bullets = re.findall("^- .*", f"{papers.resume}\n{papers.posting}", re.MULTILINE)
        return {*bullets, *papers.letter.splitlines()}

    assert first.resume.splitlines()[0] == again.resume.splitlines()[0]
    assert len(lines(first)) > 20
    assert lines(first) & lines(again) == set()


def test_a_large_resume_is_read_whole(tmp_path):
    def bullets(sample):
        return sum(len(entry.bullets) for entry in earned.parse_resume(sample.papers.resume).roles)

    apart = Samples(DATA, tmp_path / "apart")
    joined = Samples(DATA, tmp_path / "joined").take(LARGE)
    assert bullets(joined) >= 0.95 * sum(bullets(apart.take()) for _ in range(LARGE)) > 50


def test_the_feature_that_grows_most_decides_the_target():
    def watches(read, check):
        return {"read": Stopwatch(runs=read), "check": Stopwatch(runs=check)}

    interface = Interface()
    interface.name, interface.lacks = "CLI", {}
    cold, warm = watches([5], [5]), watches([0.1], [1, 2, 9])
    section = compare(interface, cold, warm, watches([1], [25]))
    assert section.targets[0][1:] == ("12.5× at worst (check)", False)
    assert "| read | 5.0 s | 100 ms | 0 MB | 1.0 s (10.0×) | 0 MB |" in section.markdown
