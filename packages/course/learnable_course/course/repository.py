"""Where the course is published, and the Binder link that opens one of its pages."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from learnable_course.errors import CourseError

PUBLIC_HOSTS = {"github.com", "gitlab.com", "codeberg.org", "bitbucket.org"}
ADDRESS = re.compile(
    r"""(?: https?://(?:[^/@\s]+@)? (?P<web>[\w.-]+(?::\d+)?)/
          | ssh://(?:[^/@\s]+@)? (?P<ssh>[\w.-]+)(?::\d+)?/
          | [\w.-]+@ (?P<scp>[\w.-]+): )
        (?P<path>[\w.~-]+(?:/[\w.~-]+)+) /?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Repository:
    """A git repository on the web. Credentials in an address are never kept."""

    host: str
    path: str

    @property
    def url(self) -> str:
        return f"https://{self.host}/{self.path}"

    def binder_link(self, hub: str, branch: str, page: str) -> str:
        if self.host == "github.com":
            source = f"gh/{self.path}"
        elif self.host == "gitlab.com":
            source = f"gl/{quote(self.path, safe='')}"
        else:
            source = f"git/{quote(self.url, safe='')}"
        return f"{hub.rstrip('/')}/v2/{source}/{quote(branch, safe='')}?urlpath={quote(f'lab/tree/{page}')}"


def parse(address: str) -> Repository:
    match = ADDRESS.fullmatch(address.strip())
    if match is None:
        raise CourseError(f"'{address}' is not a repository address of the form https://HOST/OWNER/NAME")
    host = (match["web"] or match["ssh"] or match["scp"]).lower().removeprefix("www.")
    if host == "github.com" and match["path"].count("/") > 1:
        raise CourseError(f"'{address}' points inside a repository; stop after https://github.com/OWNER/NAME")
    return Repository(host, match["path"].removesuffix(".git"))


def issues(address: str) -> str:
    """Where to report a fault in a repository, if there is one. Only the public hosts' pages are known."""
    return f"{address}/issues" if address and parse(address).host in PUBLIC_HOSTS else address


def discover(root: Path, configured: str) -> Repository | None:
    """The address in `_config.yml`, else that of GitHub Actions, else a remote on a public host."""
    if configured:
        return parse(configured)
    if name := os.environ.get("GITHUB_REPOSITORY"):
        return parse(f"{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/{name}")
    for address in _remotes(root):
        try:
            remote = parse(address)
        except CourseError:  # a folder, say
            continue
        if remote.host in PUBLIC_HOSTS:
            return remote
    return None


def _remotes(root: Path) -> list[str]:
    # A course that merely sits inside another checkout is not published by that checkout's remote.
    if not (root / ".git").exists() or shutil.which("git") is None:
        return []
    command = ["git", "-C", str(root), "config", "--local", "--get-regexp", r"^remote\..*\.url$"]
    lines = subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout.splitlines()
    origin_first = sorted(lines, key=lambda line: not line.startswith("remote.origin."))
    return [line.partition(" ")[2] for line in origin_first]
