"""Runs on Windows: starts Python with these arguments in a console, and acts as its user.

A line on standard input presses Ctrl-C. The end of the input kills the program.
"""

import os
import signal
import subprocess
import sys
from ctypes import windll
from threading import Thread


def act(program):
    if keys.readline():
        os.kill(0, signal.CTRL_C_EVENT)  # to every process of the console
    else:
        program.kill()


keys, out, err = (os.fdopen(os.dup(number), mode) for number, mode in enumerate("rww"))
windll.kernel32.FreeConsole()
windll.kernel32.AllocConsole()
windll.kernel32.SetConsoleCtrlHandler(None, False)  # in case that ignoring Ctrl-C was inherited
signal.signal(signal.SIGINT, lambda *_: None)
started = subprocess.Popen(
    [sys.executable, *sys.argv[1:]], stdin=subprocess.DEVNULL, stdout=out, stderr=err
)
Thread(target=act, args=[started], daemon=True).start()
os._exit(started.wait())
