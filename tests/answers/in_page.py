"""The page's judge, run under Node beside the library's."""

import json
import os
import shutil
import subprocess
from dataclasses import asdict
from importlib.resources import files
from pathlib import Path

import pytest

from learnable import language
from learnable.answers import judging
from learnable.answers.pages import shared, static_key

SCRIPTS = files("learnable_course") / "extension/static/exercises"
TOO_LARGE = "A number in the answer is too large for this page."


def disagreements(cases):
    """For cases of (part, key, texts), each text on which the two results differ in any field."""
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("the page's judge needs Node")
    request = {
        "scripts": [str(SCRIPTS / f"{name}.js") for name in ("tokens", "parser", "reading", "judging")],
        "table": shared(),
        "messages": language.for_scripts("learnable_course/extension/static/exercises"),
        "cases": [(part.kind, key and static_key(part, key), texts) for part, key, texts in cases],
    }
    command = ["node", Path(__file__).with_name("page.cjs")]
    run = subprocess.run(
        command, input=json.dumps(request), capture_output=True, encoding="utf-8", check=False
    )
    assert run.returncode == 0, run.stderr
    in_python = [
        (text, asdict(judging.judge(part, key, text))) for part, key, texts in cases for text in texts
    ]
    assert in_python
    return [
        (text[:60], ours, theirs)
        for (text, ours), theirs in zip(in_python, json.loads(run.stdout), strict=True)
        if ours != theirs and theirs["message"] != language.tr(TOO_LARGE)
    ]
