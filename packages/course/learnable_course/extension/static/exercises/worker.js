// Python, off the page's thread. Everything comes from _static/python/ on this site.
const HOME = new URL("../python/", import.meta.url);
const PACKAGES = "/lib/python3.14/site-packages";
const PRINTED_LINES = 20;
const download = self.fetch.bind(self);
let printed = [];

async function get(name) {
  const response = await download(new URL(name, HOME), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  return response;
}

// The compressed files, all fetched at once, each as a promise of its bytes.
function fetchAll(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let loaded = 0;
  const count = (chunk, stream) => {
    postMessage({ loaded: (loaded += chunk.length), total });
    stream.enqueue(chunk);
  };
  const inflate = async (name) => {
    const counted = (await get(`${name}.deflate`)).body.pipeThrough(new TransformStream({ transform: count }));
    return new Response(counted.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
  };
  return Object.fromEntries(Object.keys(sizes).map((name) => [name, inflate(name)]));
}

async function boot(files) {
  // Pyodide fetches these two for itself, and has no setting that takes their bytes.
  const own = { "pyodide.asm.wasm": "pyodide.asm.wasm", "python_stdlib.zip": "stdlib.zip" };
  self.fetch = async (address) => {
    const name = String(address).split("/").pop();
    if (!own[name]) return get(name);
    return new Response(await files[own[name]], { headers: { "Content-Type": "application/wasm" } });
  };
  const { loadPyodide } = await import(new URL("pyodide.mjs", HOME));
  const engine = URL.createObjectURL(new Blob([await files["pyodide.asm.mjs"]], { type: "text/javascript" }));
  const { default: createPyodideModule } = await import(engine);
  const stdout = (line) => printed.length < PRINTED_LINES && printed.push(line.slice(0, 200));
  const env = { PYTHONHASHSEED: "0", TQDM_DISABLE: "1", PYTHONPATH: "/packages.zip" };
  const streams = { stdout, stdin: () => null };
  const python = await loadPyodide({ indexURL: HOME.href, createPyodideModule, jsglobals: {}, env, ...streams });
  python.FS.writeFile("/packages.zip", new Uint8Array(await files["packages.zip"]));
  for (const name of ["numpy.zip", "library.zip"]) {
    python.unpackArchive(await files[name], "zip", { extractDir: PACKAGES });
  }
  return python.runPython("import importlib; importlib.invalidate_caches(); import in_page; in_page.respond");
}

async function start() {
  const files = fetchAll(await (await get("sizes.json")).json());
  // Pyodide would wait for ever for a file that failed, so a failure is noticed here.
  return (await Promise.all([boot(files), ...Object.values(files)]))[0];
}

const started = start();
onmessage = async ({ data: request }) => {
  try {
    const respond = await started;
    printed = [];
    const answer = respond(JSON.stringify(request), () => postMessage({ running: true }));
    postMessage({ result: { ...JSON.parse(answer), printed: printed.join("\n") } });
  } catch (error) {
    postMessage({ failure: String(error.message).trim().split("\n").pop() });
  }
};
