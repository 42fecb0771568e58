// Runs the module under Node: node run.mjs MODULE.wasm
import { readFile } from "node:fs/promises";

const host = {
  milliseconds: () => performance.now(),
  print: (text, length) => console.log(new TextDecoder().decode(new Uint8Array(instance.exports.memory.buffer, text, length))),
};
const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]), { host });
instance.exports.play(6, 100);
