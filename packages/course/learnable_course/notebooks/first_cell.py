"""The function in each notebook's first cell. It is copied there as it stands, so it imports for itself.

It runs before the library is there, so it is given its messages in `says`. It never installs over the full
package, since the small wheel would take the commands away.
"""


def get_library(
    release: str, wheel: str, sha256: str, sites: list[str], needs: dict[str, str], says: dict[str, str]
) -> None:
    import hashlib
    import importlib
    import subprocess
    import sys
    import tempfile
    from contextlib import suppress
    from importlib.util import find_spec
    from pathlib import Path
    from urllib.request import urlopen

    def numbers(version: str) -> list[int]:
        return [int(number) for number in version.split(".")[:3]]

    def download() -> bytes:
        beside = [(folder / wheel).as_uri() for folder in (Path.cwd(), *Path.cwd().parents[:2])]
        for address in beside + [site + wheel for site in sites]:
            with suppress(OSError), urlopen(address, timeout=30) as reply:
                if hashlib.sha256(content := reply.read()).hexdigest() == sha256:
                    return content
        raise ImportError(says["download"].format(wheel=wheel))

    have = (
        getattr(importlib.import_module("learnable"), "__version__", "0") if find_spec("learnable") else "0"
    )
    fits = numbers(have) >= numbers(release)
    missing = [package for module, package in needs.items() if not find_spec(module)]
    if fits and not missing:
        return
    if not fits and find_spec("learnable_course"):
        raise ImportError(says["upgrade"].format(release=release))
    with tempfile.TemporaryDirectory() as folder:
        if not fits:
            Path(folder, wheel).write_bytes(download())
        names = missing if fits else [f"Learnable {release}", *missing]
        print(says["installing"].format(names=", ".join(names)))
        if not find_spec("pip"):
            subprocess.run([sys.executable, "-m", "ensurepip"], capture_output=True)
        command = [sys.executable, "-m", "pip", "install", "--quiet", *missing, *Path(folder).iterdir()]
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise ImportError(f"{says['failed']}\n{done.stderr}")
    for name in [name for name in sys.modules if name.partition(".")[0] == "learnable"]:
        del sys.modules[name]
    importlib.invalidate_caches()
