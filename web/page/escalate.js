// Bundles, and the map that turns their pseudonyms back.
import { byId, download, field, make, typed } from "./dom.js";
import { ask, textOf } from "./engine.js";

/** The newest map of this ticket, so that its bundles share their pseudonyms. @type {Input[]} */
let maps = [];

/** @param {Input[]} inputs */
export async function pack(inputs) {
  withdrawBundle();
  const answer = await ask(
    {
      verb: "bundle",
      ticket: typed("number"),
      impact: typed("impact"),
      reproducer: typed("reproducer"),
      notes: typed("notes"),
      redact: field("redact").checked,
      keep_serials: field("keep-serials").checked,
    },
    [...inputs, ...maps],
  );
  if (!answer) return;
  const files = [...answer.parts].filter(([name]) => name !== "text");
  for (const [path, bytes] of files) {
    if (path.endsWith(".map.json")) maps = [{ role: "map", path, blob: new Blob([bytes]) }];
  }
  const buttons = files.map(([name, bytes]) => make("button", { onclick: () => download(name, bytes) }, `Download ${name}`));
  byId("bundle-files").replaceChildren(...buttons);
  byId("receipt").textContent = textOf(answer);
  byId("packed").hidden = false;
  buttons[0].focus();
}

/** A bundle made with other evidence or other choices must not pass for one made with these. */
export function withdrawBundle() {
  byId("packed").hidden = true;
}

export function forgetEscalation() {
  maps = [];
  for (const id of ["number", "impact", "reproducer", "notes", "map", "vendor-reply"]) field(id).value = "";
  [field("redact").checked, field("keep-serials").checked] = [true, false];
  byId("restored").textContent = "";
}

byId("map").onchange = () => {
  maps = [...(field("map").files ?? [])].map((blob) => ({ role: "map", path: blob.name, blob }));
};

byId("restore").onclick = async () => {
  const answer = await ask({ verb: "restore", text: field("vendor-reply").value }, maps);
  byId("restored").textContent = answer ? textOf(answer) : "";
};
