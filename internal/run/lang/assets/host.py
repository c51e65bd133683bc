"""Runs main.py once for each case, in a fork of an interpreter that has started.

A request on descriptor 3 is two lengths, and then the arguments, with spaces between
them, and the input. The reply on descriptor 4 is an exit status and two lengths, and
then the output and the end of stderr. Numbers are 32 bits, big-endian.
The host's own argument is the most bytes that a run may print.
"""
import atexit
import gc
import os
import struct
import sys
import types

OUTPUT_LIMIT = int(sys.argv[1])
STDERR_KEPT = 2000
IS_CPYTHON = sys.implementation.name == "cpython"
KILLED = 128  # and the signal, as a shell has it
# Importing these changes nothing that a fork could not have done itself.
PRELOAD = set("array bisect collections copy dataclasses enum functools heapq io itertools math operator queue re typing".split())


def execute(code: types.CodeType) -> int:
    module = types.ModuleType("__main__")
    module.__file__ = os.path.abspath("main.py")
    sys.modules["__main__"] = module
    try:
        exec(code, module.__dict__)
    except SystemExit as stop:
        if isinstance(stop.code, str):
            os.write(2, stop.code.encode())
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except BaseException as error:
        os.write(2, repr(error).encode())
        return 1
    return 0


def flush() -> None:
    for stream in sys.stdout, sys.stderr, sys.__stdout__:
        if stream and not getattr(stream, "closed", False):
            stream.flush()


def run(code: types.CodeType, arguments: bytes) -> int:
    """Does what the interpreter does with a script, up to its exit."""
    sys.argv = ["main.py", *arguments.decode().split()]
    status = execute(code)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush()
    # Files that are left open are flushed, and __del__ is called, as their objects go.
    del sys.modules["__main__"]
    if IS_CPYTHON:
        gc.collect()
    flush()
    return status


def serve() -> None:
    with open("main.py", "rb") as source:
        code = compile(source.read(), "main.py", "exec")
    for name in PRELOAD.intersection(code.co_names):
        __import__(name)
    if IS_CPYTHON and hasattr(gc, "freeze"):
        gc.freeze()  # a collection in the fork would copy every page
    requests, replies = open(3, "rb"), open(4, "wb")
    while True:
        header = requests.read(8)
        if not header:
            return
        arguments, case = map(requests.read, struct.unpack(">II", header))
        for stream in 0, 1, 2:
            os.ftruncate(stream, 0)
            os.lseek(stream, 0, os.SEEK_SET)
        os.pwrite(0, case, 0)
        child = os.fork()
        if child == 0:
            status = 1
            try:
                os.closerange(3, 5)
                status = run(code, arguments)
            finally:
                os._exit(status)
        ending = os.waitpid(child, 0)[1]
        status = os.WEXITSTATUS(ending) if os.WIFEXITED(ending) else KILLED + os.WTERMSIG(ending)
        output = os.pread(1, min(os.fstat(1).st_size, OUTPUT_LIMIT + 1), 0)
        said = os.pread(2, STDERR_KEPT, max(os.fstat(2).st_size - STDERR_KEPT, 0))
        replies.write(struct.pack(">III", status, len(output), len(said)) + output + said)
        replies.flush()


serve()
