"""The calls that no everyday tool makes. Each has arguments with which it could do nothing."""

import ctypes
import errno
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import confining

from gofish.system.call_filter import filter_this_thread

NO_FILE = -1
CHANGES_TO_FILES = {
    "fchmodat2": (452, NO_FILE),
    "setxattrat": (463, NO_FILE),
    "removexattrat": (466, NO_FILE),
    "file_setattr": (469, NO_FILE),
    "FS_IOC_SETFLAGS": ("ioctl", NO_FILE, 0x40086602),
    "FS_IOC_FSSETXATTR": ("ioctl", NO_FILE, 0x401C5820),
}


def error_of(call, *arguments, may_change_modes):
    from pyseccomp import Arch, resolve_syscall

    def attempt():
        filter_this_thread(may_change_modes)
        number = call if isinstance(call, int) else resolve_syscall(Arch.NATIVE, call)
        words = map(ctypes.c_long, (number, *arguments, 0, 0, 0, 0, 0))
        assert ctypes.CDLL(None, use_errno=True).syscall(*words) == -1
        return ctypes.get_errno()

    with ThreadPoolExecutor(max_workers=1) as thread:
        return thread.submit(attempt).result()


@confining
@pytest.mark.parametrize("call", ["io_uring_setup", "add_key", "keyctl", "request_key"])
def test_io_uring_and_keyrings_are_refused_even_while_building(call):
    assert error_of(call, -1, may_change_modes=True) == errno.EPERM


@confining
@pytest.mark.parametrize("call", CHANGES_TO_FILES.values(), ids=CHANGES_TO_FILES)
def test_the_rarer_ways_to_change_a_file_are_refused_while_playing(call):
    assert error_of(*call, may_change_modes=False) == errno.EPERM
