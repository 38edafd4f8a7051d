// Gives a program the ways to read and print a line that browsers and online judges have.
const fs = require("fs");

function readLine() {
  const key = Buffer.alloc(1);
  const keys = [];
  while (fs.readSync(0, key, 0, 1, null)) {
    if (key[0] === 10) return Buffer.from(keys).toString();
    keys.push(key[0]);
  }
  return keys.length ? Buffer.from(keys).toString() : null;
}

const print = console.log;
Object.assign(globalThis, { prompt: readLine, readline: readLine, alert: print, print });
