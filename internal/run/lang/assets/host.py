"""Runs main.py once for each case, in a fork of an interpreter that has started.

A request on descriptor 3 is a length and the input. The reply on descriptor 4
is an exit status, a length and the output. Numbers are 32 bits, big-endian.
The argument is the most bytes that a run may print.
"""
import atexit
import gc
import os
import struct
import sys
import types

OUTPUT_LIMIT = int(sys.argv[1])
# Importing these changes nothing that a fork could not have done itself.
PRELOAD = set("array bisect collections copy dataclasses enum functools heapq io itertools math operator queue re typing".split())


def run(code: types.CodeType) -> int:
    """Does what the interpreter does with a script, up to its exit."""
    module = types.ModuleType("__main__")
    module.__file__ = os.path.abspath("main.py")
    sys.modules["__main__"] = module
    sys.argv = ["main.py"]
    status = 0
    try:
        exec(code, module.__dict__)
    except SystemExit as stop:
        status = int(bool(stop.code))
    except BaseException:
        status = 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    if not sys.stdout.closed:
        sys.stdout.flush()
    return status


def serve() -> None:
    with open("main.py", "rb") as source:
        code = compile(source.read(), "main.py", "exec")
    for name in PRELOAD.intersection(code.co_names):
        __import__(name)
    if hasattr(gc, "freeze"):
        gc.freeze()  # a collection in the fork would copy every page
    requests, replies = open(3, "rb"), open(4, "wb")
    while True:
        header = requests.read(4)
        if not header:
            return
        for stream in 0, 1, 2:
            os.ftruncate(stream, 0)
            os.lseek(stream, 0, os.SEEK_SET)
        os.pwrite(0, requests.read(struct.unpack(">I", header)[0]), 0)
        child = os.fork()
        if child == 0:
            status = 1
            try:
                os.closerange(3, 5)
                status = run(code)
            finally:
                os._exit(status)
        status = os.waitpid(child, 0)[1]
        output = os.pread(1, min(os.fstat(1).st_size, OUTPUT_LIMIT + 1), 0)
        replies.write(struct.pack(">II", status, len(output)) + output)
        replies.flush()


serve()
