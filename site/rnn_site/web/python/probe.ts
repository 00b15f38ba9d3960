// Run runtime/probe.py in a stock Pyodide, and save the pack that it makes.

import { loadPyodide } from "pyodide";

const [script, flavour, output, ...archives] = Deno.args;
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
for (const path of archives) pyodide.unpackArchive(Deno.readFileSync(path), "zip", { extractDir });
pyodide.runPython(Deno.readTextFileSync(script));
Deno.writeFileSync(output, pyodide.globals.get("probe")(flavour).toJs());
