"""Runs `skipbo` again for each line of input, in a new process whose id it prints.

Forking after the imports makes a restart several times quicker, which matters when there are fifty.
"""

import os
import sys

import skipbo._server.run  # noqa: F401
from skipbo._cli.main import main

if __name__ == "__main__":
    while sys.stdin.readline():
        child = os.fork()
        if child == 0:
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            main()
        print(child, flush=True)
        os.waitpid(child, 0)
        print("ended", flush=True)
