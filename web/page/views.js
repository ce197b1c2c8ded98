// The report, the comparison and the reply, each as the engine wrote it.
import { byId, download, make, unpacked, within } from "./dom.js";
import { ask, say, textOf } from "./engine.js";

const FORMATS = [
  { format: "html", label: "HTML", extension: "html" },
  { format: "markdown", label: "Markdown", extension: "md" },
  { format: "text", label: "Text", extension: "txt" },
  { format: "json", label: "JSON", extension: "json" },
];

/** The engine has escaped all input in `srcdoc`, and the frame may run no script either.
 * @type {(title: string, srcdoc: string) => HTMLIFrameElement} */
function framed(title, srcdoc) {
  const frame = make("iframe", { title });
  frame.setAttribute("sandbox", "allow-same-origin");
  frame.srcdoc = srcdoc; // eslint-disable-line no-restricted-properties
  frame.onload = () => {
    const inside = /** @type {Window} */ (frame.contentWindow);
    // A link here would otherwise be taken from the address of the page around it.
    inside.addEventListener("click", (event) => {
      const href = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
      if (!href) return;
      event.preventDefault();
      inside.location.hash = href;
    });
    frame.dispatchEvent(new Event("framed", { bubbles: true }));
  };
  return frame;
}

/**
 * @param {"report" | "compare"} view
 * @param {Input[] | undefined} inputs Absent until there is enough to ask about.
 */
export async function showDocument(view, inputs) {
  const verb = view === "report" ? "replay" : "diff";
  const name = view === "report" ? "report" : "comparison";
  const result = within(byId(view), ".result");
  // What is shown must never be about other evidence than what is listed.
  result.replaceChildren();
  within(byId(view), ".empty").hidden = Boolean(inputs);
  const answer = inputs && (await ask({ verb, format: "html" }, inputs));
  if (!answer) return;

  const buttons = FORMATS.map(({ format, label, extension }) => {
    const onclick = async () => {
      const written = format === "html" ? answer : await ask({ verb, format }, inputs);
      if (written) download(`${name}.${extension}`, textOf(written));
    };
    return make("button", { onclick, ariaLabel: `Download the ${name} as ${label}` }, label);
  });
  const frame = framed(`The ${name}`, textOf(answer));
  result.append(make("p", { className: "actions" }, "Download as ", ...buttons), frame);
  const verdict = textOf(answer, "verdict");
  say(verdict ? `Verdict: ${verdict}` : "Compared");
}

/** @param {Input[]} inputs */
export async function showReply(inputs) {
  const result = within(byId("reply"), ".result");
  result.hidden = true;
  const answer = await ask({ verb: "ask" }, inputs);
  if (!answer) return;
  byId("reply-text").textContent = textOf(answer);
  byId("collector").hidden = !answer.parts.has("collector");
  result.hidden = false;
}

byId("collector").onclick = async () => download("collect.sh", await unpacked("collector-source").blob());

byId("copy").onclick = async () => {
  try {
    await navigator.clipboard.writeText(byId("reply-text").textContent);
    say("Copied");
  } catch {
    getSelection()?.selectAllChildren(byId("reply-text"));
    say("The browser refused. The reply is selected: copy it yourself");
  }
};
