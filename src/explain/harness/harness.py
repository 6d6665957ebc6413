"""Runs each of the programs in variants.json in turn. The protocol is described in ../trial.rs."""

import io
import json
import os
import signal
import sys
import threading
import time
from typing import NoReturn

FINISHED, CRASHED, OUT_OF_FUEL = range(3)
# Python counts no steps, so its fuel is CPU time.
FUEL_A_SECOND = 5_000_000


class OutOfFuel(BaseException):
    """Ends a trial, past any handler of ordinary exceptions."""


def stop(*_: object) -> NoReturn:
    raise OutOfFuel


def do_nothing(*_: object) -> None:
    pass


class Output(io.BytesIO):
    """Stays open, and holds only so much."""

    def __init__(self, room: int) -> None:
        super().__init__()
        self.room = room

    def write(self, data: object) -> int:
        if self.tell() > self.room:
            raise BrokenPipeError
        return super().write(data)  # type: ignore[arg-type]

    def close(self) -> None:
        pass


def run(source: str, fuel: int) -> int:
    try:
        code = compile(source, "main.py", "exec")
        try:
            # It rings again, in case the program catches everything.
            signal.setitimer(signal.ITIMER_PROF, fuel / FUEL_A_SECOND, 0.05)
            exec(code, {"__name__": "__main__"})  # noqa: S102 (the harness is confined)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except OutOfFuel:
        return OUT_OF_FUEL
    except SystemExit as leaving:
        return CRASHED if leaving.code else FINISHED
    except Exception:  # noqa: BLE001 (any at all is a crash)
        return CRASHED
    return FINISHED


def main() -> None:
    with open("variants.json", encoding="utf-8") as file:
        variants: dict[str, str] = json.load(file)
    given = os.dup(0)
    header = os.pread(given, 1 << 15, 0).split(b"\n")[0]
    fuel, room, *numbers = map(int, header.split())
    report = sys.stdout.buffer
    signal.signal(signal.SIGPROF, stop)
    # No path is deep enough to need these, and without them endless recursion ends at once.
    sys.setrecursionlimit(300)
    for owner, name, stand_in in [
        (sys, "setrecursionlimit", do_nothing),
        (threading.Thread, "start", threading.Thread.run),
        (threading.Thread, "join", do_nothing),
    ]:
        setattr(owner, name, stand_in)

    for number in numbers:
        os.dup2(given, 0)
        os.lseek(0, len(header) + 1, os.SEEK_SET)
        output = Output(room)
        sys.stdin = os.fdopen(0, encoding="ascii", closefd=False)
        sys.stdout = io.TextIOWrapper(output, "utf-8", write_through=True)
        started = time.process_time()
        ending = run(variants[str(number)], fuel)
        used = round((time.process_time() - started) * FUEL_A_SECOND)
        printed = output.getvalue()[:room]
        report.write(b"%d %d %d\n%s" % (ending, used, len(printed), printed))
        report.flush()


main()
