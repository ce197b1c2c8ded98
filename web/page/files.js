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
  // Both are gone once the event is over, so nothing may be awaited first.
  const taken = items.map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const additions = [];
  for (const { entry, file } of taken) {
    if (entry?.isDirectory) additions.push({ name: entry.name, files: await filesUnder(entry) });
    else if (file) additions.push(...fromPicker([file]));
  }
  return additions;
}

/** @param {FileSystemEntry} entry @returns {Promise<Addition["files"]>} */
async function filesUnder(entry) {
  const path = entry.fullPath.slice(1);
  /** @type {<T>(start: (take: (value: T) => void, fail: (why: Error) => void) => void) => Promise<T>} */
  const got = (start) => new Promise((take, fail) => start(take, (why) => fail(`${path}:1: ${why.message}`)));
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [{ path, blob: await got((take, fail) => file.file(take, fail)) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  // A folder comes in batches, and an empty one ends it.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await got((take, fail) => reader.readEntries(take, fail));
    if (!batch.length) return found.flat();
    found.push(...(await Promise.all(batch.map(filesUnder))));
  }
}
