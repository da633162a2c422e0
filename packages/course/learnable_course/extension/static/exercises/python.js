// Asks the worker one thing at a time, and shows the wait, with a way out, where the answer will stand.
const LIMIT_SECONDS = 60;
const create = (tag, fields) => Object.assign(document.createElement(tag), fields);
let worker = null;
let queue = Promise.resolve();

function exchange(request, words, bar, signal) {
  signal.throwIfAborted();
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let timer;
  return new Promise((resolve, reject) => {
    // Ending the worker is the only way to interrupt Python. The next request starts a new one.
    const fail = (message) => {
      worker?.terminate();
      worker = null;
      reject(new Error(message));
    };
    signal.onabort = () => fail(signal.reason.message);
    worker.onerror = () => fail(tr("Python could not be loaded. Check the connection, or use the notebook."));
    worker.onmessage = ({ data }) => {
      if (data.result) resolve(data.result);
      else if ("failure" in data) fail(tr("Python failed: {cause}. Try again, or use the notebook.", { cause: data.failure }));
      else if (data.running) {
        words.textContent = tr("Checking…");
        bar.removeAttribute("value");
        const late = tr("Stopped at the limit of {limit} seconds. A notebook has no limit.", { limit: LIMIT_SECONDS });
        timer = setTimeout(fail, LIMIT_SECONDS * 1000, late);
      } else {
        const size = tr("Loading Python ({size} MB, once)…", { size: Math.ceil(data.total / 1e6) });
        const text = data.loaded < data.total ? size : tr("Starting Python…");
        if (words.textContent !== text) words.textContent = text;
        bar.value = data.loaded / data.total;
      }
    };
    worker.postMessage({ ...request, language: document.documentElement.lang });
  }).finally(() => {
    clearTimeout(timer);
    signal.onabort = null;
  });
}

// Resolves to Python's answer. Rejects, with words for the reader, if it is stopped or fails.
export async function ask(request, output) {
  const stopping = new AbortController();
  const words = create("span", { textContent: tr("Starting Python…") });
  const bar = create("progress", { ariaLabel: tr("Progress") });
  const stop = create("button", { type: "button", textContent: tr("Stop") });
  const stopped = new Promise((_, reject) => {
    stop.onclick = () => {
      stopping.abort(new Error(tr("Stopped.")));
      reject(stopping.signal.reason);
    };
  });
  output.dataset.status = "waiting";
  output.replaceChildren(words, bar, stop);
  const turn = queue.then(() => exchange(request, words, bar, stopping.signal));
  queue = turn.catch(() => {});
  try {
    return await Promise.race([turn, stopped]);
  } finally {
    if (document.activeElement === stop) output.closest("form").querySelector("[type=submit]").focus();
  }
}
