// Joins the trays to the views.
import { byId, dialog, field, make } from "./dom.js";
import { ask, complain, say, stop, textOf, warmUp } from "./engine.js";
import { forgetEscalation, pack, withdrawBundle } from "./escalate.js";
import { fromDrop } from "./files.js";
import { Tray } from "./tray.js";
import { showDocument, showReply } from "./views.js";

const VIEWS = ["report", "reply", "compare", "bundle"];
let current = "report";

/** @param {Tray} tray */
function changed(tray) {
  withdrawBundle();
  show(tray === after ? "compare" : current);
}

const trays = /** @type {const} */ (["ticket", "after", "rules"]).map((role) => new Tray(role, changed));
const [ticket, after, rules] = trays;
const evidence = () => [...ticket.inputs, ...rules.inputs];

/** @param {string} view */
function show(view) {
  current = view;
  stop();
  for (const other of VIEWS) {
    byId(other).hidden = other !== view;
    Object.assign(byId(`tab-${other}`), { ariaSelected: String(other === view), tabIndex: other === view ? 0 : -1 });
  }
  const [hasTicket, hasAfter] = [ticket, after].map((tray) => tray.additions.length > 0);
  if (view === "report") showDocument(view, hasTicket ? evidence() : undefined);
  if (view === "reply") showReply(evidence());
  if (view === "compare") {
    after.reveal();
    showDocument(view, hasTicket && hasAfter ? [...evidence(), ...after.inputs] : undefined);
  }
}

/** @param {string} name */
async function openSample(name) {
  const answer = await ask({ verb: "sample", name });
  if (!answer) return;
  const files = [...answer.parts].map(([path, bytes]) => ({ path, blob: new File([bytes], path) }));
  ticket.empty();
  ticket.add([{ name: `samples/${name}`, files, isSample: true }]);
}

async function offerSamples() {
  const answer = await ask({ verb: "samples" });
  if (!answer) return;
  const names = textOf(answer).split("\n");
  byId("samples").replaceChildren(...names.map((name) => make("button", { onclick: () => openSample(name) }, name)));
  if (location.hash === "#demo" && !ticket.additions.length) openSample(names[0]);
  else warmUp(names[0]);
}

/** The tray under the pointer or the focus, or else the ticket's. @param {Event} event */
const trayFor = (event) => trays.find((tray) => event.composedPath().includes(tray.element)) ?? ticket;

/** @param {Tray} [target] */
function markTarget(target) {
  for (const tray of trays) tray.element.classList.toggle("target", tray === target);
}

/** @type {(event: Event, given: DataTransfer | null) => void} */
function take(event, given) {
  const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
  const hasFiles = given?.types.includes("Files");
  if (!given || (isTyping && !hasFiles)) return;
  event.preventDefault();
  const tray = trayFor(event);
  // A word processor offers a picture of its text as well.
  const text = hasFiles && event.type === "drop" ? "" : given.getData("text/plain");
  if (text) tray.paste(text);
  else fromDrop(given).then((additions) => tray.add(additions), (error) => complain(error.message));
}

/** @param {Window | null} view */
function acceptInput(view) {
  view?.addEventListener("paste", (event) => take(event, event.clipboardData));
  view?.addEventListener("drop", (event) => {
    markTarget();
    take(event, event.dataTransfer);
  });
  view?.addEventListener("dragover", (event) => {
    // Text dragged within a report is no new evidence.
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    markTarget(trayFor(event));
  });
  view?.addEventListener("dragleave", (event) => event.relatedTarget || markTarget());
}

acceptInput(window);
addEventListener("framed", (event) => acceptInput(/** @type {HTMLIFrameElement} */ (event.target).contentWindow));

VIEWS.forEach((view, at) => {
  byId(`tab-${view}`).onclick = () => show(view);
  byId(`tab-${view}`).onkeydown = ({ key }) => {
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[key];
    if (to === undefined) return;
    show(VIEWS[(to + VIEWS.length) % VIEWS.length]);
    byId(`tab-${current}`).focus();
  };
});

byId("between").onchange = () => changed(ticket);
byId("pack").onclick = () => pack(evidence());
byId("bundle").oninput = ({ target }) => {
  if (target === byId("vendor-reply")) return;
  stop();
  withdrawBundle();
};
byId("stop").onclick = () => {
  stop();
  say("Stopped. Choose a view to start again");
};
byId("clear").onclick = () => {
  for (const tray of [ticket, after]) tray.empty();
  field("between").value = "";
  forgetEscalation();
  withdrawBundle();
  show("report");
  if (!byId("samples").hasChildNodes()) offerSamples();
};
byId("show-licences").onclick = () => dialog("licences").showModal();
byId("hide-licences").onclick = () => dialog("licences").close();

show("report");
offerSamples();
