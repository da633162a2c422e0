"""A scene as a widget in JupyterLab, and as self-contained HTML everywhere else."""

import html
import json
import re
from typing import Any

import anywidget
import traitlets

from ..language import LANGUAGES, tr, using
from . import assets
from .markup import tag
from .scene import Scene, Value

READING = re.compile(r'<(\w+)[^>]* data-reading="([^"]+)"[^>]*>(.*?)</\1>')


class Explorer(anywidget.AnyWidget):
    """Something to play with, on a static page or in a notebook.

    `value` maps each control's name to its setting. Read it, `observe` it, or assign to it:
    controls that the new dictionary leaves out stay as they are. `readings` holds the results on show.
    """

    value = traitlets.Dict().tag(sync=True)
    _packed = traitlets.Unicode().tag(sync=True)
    _name = traitlets.Unicode().tag(sync=True)
    _title = traitlets.Unicode().tag(sync=True)
    _answer = traitlets.Dict().tag(sync=True)

    def __init__(self, scene: Scene, start: Value) -> None:
        self.scene = scene
        value = scene.checked(start)
        self._script = assets.script(scene.computed.script if scene.computed else None)
        self._esm = self._script + "export default widget;\n"
        self._css = assets.style_sheet()
        super().__init__(value=value, _packed=scene.packed(), _name=scene.name, _title=scene.title)

    @traitlets.validate("value")
    def _complete(self, proposal: dict[str, Any]) -> Value:
        value = self.scene.checked({**self.value, **proposal["value"]})
        facts = self.scene.facts(value)  # refuses settings that do not go together
        if self.scene.in_kernel:
            self._answer = facts
        return value

    @property
    def readings(self) -> dict[str, str]:
        """The results on show, by name, as the text that the reader sees."""
        found = READING.findall(self.scene.picture(self.value))
        return {html.unescape(name): html.unescape(re.sub("<[^>]*>", "", shown)) for _, name, shown in found}

    def html(self) -> str:
        """A still of the present state, and the script that brings it to life without a kernel."""
        picture, lang = self.scene.picture(self.value), LANGUAGES[self.scene.language].tag
        still = tag("fieldset", "", picture, disabled="", aria_label=self._title, lang=lang)
        with using(self.scene.language):
            needs_kernel = tr("This is a still picture. Run the notebook to play with it.")
            needs_script = tr("This is a still picture. The controls need JavaScript.")
        if self.scene.in_kernel:
            after = tag("p", "note", needs_kernel)
        else:
            state = {"value": self.value, "_packed": self._packed, "_name": self._name, "_title": self._title}
            state_text = json.dumps(state).replace("<", "\\u003c")
            after = (
                tag("noscript", "", tag("p", "note", needs_script))
                + tag("script", "", state_text, type="application/json")
                + tag("script", "", self._script, f'wakeStills(widget, "{self._name}");', type="module")
            )
        frame = f'<div class="lx mathjax_ignore" data-explorer="{self._name}">{still}{after}</div>'
        return tag("style", "", self._css) + frame

    def __repr__(self) -> str:
        return f"<explorer {self._name}: {self._title}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict, dict]:
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "text/html": self.html()}, metadata
