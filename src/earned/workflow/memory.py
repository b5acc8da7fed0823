"""Keeping a long-running process the size that it was, and free of old documents."""

import ctypes
import gc
import platform
import re
import time
from functools import cache
from itertools import count
from threading import Thread
from typing import Any

from earned.ingest.isolation import shared_parsers

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
LARGE_BYTES = 1 << 20
PAUSE_SECONDS, BUSY_SECONDS = 2, 0.5
FORGET_SECONDS = 600
"""A user's data may be deleted through another process, and this one is not told."""

_frozen_caches: list[Any] = []
"""The collector cannot find what has been frozen."""


def share_one_heap() -> None:
    """Before any thread starts. glibc gives each a heap, which never shrinks from its peak."""
    if libc := _glibc():
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
        libc.mallopt(M_TRIM_THRESHOLD, 8 * LARGE_BYTES)


def keep_tidy() -> None:
    """After start-up. From then on, what each spell of work leaves behind is given back."""
    _tidy()
    _frozen_caches.extend(_bounded_caches())
    gc.freeze()  # Modules and dictionaries stay for good, so collections can pass them over.
    Thread(target=_tidy_after_work, daemon=True).start()


def forget_texts() -> None:
    """Empties every cache that has a size limit, a library's too: those are keyed by input."""
    from earned.store.database import forget_statements

    forget_statements()
    for each in (*_frozen_caches, *_bounded_caches()):
        each.cache_clear()
    re.purge()  # Patterns are made from people's names.
    shared_parsers().close()
    _tidy()


def _bounded_caches() -> list[Any]:
    kind: Any = type(_glibc)
    caches = (each for each in gc.get_referrers(kind) if type(each) is kind)
    return [each for each in caches if each.cache_info().maxsize]


def _tidy_after_work() -> None:
    last = time.process_time()
    for turn in count(1):
        time.sleep(PAUSE_SECONDS)
        if turn % (FORGET_SECONDS // PAUSE_SECONDS) == 0:
            forget_texts()
        elif time.process_time() - last > BUSY_SECONDS:
            _tidy()
            last = time.process_time()


def _tidy() -> None:
    # A Word file's XML is a few objects to the collector, and megabytes to the system.
    gc.collect()
    if libc := _glibc():
        libc.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
