"""A fork server: runs main.py once for each case, in a fork of an interpreter that has started.

Forking takes longer than most small runs. So a fork replies by itself and serves the next case
too, for as long as the program leaves nothing behind that the fork cannot reset. Once it ends,
the server replies for it and makes another.

A request on descriptor 3 is two lengths, and then the arguments, with spaces between
them, and the input. The reply on descriptor 4 is an exit status, the CPU time in
microseconds, the peak memory in KB and two lengths, and then the output and the end of
stderr. Numbers are 32 bits, big-endian; a peak that is not known is 0.
The fork server's own argument is the most bytes that a run may print.
"""
import atexit
import builtins
import contextvars
import gc
import io
import mmap
import os
import resource
import signal
import struct
import sys
import types
import _thread

OUTPUT_LIMIT = int(sys.argv[1])
INPUT, OUTPUT, ERRORS, REQUESTS, REPLIES = range(5)
LENGTHS = struct.Struct(">II")
HEADER = struct.Struct(">IIIII")
TIME = struct.Struct("d")
MAX_GROWTH_KB = 16 << 10  # of a fork that is used again, since its peak of memory never falls
ERRORS_KEPT = 2000
IS_CPYTHON = sys.implementation.name == "cpython"
RSS_PER_KB = 1024 if sys.platform == "darwin" else 1
KILLED = 128  # a run that a signal ends has this status plus the signal, as in a shell
# Importing these changes nothing that a fork could not have done itself.
PRELOAD = {
    "array", "bisect", "cmath", "collections", "copy", "dataclasses", "datetime", "decimal", "enum",
    "fractions", "functools", "heapq", "itertools", "math", "operator", "pprint", "queue", "random",
    "re", "statistics", "string", "time", "typing",
}
# A source with one of these words may have a buffer of its own. Whether that is flushed depends
# on how the interpreter shuts down, so its forks take the time to do just that.
OWN_BUFFERS = b"open", b"Writer", b"TextIOWrapper", b"ctypes"


def execute(code: types.CodeType) -> int:
    module = types.ModuleType("__main__")
    module.__file__ = os.path.abspath("main.py")
    sys.modules["__main__"] = module
    try:
        contextvars.Context().run(exec, code, module.__dict__)  # decimal keeps its precision there
    except SystemExit as stop:
        if isinstance(stop.code, str):
            os.write(ERRORS, stop.code.encode())
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except BaseException as error:
        os.write(ERRORS, repr(error).encode())
        return 1
    return 0


def flush() -> None:
    for stream in sys.stdout, sys.stderr, sys.__stdout__:
        if stream and not getattr(stream, "closed", False):
            stream.flush()


def drop_globals() -> None:
    """Files that are left open are flushed, and __del__ is called, as their objects go."""
    del sys.modules["__main__"]
    if IS_CPYTHON:
        gc.collect()
    flush()


def exit_quickly(status: int) -> None:
    """Does as much of the interpreter's exit as most programs can notice."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    drop_globals()
    os._exit(status)


def read(count: int) -> bytes:
    parts = []
    while count > 0:
        parts.append(os.read(REQUESTS, count))
        if not parts[-1]:
            raise EOFError("refute has gone")
        count -= len(parts[-1])
    return b"".join(parts)


def receive() -> bytes:
    """Waits for a request, sets up the three streams for it, and returns its arguments."""
    arguments_length, case_length = LENGTHS.unpack(read(LENGTHS.size))
    arguments = read(arguments_length)
    for stream in INPUT, OUTPUT, ERRORS:
        os.ftruncate(stream, 0)
        os.lseek(stream, 0, os.SEEK_SET)
    os.pwrite(INPUT, read(case_length), 0)
    return arguments


def reply(status: int, seconds: float, peak_kb: int) -> None:
    printed = os.lseek(OUTPUT, 0, os.SEEK_END)
    said = os.lseek(ERRORS, 0, os.SEEK_END)
    output = os.pread(OUTPUT, min(printed, OUTPUT_LIMIT + 1), 0)
    errors = os.pread(ERRORS, ERRORS_KEPT, max(said - ERRORS_KEPT, 0))
    header = HEADER.pack(status, max(int(seconds * 1e6), 0), peak_kb, len(output), len(errors))
    with open(REPLIES, "wb", closefd=False) as replies:
        replies.write(header + output + errors)


def cost_of(usage: resource.struct_rusage) -> "tuple[float, int]":
    """Returns the CPU time in seconds, and the peak of memory in KB."""
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // RSS_PER_KB


class Start:
    """The state of a fork before its first run."""

    def __init__(self) -> None:
        self.namespaces = [(vars(module), vars(module).copy()) for module in (sys, builtins)]
        self.recursion_limit = sys.getrecursionlimit()
        self.stdout = sys.stdout
        self.encoding, self.errors = sys.stdin.encoding, sys.stdin.errors
        self.streams = [os.dup(stream) for stream in (INPUT, OUTPUT, ERRORS)]
        self.counts = self.count_leftovers()
        _, self.peak_kb = cost_of(resource.getrusage(resource.RUSAGE_SELF))

    @staticmethod
    def count_leftovers() -> "tuple[int, int, int]":
        return len(sys.modules), _thread._count(), atexit._ncallbacks()

    def can_be_restored(self) -> bool:
        _, peak_kb = cost_of(resource.getrusage(resource.RUSAGE_SELF))
        has_grown = peak_kb > self.peak_kb + MAX_GROWTH_KB
        return self.count_leftovers() == self.counts and not has_grown and not self.stdout.closed

    def restore(self) -> None:
        drop_globals()
        signal.setitimer(signal.ITIMER_PROF, 0)  # see bundle.py
        for namespace, saved in self.namespaces:
            for name in namespace.keys() - saved.keys():
                del namespace[name]
            namespace.update(saved)
        sys.setrecursionlimit(self.recursion_limit)
        gc.enable()
        for stream, copy in enumerate(self.streams):
            os.dup2(copy, stream)  # open(0) has closed it
        reader = open(INPUT, "rb", closefd=False)  # the old one may hold input that was not read
        stdin = io.TextIOWrapper(reader, self.encoding, self.errors, newline="\n")
        vars(sys).update(stdin=stdin, __stdin__=stdin)


def run_in_fork(code: types.CodeType, start: "Start | None", time_before: mmap.mmap) -> int:
    """Serves requests until the fork must end, and returns the exit status of the last.

    It serves just one if start is None. It keeps the CPU time of the earlier runs in time_before.
    """
    while True:
        arguments = receive()
        if start is None:
            os.close(REQUESTS)
            os.close(REPLIES)
        sys.argv = ["main.py", *arguments.decode().split()]
        status = execute(code)
        flush()
        if start is None or not start.can_be_restored():
            return status
        start.restore()
        seconds, peak_kb = cost_of(resource.getrusage(resource.RUSAGE_SELF))
        reply(status & 0xFF, seconds - TIME.unpack_from(time_before)[0], peak_kb)
        TIME.pack_into(time_before, 0, seconds)


def be_fork(code: types.CodeType, has_own_buffers: bool, time_before: mmap.mmap) -> None:
    """Never returns. The fork is made before its first request comes, to save time."""
    try:
        # PyPy closes a program's files at no certain time, which could be in a later run.
        may_be_reused = IS_CPYTHON and not has_own_buffers
        status = run_in_fork(code, Start() if may_be_reused else None, time_before)
        if not has_own_buffers:
            exit_quickly(status)
    except BaseException:
        os._exit(1)
    sys.exit(status)


def serve() -> None:
    with open("main.py", "rb") as source:
        text = source.read()
    code = compile(text, "main.py", "exec")
    text = text.replace(b"open(0)", b"")  # which only reads
    has_own_buffers = any(word in text for word in OWN_BUFFERS)
    for name in PRELOAD.intersection(code.co_names):
        __import__(name)
    if IS_CPYTHON and hasattr(gc, "freeze"):
        gc.freeze()  # a collection in the fork would copy every page
    time_before = mmap.mmap(-1, TIME.size)  # which the forks share
    while True:
        TIME.pack_into(time_before, 0, 0)
        child = os.fork()
        if child == 0:
            be_fork(code, has_own_buffers, time_before)
        _, ending, usage = os.wait4(child, 0)
        status = os.WEXITSTATUS(ending) if os.WIFEXITED(ending) else KILLED + os.WTERMSIG(ending)
        seconds, peak_kb = cost_of(usage)
        reply(status, seconds - TIME.unpack_from(time_before)[0], peak_kb)


serve()
