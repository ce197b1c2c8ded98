// Turns what was picked or dropped into additions.

/** @param {FileList | File[]} picked @returns {Addition[]} */
export function fromPicker(picked) {
  const files = [...picked].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob }));
  const folder = files[0]?.blob.webkitRelativePath.split("/")[0];
  return folder ? [{ name: folder, files }] : files.map((file) => ({ name: file.path, files: [file] }));
}

/** @param {DataTransfer} dropped @returns {Promise<Addition[]>} */
export async function fromDrop(dropped) {
  const items = [...dropped.items].filter((item) => item.kind === "file");
  // An item is gone once the event is over, so each is taken before anything is awaited.
  return (await Promise.all(items.map(fromItem))).flat();
}

/** @param {DataTransferItem} item @returns {Promise<Addition[]>} */
async function fromItem(item) {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return fromPicker(file ? [file] : []);
  try {
    // Chromium lets a file: page read handles and not entries. Other browsers have only entries.
    const handle = await item.getAsFileSystemHandle?.();
    return [{ name: entry.name, files: await (handle ? filesOfHandle(handle, entry.name) : filesOfEntry(entry)) }];
  } catch (why) {
    throw new Error(`${entry.name}:1: the browser cannot read this folder (${why}). Try "Add a folder"`, { cause: why });
  }
}

/** @param {FileSystemHandle} handle @param {string} path @returns {Promise<Addition["files"]>} */
async function filesOfHandle(handle, path) {
  if (handle instanceof FileSystemFileHandle) return [{ path, blob: await handle.getFile() }];
  const found = [];
  for await (const child of /** @type {FileSystemDirectoryHandle} */ (handle).values()) {
    found.push(await filesOfHandle(child, `${path}/${child.name}`));
  }
  return found.flat();
}

/** @param {FileSystemEntry} entry @returns {Promise<Addition["files"]>} */
async function filesOfEntry(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [{ path: entry.fullPath.slice(1), blob: await new Promise((take, fail) => file.file(take, fail)) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  // A folder comes in batches, and an empty one ends it.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((take, fail) => reader.readEntries(take, fail));
    if (!batch.length) return found.flat();
    found.push(...(await Promise.all(batch.map(filesOfEntry))));
  }
}

/** A file that cannot be read equals none, so that the engine meets it and says so.
 * @param {Blob} one @param {Blob} [other] */
export async function areEqual(one, other) {
  if (one.size !== other?.size) return false;
  const step = 2 ** 22;
  for (let at = 0; at < one.size; at += step) {
    const parts = await Promise.all([one, other].map((it) => it.slice(at, at + step).arrayBuffer())).catch(() => []);
    const [a, b] = parts.map((part) => new Uint8Array(part));
    if (!a?.every((byte, index) => byte === b[index])) return false;
  }
  return true;
}
