// node precompile.mjs PYODIDE FOLDER: compiles what FOLDER/jobs.json lists, with Pyodide's Python.

import { pathToFileURL } from "node:url";

const [installed, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${installed}/pyodide.mjs`));
// Tracebacks keep their lines. Their columns would be a quarter of the bytecode.
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/jobs", folder);
pyodide.runPython(`
import json, pathlib, py_compile

for key, name, optimize in json.loads(pathlib.Path("/jobs/jobs.json").read_text()):
    py_compile.compile(
        f"/jobs/{key}.py", f"/jobs/{key}.pyc", name, doraise=True, optimize=optimize,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
`);
