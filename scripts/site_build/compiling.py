"""Runs under Pyodide, since bytecode suits only the Python that made it."""

import py_compile
from pathlib import Path


def compile_tree(folder, seen_as):
    """Put each module's bytecode in the place of its source."""
    for source in sorted(Path(folder).rglob("*.py")):
        name = f"{seen_as}/{source.relative_to(folder)}"
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(str(source), f"{source}c", name, doraise=True, invalidation_mode=mode)
        source.unlink()
