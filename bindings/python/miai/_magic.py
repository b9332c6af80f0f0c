"""The cell magic `%%miai`."""

import sys
import uuid

from IPython.core import magic, magic_arguments
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display

from ._display import Bundle, ProgressLine, bundle
from ._errors import Error
from ._native import Handle
from ._session import Session


class CellError(Exception):
    """IPython shows its report, in place of a traceback through this package."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


@magic.magics_class
class Magics(magic.Magics):
    shell: InteractiveShell

    def __init__(self, shell: InteractiveShell) -> None:
        super().__init__(shell)
        self.session = Session()

    @magic_arguments.magic_arguments()
    @magic_arguments.argument(
        "-i", "--input", nargs="+", default=[], help="Python's names, to bind before the cell"
    )
    @magic_arguments.argument(
        "-o", "--output", nargs="+", default=[], help="miai's names, to give Python after it"
    )
    @magic.cell_magic
    def miai(self, line: str, cell: str) -> None:
        """Runs the cell in miai's language. All such cells share their bindings."""
        arguments = magic_arguments.parse_argstring(self.miai, line)
        for name in arguments.input:
            if name not in self.shell.user_ns:
                raise UsageError(f"Python has no name {name!r}")
            self.session.bind(name, self.shell.user_ns[name])
        line_id = uuid.uuid4().hex

        def show_progress(media: Bundle, is_update: bool) -> None:
            display(media, raw=True, display_id=line_id, update=is_update)

        progress = ProgressLine(show_progress)
        try:
            self.session._native.stream(cell, _show, progress)
            self.shell.user_ns.update({name: self.session.evaluate(name) for name in arguments.output})
        except Error as error:
            raise CellError(error.report) from None
        finally:
            progress.clear()


def _show(value: Handle) -> None:
    media = bundle(value)
    if value.text() is not None and len(media) == 1:
        sys.stdout.write(media["text/plain"] + "\n")
        sys.stdout.flush()
    else:
        display(media, raw=True)
