// Prepares the Python sources in a folder. Those that every start needs become Pyodide's bytecode. The
// rest stay sources, which are half the size, and lose their comments.
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1" } });
pyodide.mountNodeFS("/sources", process.argv[2]);
pyodide.runPython(`
import ast, py_compile, sys
from pathlib import Path

sys.path.append("/sources/site-packages")
if Path("/sources/site-packages/pydantic").exists():
    import asyncio, concurrent.futures.thread, html, sqlalchemy.dialects.sqlite, sqlite3, statistics
    import pydantic._internal._serializers, pydantic.dataclasses, pydantic.plugin._loader
    from pydantic import BaseModel, Field, TypeAdapter

for path in sorted(Path("/sources").rglob("*.py")):
    name = str(path.relative_to("/sources")).removeprefix("site-packages/")
    module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    own = name.startswith("skipbo/")
    if "/migrations/" in name:  # Alembic finds them by their sources.
        continue
    if own or module in sys.modules:
        unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(path, f"{path}c", name, True, 0 if own else 2, unchecked)
        path.unlink()
    else:
        path.write_text(ast.unparse(ast.parse(path.read_bytes(), optimize=2)))
`);
