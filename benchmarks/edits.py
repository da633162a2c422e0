"""The time of a reader's edits of the induction for B(N, k), in the pages' own Python under Node.

Give the folder of a site that has chapter 7. With none, the book is built. Run `make runtime` first.
Name some edits after the folder to time only those, since one edit warms the caches for the next.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path

from learnable_course.cli import main as cli

ROOT = Path(__file__).parents[1]
RECURRENCE = "<= B(N-1, k) + B(N-1, k-1)"
TWO_SUMS = "<= Sum(binomial(N-1, i), (i, 0, k-1)) + Sum(binomial(N-1, i), (i, 0, k-2))"
CLAIM = "<= Sum(binomial(N, i), (i, 0, k-1))"
LAST = "\n= Sum(binomial(N, i), (i, 0, k-1))"
EDITS = {
    "a wrong base": ("\n= 1", "\n= 2"),
    "a term dropped": (" + B(N-1, k-1)", ""),
    "a sum too long": (LAST, "\n= Sum(C(N, i), (i, 0, k))"),
    "a case too narrow": ("k >= 2", "k >= 3"),
    "the terms swapped": (RECURRENCE, "<= B(N-1, k-1) + B(N-1, k)"),
    "the two sums as one": (LAST, "\n= Sum(C(N-1, i) + C(N-1, i-1), (i, 0, k-1))" + LAST),
    "one term at a time": (TWO_SUMS, "<= Sum(C(N-1, i), (i, 0, k-1)) + B(N-1, k-1)\n" + TWO_SUMS),
    "the recurrence left out": (RECURRENCE + "\n", ""),
    "a weaker last step": (LAST, LAST.replace("=", "<=")),
    "a case reworded": ("N >= 1 and k >= 2", "N > 0 and k > 1"),
    "an exact recurrence": (RECURRENCE, RECURRENCE.replace("<=", "=")),
    "a cruder recurrence": (RECURRENCE, "<= 2*B(N-1, k)"),
    "an exact claim": ("B(N, k) <=", "B(N, k) ="),
    "a weaker claim": (CLAIM, "<= 2^N"),
    "a claim with one more term": (CLAIM, CLAIM.replace("k-1", "k")),
    "a claim with 1 added": (CLAIM, CLAIM + " + 1"),
    "a strict claim": ("B(N, k) <=", "B(N, k) <"),
    "a polynomial claim": (CLAIM, "<= N^(k-1) + 1"),
    "a last step to 2^N": (LAST, LAST + "\n<= 2^N"),
    "a last step to a power": (LAST, LAST + "\n<= N^(k-1) + 1"),
    "a shifted index": (LAST, "\n= Sum(C(N-1, i), (i, 0, k-1)) + Sum(C(N-1, i-1), (i, 1, k-1))" + LAST),
    "the first term apart": (LAST, "\n= 1 + Sum(C(N, i), (i, 1, k-1))" + LAST),
    "a base written out": ("Sum(binomial(N, i), (i, 0, 0))", "C(N, 0)"),
    "an exact hypothesis": (TWO_SUMS, TWO_SUMS.replace("<=", "=")),
}
RUNNER = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

const bytes = (name) => new Uint8Array(readFileSync(name));
const env = { PYTHONHASHSEED: "0", PYTHONPATH: "/packages.zip" };
const python = await loadPyodide({ stdLibURL: `${process.cwd()}/stdlib.zip`, env });
python.FS.writeFile("/packages.zip", bytes("packages.zip"));
const extractDir = python.runPython("import site; site.getsitepackages()[0]");
for (const name of ["numpy.zip", "library.zip"]) python.unpackArchive(bytes(name), "zip", { extractDir });
python.runPython("import importlib; importlib.invalidate_caches()");
const { respond } = python.pyimport("in_page");
for (const [name, request] of Object.entries(JSON.parse(readFileSync("requests.json")))) {
  const start = performance.now();
  const { verdict } = JSON.parse(respond(JSON.stringify(request), () => {}));
  console.log(name.padEnd(24), verdict.padEnd(10), ((performance.now() - start) / 1e3).toFixed(2), "s");
}
"""

if __name__ == "__main__":
    if not sys.argv[1:]:
        cli.main(["build", str(ROOT)])
    static = Path(sys.argv[1] if sys.argv[1:] else ROOT / "_build" / "html") / "_static"
    records = json.loads((static / "practice/chapters/07-growth-function.json").read_bytes())
    original = next(record for record in records if TWO_SUMS in record["lines"] and record["induction"])
    assert all(old in original["lines"] for old, _ in EDITS.values())
    unchanged = {"task": "recheck", "language": "en", "original": original} | {
        key: original[key] for key in ("symbols", "given")
    }
    chosen = {name: EDITS[name] for name in sys.argv[2:] or EDITS}
    requests = {
        name: unchanged | {"lines": original["lines"].replace(old, new, 1)}
        for name, (old, new) in {"none, for the imports": ("", ""), **chosen}.items()
    }
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(static / "python", folder, dirs_exist_ok=True)
        for path in Path(folder).glob("*.deflate"):
            path.with_suffix("").write_bytes(zlib.decompress(path.read_bytes()))
        Path(folder, "run.mjs").write_text(RUNNER, encoding="utf-8")
        Path(folder, "requests.json").write_text(json.dumps(requests), encoding="utf-8")
        subprocess.run(["node", "run.mjs"], cwd=folder, check=True)
