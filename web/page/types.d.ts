// The messages between the page and its worker. `src/request.rs` has the same shapes.

type Role = "ticket" | "after" | "rules" | "map";

interface Input {
  role: Role;
  path: string;
  blob: Blob;
  device?: string;
}

interface Question {
  verb: "samples" | "sample" | "replay" | "ask" | "diff" | "bundle" | "restore";
  [option: string]: string | boolean | undefined;
}

/** Its parts by name, such as `text` or a file's. */
interface Answer {
  parts: Map<string, Uint8Array<ArrayBuffer>>;
  warnings: string[];
}

interface Job {
  module: WebAssembly.Module;
  question: Question;
  inputs: Input[];
}

type News = { stage: string; share?: number } | { answer: Answer } | { error: string };

/** What the user added in one go: a file, a folder or a paste. */
interface Addition {
  name: string;
  files: { path: string; blob: File }[];
  device?: string;
  isSample?: boolean;
}

/** Only a worker has it, so the types for pages leave it out. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

interface DataTransferItem {
  /** Only Chromium has it. */
  getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
}
