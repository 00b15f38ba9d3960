// The baseline: Pyodide as its documentation sets it up, in a module worker, with the stock NumPy wheel.

const { loadPyodide } = await import(new URL("pyodide.mjs", location.href).href);
const pyodide = await loadPyodide();
await pyodide.loadPackage(new URL(location.search.slice(1), location.href).href);
postMessage(pyodide.runPython("import numpy as np; float(np.tanh(np.ones(1))[0])"));
