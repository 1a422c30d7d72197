import pytest

from headrace_gui.forms import PropertyPanel
from tests.gui.forms.driver import FormDriver


@pytest.fixture
def form(qtbot, session):
    """A driver of the panel alone, at the size that it has on a small screen."""
    panel = PropertyPanel(session)
    qtbot.addWidget(panel)
    panel.resize(330, 620)
    with qtbot.waitActive(panel):
        panel.show()
        panel.activateWindow()
    return FormDriver(session, panel)
