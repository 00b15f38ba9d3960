// One learner's Python for `rnn-course grade`: a line of JSON in, a line of JSON out.
// Deno's permissions are the boundary; see collect/sandbox.py for the flags.

import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { boot, unpack } from "./boot.ts";

const packs = ["core.pack", "rest.pack"].map((name) => unpack(Deno.openSync(name).readable));
const python = await boot(packs, "rnn_playground.services.challenge", {
  indexURL: Deno.cwd(),
  createPyodideModule,
  stdin: () => null,
});

const say = console.log;
const input = Deno.stdin.readable.pipeThrough(new TextDecoderStream());
say("{}");
let pending = "";
for await (const text of input) {
  const lines = (pending + text).split("\n");
  pending = lines.pop()!;
  for (const line of lines) say("%s", python.call("challenge.attempt", line));
}
