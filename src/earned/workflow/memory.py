"""Keeping a long-running process the size that it was when it started."""

import ctypes
import gc
import platform
import time
from functools import cache
from threading import Thread

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8
LARGE_BYTES = 1 << 20
PAUSE_SECONDS, BUSY_SECONDS = 2, 0.5


def share_one_heap() -> None:
    """Before any thread starts. glibc gives each a heap, which never shrinks from its peak."""
    if libc := _glibc():
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, LARGE_BYTES)
        libc.mallopt(M_TRIM_THRESHOLD, 8 * LARGE_BYTES)


def keep_tidy() -> None:
    """After start-up. From then on, what each spell of work leaves behind is given back."""
    _tidy()
    gc.freeze()  # Modules and dictionaries stay for good, so collections can pass them over.
    Thread(target=_tidy_after_work, daemon=True).start()


def _tidy_after_work() -> None:
    last = time.process_time()
    while True:
        time.sleep(PAUSE_SECONDS)
        if time.process_time() - last > BUSY_SECONDS:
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
