"""Runs the edited source that the file refute-choice holds after its time limit. See bundle.go."""
import types


def refute_load() -> types.CodeType:
    import io

    microseconds, _, source = io.FileIO("refute-choice").readall().partition(b"\n")
    code: types.CodeType = compile(source, "main.py", "exec")
    signals = __import__("_signal")  # which is built in, while signal takes long to import
    if hasattr(signals, "setitimer"):
        signals.setitimer(signals.ITIMER_PROF, int(microseconds) / 1e6)
    return code


exec(refute_load())
raise SystemExit
