// Puts one question at a time to the engine, and shows its progress, its warnings and its error.
import { byId, typed, unpacked } from "./dom.js";

const workerUrl = URL.createObjectURL(new Blob([byId("worker-source").textContent], { type: "text/javascript" }));
const compiled = (async () => WebAssembly.compile(await unpacked("engine-source").arrayBuffer()))();

/** @type {Worker | undefined} */
let idleWorker;
/** @type {(() => void) | undefined} */
let abandon;

/** @type {(stage?: string, share?: number) => void} */
function showProgress(stage, share) {
  const bar = /** @type {HTMLProgressElement} */ (byId("progress"));
  bar.hidden = byId("stop").hidden = !stage;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  say(stage ? `${stage}…` : "");
}

/** @param {string} text */
export function say(text) {
  byId("status").textContent = text;
}

/** @param {string} text */
export function complain(text) {
  byId("error").textContent = text;
}

/** Ends the work in hand, and clears what it said. */
export function stop() {
  abandon?.();
  complain("");
  byId("warnings").textContent = "";
  showProgress();
}

/**
 * Gives nothing if the engine refused, or if it was stopped or asked something else meanwhile.
 * @param {Question} question
 * @param {Input[]} inputs
 * @returns {Promise<Answer | undefined>}
 */
export function ask(question, inputs = []) {
  stop();
  showProgress("Starting");
  const worker = idleWorker ?? new Worker(workerUrl);
  idleWorker = undefined;
  return new Promise((resolve) => {
    /** @param {Answer} [answer] */
    const end = (answer) => {
      abandon = undefined;
      worker.onmessage = worker.onerror = null;
      showProgress();
      resolve(answer);
    };
    const own = (abandon = () => {
      worker.terminate();
      end();
    });
    /** @param {unknown} why */
    const fail = (why) => {
      if (abandon !== own) return;
      own();
      complain(`this browser cannot run the engine: ${why}`);
    };
    worker.onerror = (event) => fail(event.message ?? "it refused to start a worker");
    worker.onmessage = (/** @type {MessageEvent<News>} */ { data }) => {
      if ("stage" in data) return showProgress(data.stage, data.share);
      idleWorker = worker;
      if ("error" in data) complain(data.error);
      else byId("warnings").textContent = data.answer.warnings.join("\n");
      end("answer" in data ? data.answer : undefined);
    };
    const between = inputs.some((input) => input.role === "ticket") ? typed("between") : undefined;
    compiled.then((module) => worker.postMessage({ module, question: { between, ...question }, inputs })).catch(fail);
  });
}

/** A browser compiles and optimises only the code that has run, so this runs most of it on a sample
 * while the user is still choosing files. @param {string} name */
export async function warmUp(name) {
  const [module, worker] = [await compiled, new Worker(workerUrl)];
  worker.onmessage = (/** @type {MessageEvent<News>} */ { data }) => {
    if ("stage" in data) return;
    if ("error" in data || data.answer.parts.has("verdict")) return worker.terminate();
    const inputs = [...data.answer.parts].map(([path, bytes]) => ({ role: "ticket", path, blob: new Blob([bytes]) }));
    worker.postMessage({ module, question: { verb: "replay", format: "html" }, inputs });
  };
  worker.postMessage({ module, question: { verb: "sample", name }, inputs: [] });
}

/** @type {(answer: Answer, name?: string) => string} */
export const textOf = (answer, name = "text") => new TextDecoder().decode(answer.parts.get(name));
