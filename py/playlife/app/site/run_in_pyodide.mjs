// node run_in_pyodide.mjs FOLDER: runs FOLDER/script.py in the Pyodide found there.
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
try {
  const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`));
  // Bytecode without the column of each instruction is much smaller. Tracebacks still have their lines.
  const pyodide = await loadPyodide({ indexURL: folder, env: { PYTHONNODEBUGRANGES: "1" } });
  pyodide.mountNodeFS("/job", folder);
  pyodide.runPython(pyodide.FS.readFile("/job/script.py", { encoding: "utf8" }));
} catch (error) {
  console.error(String(error.message).trim().split("\n").at(-1));
  process.exit(1);
}
