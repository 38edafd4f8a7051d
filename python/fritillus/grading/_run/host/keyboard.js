// Hands process.stdin one line at a time. Through a pipe, Node takes whatever is there at once.
const { Readable } = require("stream");
const readLine = globalThis.readline;

const stdin = new Readable({
  highWaterMark: 1,
  read() {
    setImmediate(() => {
      const line = readLine();
      this.push(line === null ? null : `${line}\n`);
    });
  },
});

Object.defineProperty(process, "stdin", { value: Object.assign(stdin, { fd: 0 }) });
