// The report, the comparison and the reply, each as the engine wrote it.
import { byId, download, make, unpacked, within } from "./dom.js";
import { ask, part, say } from "./engine.js";

const FORMATS = [
  { format: "html", label: "HTML", extension: "html" },
  { format: "markdown", label: "Markdown", extension: "md" },
  { format: "text", label: "Text", extension: "txt" },
  { format: "json", label: "JSON", extension: "json" },
];

/**
 * @param {"report" | "compare"} view
 * @param {Input[] | undefined} inputs Absent until there is enough to ask about.
 */
export async function showDocument(view, inputs) {
  const [verb, name] = /** @type {const} */ (view === "report" ? ["replay", "report"] : ["diff", "comparison"]);
  const result = within(byId(view), ".result");
  // What is shown must never be about other evidence than what is listed.
  URL.revokeObjectURL(result.querySelector("iframe")?.src ?? "");
  result.replaceChildren();
  within(byId(view), ".empty").hidden = Boolean(inputs);
  const answer = inputs && (await ask({ verb, format: "html" }, inputs));
  if (!answer) return;

  const buttons = FORMATS.map(({ format, label, extension }) => {
    const onclick = async () => {
      const written = format === "html" ? answer : await ask({ verb, format }, inputs);
      if (written) download(`${name}.${extension}`, part(written, "text"));
    };
    return make("button", { onclick, ariaLabel: `Download the ${name} as ${label}` }, label);
  });
  const src = URL.createObjectURL(new Blob([part(answer, "text")], { type: "text/html" }));
  const frame = make("iframe", { title: `The ${name}`, src });
  frame.setAttribute("sandbox", "");
  result.append(make("p", { className: "actions" }, "Download as ", ...buttons), frame);
  const verdict = await part(answer, "verdict").text();
  if (frame.isConnected) say(verdict ? `Verdict: ${verdict}` : "Compared");
}

/** @param {Input[]} inputs */
export async function showReply(inputs) {
  const result = within(byId("reply"), ".result");
  result.hidden = true;
  const answer = await ask({ verb: "ask" }, inputs);
  if (!answer) return;
  byId("reply-text").textContent = await part(answer, "text").text();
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
