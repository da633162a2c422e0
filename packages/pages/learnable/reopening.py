"""A saved notebook keeps no widget alive. Leave a line that JupyterLab shows in place of its error."""

from functools import cache

from learnable.language import tr

VIEW = ".lm-Panel.jp-OutputArea-output"  # where JupyterLab draws a widget, or writes its error
STYLE = f"""<style>
.learnable-reopened, .jp-OutputArea:has(.learnable-reopened) {VIEW}:not(:has(*)) {{ display: none; }}
.jp-OutputArea:not(:has({VIEW} *)) .learnable-reopened {{ display: block; }}
</style>"""


@cache  # the first cell may be run twice
def explain_lost_widgets() -> None:
    """From now on, add the line to each cell that shows a widget."""
    from IPython import get_ipython
    from IPython.display import HTML, display

    shell, shown = get_ipython(), []
    if not hasattr(shell, "kernel"):
        return
    format_output = shell.display_formatter.format

    def noting(value: object, *others: object, **options: object) -> object:
        shown.append(hasattr(value, "model_id"))
        return format_output(value, *others, **options)

    def add_note(_result: object) -> None:
        if any(shown):
            note = tr("Run this cell, and those above it, to play with it.")
            display(HTML(f'{STYLE}<em class="learnable-reopened">{note}</em>'))

    shell.display_formatter.format = noting
    shell.events.register("pre_run_cell", lambda _cell: shown.clear())
    shell.events.register("post_run_cell", add_note)
