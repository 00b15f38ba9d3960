// Run runtime/probe.py in Pyodide, on a pack of sources, and save what it returns.

import { loadPyodide } from "pyodide";
import { unpack, writeFiles } from "./boot.ts";

const [script, flavour, pack, output] = Deno.args;
const pyodide = await loadPyodide({
  env: { PYTHONHASHSEED: "0" },
  fsInit: async (fs) => writeFiles(fs, await unpack(Deno.openSync(pack).readable)),
});
pyodide.runPython(Deno.readTextFileSync(script));
Deno.writeFileSync(output, pyodide.globals.get("probe")(flavour).toJs());
