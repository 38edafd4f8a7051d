// `python -m MODULE ARGUMENTS...` in Pyodide, in the checkout. .ci/pyodide installs what it needs.
import { loadPyodide } from "../build/browser/node_modules/pyodide/pyodide.mjs";

const pyodide = await loadPyodide({ env: { HOME: "/home/pyodide", COLUMNS: "100" } });
pyodide.setStdout({ write: (bytes) => (process.stdout.write(bytes.slice()), bytes.length) });
pyodide.mountNodeFS("/checkout", process.cwd());
pyodide.globals.set("arguments", pyodide.toPy(process.argv.slice(2)));
const status = pyodide.runPython(`
import os, runpy, sys

os.chdir("/checkout")
sys.path.append("/checkout/build/browser/site-packages")
sys.dont_write_bytecode, sys.pycache_prefix = False, "/checkout/build/browser/bytecode"
sys.argv, status = arguments, 0
try:
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
except SystemExit as end:
    status = int(end.code or 0)
sys.stdout.flush()
status
`);
process.exitCode = status;
