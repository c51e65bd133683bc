"""A fork server: runs main.py once for each case, in a fork of an interpreter that has started.

A request on descriptor 3 is two lengths, and then the arguments, with spaces between
them, and the input. The reply on descriptor 4 is an exit status, the CPU time in
microseconds, the peak memory in KB and two lengths, and then the output and the end of
stderr. Numbers are 32 bits, big-endian; a peak that is not known is 0.
The fork server's own argument is the most bytes that a run may print.
"""
import atexit
import gc
import os
import struct
import sys
import types

OUTPUT_LIMIT = int(sys.argv[1])
INPUT, OUTPUT, ERRORS, REQUESTS, REPLIES = range(5)
LENGTHS = struct.Struct(">II")
HEADER = struct.Struct(">IIIII")
ERRORS_KEPT = 2000
IS_CPYTHON = sys.implementation.name == "cpython"
RSS_PER_KB = 1024 if sys.platform == "darwin" else 1
KILLED = 128  # a run that a signal ends has this status plus the signal, as in a shell
# Importing these changes nothing that a fork could not have done itself.
PRELOAD = {
    "array", "bisect", "collections", "copy", "dataclasses", "enum", "functools", "heapq",
    "io", "itertools", "math", "operator", "queue", "re", "typing",
}
# A source with one of these words may have a buffer of its own. Whether that is flushed depends
# on how the interpreter shuts down, so its forks take the time to do just that.
OWN_BUFFERS = b"open", b"Writer", b"TextIOWrapper", b"ctypes"


def execute(code: types.CodeType) -> int:
    module = types.ModuleType("__main__")
    module.__file__ = os.path.abspath("main.py")
    sys.modules["__main__"] = module
    try:
        exec(code, module.__dict__)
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


def exit_quickly(status: int) -> None:
    """Does as much of the interpreter's exit as most programs can notice."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    # Files that are left open are flushed, and __del__ is called, as their objects go.
    del sys.modules["__main__"]
    if IS_CPYTHON:
        gc.collect()
    flush()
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


def serve_one(code: types.CodeType, has_own_buffers: bool) -> None:
    """Serves one request in a fork. The fork is made before the request comes, to save time."""
    try:
        arguments = receive()
        os.close(REQUESTS)
        os.close(REPLIES)
        sys.argv = ["main.py", *arguments.decode().split()]
        status = execute(code)
        flush()
        if not has_own_buffers:
            exit_quickly(status)
    except BaseException:
        os._exit(1)
    sys.exit(status)


def reply(child: int) -> bytes:
    """Waits for a fork to end, and says how it went."""
    _, ending, usage = os.wait4(child, 0)
    microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
    peak = usage.ru_maxrss // RSS_PER_KB
    status = os.WEXITSTATUS(ending) if os.WIFEXITED(ending) else KILLED + os.WTERMSIG(ending)
    printed = os.lseek(OUTPUT, 0, os.SEEK_END)
    said = os.lseek(ERRORS, 0, os.SEEK_END)
    output = os.pread(OUTPUT, min(printed, OUTPUT_LIMIT + 1), 0)
    errors = os.pread(ERRORS, ERRORS_KEPT, max(said - ERRORS_KEPT, 0))
    return HEADER.pack(status, microseconds, peak, len(output), len(errors)) + output + errors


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
    replies = open(REPLIES, "wb", closefd=False)
    while True:
        child = os.fork()
        if child == 0:
            serve_one(code, has_own_buffers)
        replies.write(reply(child))
        replies.flush()


serve()
