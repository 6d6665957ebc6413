"""Starts a script whose modules lie in other folders, or that is part of a package."""

import json
import os
import runpy
import sys


def start(script: str, module: "str | None", folders: "list[str]") -> None:
    """The folders come after the standard library, so that no stray file hides a part of that."""
    root = os.path.dirname(os.path.abspath(__file__))
    script = os.path.join(root, script)
    folders = [os.path.join(root, folder) for folder in folders]
    sys.argv = [script]
    sys.path += folders
    if module is None:
        sys.path[0] = os.path.dirname(script)
        runpy.run_path(script, run_name="__main__")
    else:
        sys.path[0] = folders[0]
        runpy.run_module(module, run_name="__main__", alter_sys=True)


start(*json.loads(sys.argv[1]))
