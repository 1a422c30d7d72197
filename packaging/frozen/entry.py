"""Where both frozen programs begin. Each knows itself by its file name."""

import sys
from pathlib import Path

from headrace.experiments.worker import serve_if_asked

serve_if_asked()
if Path(sys.executable).stem == "headrace":
    import headrace.cli

    headrace.cli.program()
else:
    import headrace_gui.app

    sys.exit(headrace_gui.app.main())
