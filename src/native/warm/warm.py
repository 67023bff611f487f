"""Runs a Python program again and again, each time in a fork of one interpreter.

The arguments are a folder with the files `in`, `out` and `err`, the program, and its own arguments. For each line of
standard input there is a run, whose exit status is then printed.
"""

import atexit
import os
import sys
from types import CodeType, ModuleType

# Importing one of these takes longer than a small run. Those that the program names are imported before the fork.
USUAL_MODULES = (
    "bisect collections copy datetime functools heapq itertools json math operator queue random re string typing"
)


def run_as_main(code: CodeType) -> int:
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = code.co_filename
    try:
        exec(code, vars(module))
    except SystemExit as ending:
        return ending.code if isinstance(ending.code, int) else int(ending.code is not None)
    except BaseException as error:
        sys.excepthook(type(error), error, error.__traceback__)
        return 1
    return 0


def run_in_this_fork(code: CodeType, folder: str) -> None:
    """It ends as the interpreter would, but without taking it apart, which is slow."""
    status = 1
    try:
        writing = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
        for stream, (name, flags) in enumerate([("in", os.O_RDONLY), ("out", writing), ("err", writing)]):
            os.dup2(os.open(os.path.join(folder, name), flags), stream)
        status = run_as_main(code)
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        for output in (sys.stdout, sys.stderr):
            if not output.closed:
                output.flush()
    finally:
        os._exit(status & 0xFF)


def serve() -> None:
    folder = sys.argv[1]
    sys.argv = sys.argv[2:]
    sys.path[0] = os.getcwd()
    with open(sys.argv[0], encoding="utf-8") as source:
        text = source.read()
    code = compile(text, sys.argv[0], "exec")
    for name in set(USUAL_MODULES.split()) & set(text.replace(",", " ").split()):
        __import__(name)

    # The standard streams stay unused, so that each fork finds them as new.
    os.write(1, b"ready\n")
    while os.read(0, 1):
        child = os.fork()
        if child == 0:
            run_in_this_fork(code, folder)
        _, ending = os.waitpid(child, 0)
        os.write(1, b"%d\n" % os.WEXITSTATUS(ending) if os.WIFEXITED(ending) else b"killed\n")


if __name__ == "__main__":
    serve()
