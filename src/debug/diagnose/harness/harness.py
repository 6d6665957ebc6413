"""Runs each trial's source in turn. mod.rs has the protocol, and ../trace.rs the form of the log."""

import builtins
import io
import json
import os
import signal
import sys
import threading
import time
from typing import NoReturn

FINISHED, CRASHED, OUT_OF_FUEL = range(3)
FLIP, LOGS_ALL = range(2)
# Only the log counts steps here. Other fuel is CPU time.
FUEL_PER_SECOND = 5_000_000
LOGGING_SECONDS = 1
MAX_FIELDS = 5


class OutOfFuel(BaseException):
    """Ends a trial, past any handler of ordinary exceptions."""


def stop(*_: object) -> NoReturn:
    raise OutOfFuel


def do_nothing(*_: object) -> None:
    pass


def open_stream(name: object, mode: str = "r", *_: object, **__: object) -> object:
    """Whatever file it opens is the trial's input or output."""
    stream = sys.stdin if mode.startswith("r") else sys.stdout
    return stream.buffer if "b" in mode else stream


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


class Trial:
    def __init__(self, fuel: int, choice: dict[int, int]) -> None:
        self.fuel, self.flip, self.logs_all = fuel, choice.get(FLIP), choice.get(LOGS_ALL)
        self.tests = 0
        self.events: list[str] = []
        self.had: set[tuple[int, bool]] = set()
        self.frames: list[object] = []

    def log(self, event: str) -> None:
        self.events.append(event + "\n")
        if len(self.events) > self.fuel:
            stop()

    def test(self, node: int, value: object) -> object:
        self.tests += 1
        if self.tests == self.flip:
            value = not value
        if self.logs_all or (node, bool(value)) not in self.had:
            self.had.add((node, bool(value)))
            self.log(f"{'t' if value else 'f'} {node}")
        return value

    def enter(self, node: int) -> None:
        self.frames.append(sys._getframe(1))
        self.log(f"> {node}")

    def notice_return(self, frame: object, event: str, _: object) -> None:
        if event == "return" and self.frames and self.frames[-1] is frame:
            self.frames.pop()
            self.events.append("< 0\n")

    def see(self, node: int, value: object, path: str = "") -> object:
        if isinstance(value, int):
            self.log(f"{'b' if isinstance(value, bool) else 'n'} {node} {value:d} {path}")
        elif isinstance(value, str) and len(value) == 1 and not path:
            self.log(f"l {node} {ord(value)}")
        elif isinstance(value, complex):
            self.see(node, int(value.real), path + ".real")
            self.see(node, int(value.imag), path + ".imag")
        elif isinstance(value, (tuple, list)):
            if len(value) <= MAX_FIELDS and (not path or isinstance(value, tuple)):
                for index, member in enumerate(value):
                    self.see(node, member, f"{path}[{index}]")
        elif not path and not callable(value):
            for name, member in list(getattr(value, "__dict__", {}).items())[: 2 * MAX_FIELDS]:
                self.see(node, member, "." + name)
        return value

    def run(self, source: str) -> int:
        names: dict[str, object] = {"__name__": "__main__", "tempter_test": self.test, "tempter_enter": self.enter, "tempter_see": self.see}
        names.update(tempter_turn=lambda node: self.log(f"o {node}"), tempter_step=lambda node: self.log(f"s {node}"))
        try:
            code = compile(source, "main.py", "exec")
            try:
                # It rings again, in case the program catches everything.
                signal.setitimer(signal.ITIMER_PROF, LOGGING_SECONDS if self.logs_all else self.fuel / FUEL_PER_SECOND, 0.05)
                sys.setprofile(self.notice_return if self.logs_all else None)
                exec(code, names)  # noqa: S102 (the harness is confined)
            finally:
                sys.setprofile(None)
                signal.setitimer(signal.ITIMER_PROF, 0)
        except OutOfFuel:
            return OUT_OF_FUEL
        except SystemExit as leaving:
            return CRASHED if leaving.code else FINISHED
        except Exception:  # noqa: BLE001 (any at all is a crash)
            return CRASHED
        return FINISHED


def main() -> None:
    given, report = os.dup(0), sys.stdout.buffer
    first_line = sys.stdin.buffer.readline()
    fuel, room, trials = json.loads(first_line)
    signal.signal(signal.SIGPROF, stop)
    # No path is deep enough to need these, and without them endless recursion ends at once.
    sys.setrecursionlimit(300)
    for owner, name, stand_in in [
        (sys, "setrecursionlimit", do_nothing),
        (threading.Thread, "start", threading.Thread.run),
        (threading.Thread, "join", do_nothing),
        (builtins, "open", open_stream),
    ]:
        setattr(owner, name, stand_in)

    for source, settings in trials:
        os.dup2(given, 0)
        os.lseek(0, len(first_line), os.SEEK_SET)
        output, trial = Output(room), Trial(fuel, dict(settings))
        sys.stdin = os.fdopen(0, encoding="ascii", closefd=False)
        sys.stdout = io.TextIOWrapper(output, "utf-8", write_through=True)
        started = time.process_time()
        ending = trial.run(source)
        used = round((time.process_time() - started) * FUEL_PER_SECOND)
        printed, log = output.getvalue()[:room], "".join(trial.events).encode()
        report.write(b"%d %d %d %d\n%s%s" % (ending, used, len(printed), len(log), printed, log))
        report.flush()


main()
