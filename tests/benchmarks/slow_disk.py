"""Makes every sync of a process slow, as on a laptop's disk. It needs Linux and a C compiler."""

import subprocess

SYNC_SECONDS = 0.020
_SOURCE = f"""
#define _GNU_SOURCE
#include <sys/syscall.h>
#include <unistd.h>
int fsync(int file) {{ usleep({SYNC_SECONDS * 1e6:.0f}); return syscall(SYS_fsync, file); }}
int fdatasync(int file) {{ return fsync(file); }}
"""


def slow_disk(folder):
    """The environment for such a process."""
    library = folder / "slow_disk.so"
    compiler = ["cc", "-shared", "-fPIC", "-x", "c", "-", "-o", library]
    subprocess.run(compiler, input=_SOURCE, text=True, check=True)
    return {"LD_PRELOAD": str(library)}
