import os
import re
from contextlib import closing

import pytest

from earned.domain.errors import EarnedError
from earned.ingest.files import file_text
from earned.ingest.isolation import Parsers
from earned.ingest.web.advert import ClosedError
from earned.ingest.web.boards import BOARDS, Listing
from earned.net.messages import Reply


def test_one_worker_serves_file_after_file_and_passes_errors_on():
    with closing(Parsers()) as parsers:
        worker = parsers.run(os.getpid)
        assert parsers.run(file_text, "Zoë".encode("utf-16"), "resume") == "Zoë"
        assert parsers.run(print, "A library's chatter") is None
        with pytest.raises(EarnedError, match="is an RTF file"):
            parsers.run(file_text, b"{\\rtf1", "resume")
        with pytest.raises(RuntimeError, match=r"^int raised ValueError$"):
            parsers.run(int, "Noor")
        assert parsers.run(os.getpid) == worker != os.getpid()


def test_a_job_board_and_its_own_kind_of_error_cross_to_the_worker_and_back():
    gone = Reply("https://example.com", 404, {}, b"")
    with closing(Parsers()) as parsers:
        for board in (each for each in BOARDS if not each.is_whole_board):
            with pytest.raises(ClosedError):
                parsers.run(Listing(board, {})._read, gone)


def test_a_parser_stuck_in_native_code_is_killed_and_replaced():
    with closing(Parsers(seconds=0.3)) as parsers:
        worker = parsers.run(os.getpid)
        with pytest.raises(EarnedError, match="time and memory allowed"):
            parsers.run(re.findall, "(a+)+b", "a" * 60)
        assert parsers.run(os.getpid) != worker
