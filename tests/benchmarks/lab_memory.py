"""Peak memory of `sim --out` for some battles and for ten times as many. Linux only.

python tests/benchmarks/lab_memory.py [GAMES [OPTIONS FOR SIM]]
"""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

SIM = [sys.executable, "-c", "from dicemech.game.cli.main import main; main()", "sim", "--jobs=2"]


def peaks(games, extra):
    """Megabytes at most, for the main process and for the largest worker."""
    highest = {}
    with tempfile.TemporaryDirectory() as out:
        options = [f"--games={games}", f"--out={out}", *extra]
        process = subprocess.Popen([*SIM, *options], stdout=subprocess.DEVNULL)
        while process.poll() is None:
            # A process may end at any moment.
            with suppress(OSError, IndexError):
                lists = Path(f"/proc/{process.pid}/task").glob("*/children")
                children = [pid for each in lists for pid in each.read_text().split()]
                for pid in (process.pid, *children):
                    status = Path(f"/proc/{pid}/status").read_text()
                    highest[pid] = int(status.split("VmHWM:")[1].split()[0]) / 1024
            time.sleep(0.05)
    if process.returncode:
        sys.exit(process.returncode)
    return highest.pop(process.pid), max(highest.values())


def main():
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000
    extra = sys.argv[2:]
    few, many = peaks(games, extra), peaks(10 * games, extra)
    for name, before, after in zip(("main", "worker"), few, many, strict=True):
        print(f"{name}: {before:.0f} MB for {games:,} battles, {after:.0f} MB for {10 * games:,}")
    print("target: within 20%, and under 200 MB")
    sys.exit(any(after > min(1.2 * before, 200) for before, after in zip(few, many, strict=True)))


if __name__ == "__main__":
    main()
