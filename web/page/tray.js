// One list of additions: the ticket's evidence, that from after the fix, or the site's rules.
import { byId, dialog, field, make, typed, within } from "./dom.js";
import { areEqual, fromPicker } from "./files.js";

/** @param {Addition} addition */
function describe({ files }) {
  const bytes = files.reduce((sum, file) => sum + file.blob.size, 0);
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  return files.length === 1 ? size : `${files.length} files, ${size}`;
}

export class Tray {
  /** @type {Addition[]} */
  additions = [];
  pastes = 0;

  /** @param {Role} role @param {(tray: Tray) => void} changed */
  constructor(role, changed) {
    this.role = role;
    this.changed = changed;
    this.element = byId(role);
    this.element.append(/** @type {HTMLTemplateElement} */ (byId("tray")).content.cloneNode(true));
    for (const kind of ["files", "folder"]) {
      const picker = /** @type {HTMLInputElement} */ (within(this.element, `[data-takes=${kind}]`));
      within(this.element, `[data-does=${kind}]`).onclick = () => picker.click();
      picker.onchange = () => {
        this.add(fromPicker(picker.files ?? []));
        picker.value = "";
      };
    }
    within(this.element, "[data-does=paste]").onclick = () => this.offerPaste();
  }

  /** @returns {Input[]} */
  get inputs() {
    return this.additions.flatMap(({ files, device }) => files.map((file) => ({ ...file, device, role: this.role })));
  }

  /** @param {Addition[]} additions */
  async add(additions) {
    for (const addition of additions) {
      // A sample's fault must never be laid on a customer's device of the same name.
      this.additions = this.additions.filter((it) => !it.isSample);
      const held = new Map(this.additions.flatMap((it) => it.files).map((it) => [it.path, it.blob]));
      const names = new Set(this.additions.map((it) => it.name));
      // A later mail often reuses a name. The dot keeps the folder from passing for a host's.
      const folders = [""];
      while (names.has(folders.at(-1) + addition.name)) folders.push(`added.${folders.length + 1}/`);
      const folder = folders.pop();
      let { files } = addition;
      // A file added twice would look like two readings between which nothing moved.
      for (const earlier of folders) {
        const isRepeat = await Promise.all(files.map((it) => areEqual(it.blob, held.get(earlier + it.path))));
        files = files.filter((_, at) => !isRepeat[at]);
      }
      if (addition.files.length && !files.length) continue;
      files = files.map((it) => ({ ...it, path: folder + it.path }));
      this.additions.push({ ...addition, name: folder + addition.name, files });
    }
    this.draw();
    this.changed(this);
  }

  /** @param {string} text @param {string} [device] */
  paste(text, device) {
    if (!text.trim()) return;
    const path = `paste.${++this.pastes}.${this.role === "rules" ? "yaml" : "txt"}`;
    this.add([{ name: path, device, files: [{ path, blob: new File([text], path) }] }]);
  }

  offerPaste() {
    field("paste-text").value = field("paste-device").value = "";
    byId("paste-device-row").hidden = this.role === "rules";
    byId("paste-cancel").onclick = () => dialog("paste").close();
    byId("paste-add").onclick = () => {
      dialog("paste").close();
      this.paste(field("paste-text").value, typed("paste-device"));
    };
    dialog("paste").showModal();
  }

  empty() {
    [this.additions, this.pastes] = [[], 0];
    this.draw();
  }

  /** Unfolds it, so that evidence in use is never out of sight. */
  reveal() {
    this.element.closest("details")?.setAttribute("open", "");
  }

  draw() {
    /** @param {Addition} addition */
    const row = (addition) => {
      const { name, device } = addition;
      const onclick = () => {
        this.additions = this.additions.filter((other) => other !== addition);
        this.draw();
        within(this.element, "[data-does=files]").focus();
        this.changed(this);
      };
      return make(
        "li",
        {},
        make("span", {}, device ? `${name} (${device})` : name),
        make("span", { className: "aside" }, describe(addition)),
        make("button", { className: "link", ariaLabel: `Remove ${name}`, onclick }, "Remove"),
      );
    };
    within(this.element, "ul").replaceChildren(...this.additions.map(row));
    if (this.additions.length) this.reveal();
  }
}
