// The module as a UCI engine on the standard streams: node run.mjs MODULE.wasm
// In a browser, do the same in a worker, with messages for the lines.
import { readFile } from "node:fs/promises";
import { createInterface } from "node:readline";

let line;
let isWoken = false;
const bytes = (start, length) => new Uint8Array(engine.memory.buffer, start, length);

const host = {
  milliseconds: () => performance.now(),
  random: () => Math.random(),
  read: (buffer) => bytes(buffer, line.length).set(line),
  write: (text, length) => console.log(new TextDecoder().decode(bytes(text, length))),
  // Lines that have come in meanwhile, such as `stop`, get their turn first.
  wake: () => {
    if (isWoken) return;
    isWoken = true;
    setTimeout(() => {
      isWoken = false;
      engine.poll();
    });
  },
};
const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]), { host });
const engine = instance.exports;

for await (const text of createInterface({ input: process.stdin })) {
  line = new TextEncoder().encode(text);
  if (!engine.receive(line.length)) break;
}
engine.close();
process.stdin.destroy();
