"""Which system calls a confined program is refused, as a filter for Linux's seccomp.

Landlock does not cover these. Each fails with "Operation not permitted".
"""

import errno
import socket
from concurrent.futures import ThreadPoolExecutor

ALWAYS_REFUSED = ("socket", "io_uring_setup", "add_key", "keyctl", "request_key")
CHANGES_TO_FILES = (
    "chmod", "fchmod", "fchmodat", "chown", "fchown", "fchownat", "lchown",
    "utime", "utimes", "utimensat", "futimesat",
    "setxattr", "fsetxattr", "lsetxattr", "removexattr", "fremovexattr", "lremovexattr",
    452, 463, 466, 469,  # fchmodat2, setxattrat, removexattrat, file_setattr: too new for a name
)  # fmt: skip
CHATTR_REQUESTS = (0x40086602, 0x401C5820)  # FS_IOC_SETFLAGS and FS_IOC_FSSETXATTR
SOCKET_TYPE_BITS, REQUEST_BITS = 0xF, 0xFFFFFFFF


def why_no_seccomp() -> str | None:
    try:
        with ThreadPoolExecutor(max_workers=1) as thread:
            thread.submit(filter_this_thread, may_change_modes=False).result()
    except (ImportError, OSError, RuntimeError) as error:
        return f"seccomp does not work: {error}"
    return None


def filter_this_thread(may_change_modes: bool) -> None:
    """With `may_change_modes`, it may still change a file's mode, owner, times and attributes."""
    from pyseccomp import ALLOW, ERRNO, MASKED_EQ, NE, Arg, SyscallFilter

    calls, refuse = SyscallFilter(ALLOW), ERRNO(errno.EPERM)
    for call in ALWAYS_REFUSED:
        calls.add_rule(refuse, call)
    # Runtimes talk to their own children over a pair of sockets. But a pair for datagrams could
    # send to any Unix socket.
    calls.add_rule(refuse, "socketpair", Arg(0, NE, socket.AF_UNIX))
    for kind in (socket.SOCK_DGRAM, socket.SOCK_RAW):
        calls.add_rule(refuse, "socketpair", Arg(1, MASKED_EQ, SOCKET_TYPE_BITS, kind))
    calls.add_rule(refuse, "prlimit64", Arg(0, NE, 0), Arg(2, NE, 0))  # setting another's limits
    if not may_change_modes:
        for name_or_number in CHANGES_TO_FILES:
            calls.add_rule(refuse, name_or_number)
        for request in CHATTR_REQUESTS:
            calls.add_rule(refuse, "ioctl", Arg(1, MASKED_EQ, REQUEST_BITS, request))
    calls.load()
