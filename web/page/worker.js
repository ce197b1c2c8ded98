// Runs the engine off the main thread. `src/page.rs` is the other side of its three imports.

/** @param {News} news */
const tell = (news) => postMessage(news);

/** A new instance for each job, so that one ticket leaves nothing behind for the next.
 * @param {Job} job */
async function work({ module, question, inputs }) {
  const files = inputs.map(({ blob, ...input }) => ({ ...input, size: blob.size }));
  const blobs = [new Blob([JSON.stringify({ ...question, files })]), ...inputs.map((it) => it.blob)];
  const total = blobs.reduce((sum, blob) => sum + blob.size, 0);
  const [reader, decoder] = [new FileReaderSync(), new TextDecoder()];
  /** @type {Answer} */
  const answer = { parts: new Map(), warnings: [] };
  let [failure, done, told] = ["", 0, 0];
  // Each read of a blob is a slow call to another process, and the engine reads in small steps.
  let ahead = { file: -1, offset: 0, bytes: new Uint8Array() };

  /** Pointers arrive as signed numbers. @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
  const bytesAt = (at, length) => new Uint8Array(memory.buffer, at >>> 0, length >>> 0);

  const page = {
    /** @type {(file: number, offset: number, to: number, length: number) => number} */
    read(file, offset, to, length) {
      const blob = blobs[file];
      if (offset >= blob.size) return 0;
      if (file !== ahead.file || offset < ahead.offset || offset >= ahead.offset + ahead.bytes.length) {
        try {
          const bytes = new Uint8Array(reader.readAsArrayBuffer(blob.slice(offset, offset + 2 ** 24)));
          ahead = { file, offset, bytes };
        } catch {
          return -1;
        }
      }
      const bytes = ahead.bytes.subarray(offset - ahead.offset).subarray(0, length >>> 0);
      bytesAt(to, length).set(bytes);
      done += bytes.length;
      if (file > 0 && done - told > total / 20) tell({ stage: "Reading", share: (told = done) / total });
      return bytes.length;
    },
    /** @type {(name: number, nameLength: number, at: number, length: number) => void} */
    give(name, nameLength, at, length) {
      const [part, bytes] = [decoder.decode(bytesAt(name, nameLength)), bytesAt(at, length)];
      if (part === "stage") tell({ stage: decoder.decode(bytes) });
      else if (part === "warning") answer.warnings.push(decoder.decode(bytes));
      else if (part === "error") failure = decoder.decode(bytes);
      else answer.parts.set(part, bytes.slice());
    },
    /** @type {(to: number, length: number) => void} */
    random(to, length) {
      crypto.getRandomValues(bytesAt(to, length));
    },
  };

  const { exports } = await WebAssembly.instantiate(module, { page });
  const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
  try {
    /** @type {() => void} */ (exports.answer)();
  } catch (trap) {
    // A panic has already said why. Running out of memory says nothing.
    failure ||= `the engine stopped, most likely for want of memory (${trap}). Add less, or use the command line`;
  }
  tell(failure ? { error: failure } : { answer });
}

onmessage = (event) => work(event.data).catch((error) => tell({ error: String(error) }));
