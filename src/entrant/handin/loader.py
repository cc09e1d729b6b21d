"""Loads a file that defines move(player, board), and calls it for each line of input. See loader.rs."""

import os
import site
import sys


class Packages:
    """Python is started without its installed packages, which can take most of its time. This adds them when needed."""

    are_added = False

    @classmethod
    def find_spec(cls, name, path=None, target=None):
        # The standard library itself looks for modules of other systems, and for Jython's `org`.
        if cls.are_added or path is not None or name == "org" or name in getattr(sys, "stdlib_module_names", ()):
            return None
        cls.are_added = True
        import importlib.util

        site.main()
        return importlib.util.find_spec(name)


def say(kind, text=""):
    sys.__stderr__.flush()
    os.write(replies, f"\n\x01{kind} {' '.join(str(text).split())[:300]}\n".encode(errors="replace"))


def load(name, seed):
    with open(name, "rb") as file:
        source = file.read()
    has_company = len(os.listdir()) > 1
    if has_company or b"random" in source:
        import random

        random.seed(seed)
    # A file that is alone has nothing to import, and may be called random.py.
    if has_company:
        sys.path.insert(0, os.getcwd())
    module = sys.modules["handin"] = type(sys)("handin")
    module.__file__ = os.path.abspath(name)
    try:
        exec(compile(source, name, "exec"), vars(module))  # noqa: S102 (to run the file is the point)
    except SystemExit:
        if not hasattr(module, "move"):
            raise
    return module


def serve(name, seed):
    module = load(name, seed)
    if not callable(getattr(module, "move", None)):
        names = [key for key, value in vars(module).items() if getattr(value, "__module__", None) == "handin"]
        return say("silence", " ".join(names))
    say("ready")
    for line in requests:
        player, board, os.environ["QUBIK_TIME_MS"] = line.split()
        answer = module.move(int(player), list(map(int, board)))
        if hasattr(answer, "__index__") and not isinstance(answer, bool):
            say("move", answer.__index__())
        elif isinstance(answer, str) and answer.isascii() and answer.isdigit():
            say("move", answer)
        else:
            say("nonsense", repr(answer))


def report(error):
    sys.path[:] = own_path
    import traceback

    trace = error.__traceback__
    while trace and trace.tb_frame.f_globals is globals():
        trace = trace.tb_next
    traceback.print_exception(type(error), error, trace, file=sys.__stderr__)
    say("crash", f"{type(error).__name__}: {error}".rstrip(": "))


# What it prints goes to its log, and it can read none of the questions.
requests, replies = os.fdopen(os.dup(0)), os.dup(1)
os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
os.dup2(2, 1)
sys.stdout = sys.stderr
sys.path[:] = own_path = [folder for folder in sys.path if folder]
sys.meta_path.append(Packages)
site.setquit()
arguments, sys.argv = sys.argv[1:], sys.argv[1:2]
try:
    serve(arguments[0], int(arguments[1]))
except BaseException as error:  # noqa: BLE001 (whatever it raises is its forfeit)
    report(error)
# The referee ends it, once it has seen what was left running.
requests.read()
