"""Give the site's scripts their messages in the edition's language."""

import json
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from learnable import language

BEFORE_OTHER_SCRIPTS = 100
MESSAGES = "messages.js"
TR = r"""window.tr = (message, fields = {}) =>
(window.learnableMessages?.[message] ?? message).replace(/\{(\w+)\}/g, (all, name) => fields[name] ?? all);"""


def serve_scripts(app: Sphinx) -> None:
    app.add_js_file(None, body=TR, priority=BEFORE_OTHER_SCRIPTS)
    if messages := language.for_scripts("learnable_course/extension/"):
        script = Path(app.outdir, "_static", MESSAGES)
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text(f"window.learnableMessages = {json.dumps(messages)};\n", encoding="utf-8")
        app.add_js_file(MESSAGES, priority=BEFORE_OTHER_SCRIPTS)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("builder-inited", serve_scripts)
    return {}
