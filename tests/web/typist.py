"""A Person with no mouse, in Chromium."""

from tests.web.drivers import Refused
from tests.web.person import Person

MOST_TABS = 150
WAY = """(wanted) => wanted === document.activeElement ? null : !wanted.isConnected ? "gone" :
  wanted.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING ? "Shift+Tab" : "Tab"
"""


class Keys:
    """An element that is reached with Tab, and worked with keys."""

    def __init__(self, element, keyboard):
        self.evaluate, self.keyboard = element.evaluate, keyboard
        for _ in range(MOST_TABS):
            if not (key := element.evaluate(WAY)):
                return
            if key == "gone":
                break
            keyboard.press(key)
        raise Refused("Tab does not reach it.")

    def click(self):
        self.keyboard.press("Enter")

    def fill(self, text):
        for key in ("ControlOrMeta+a", "Backspace"):
            self.keyboard.press(key)
        self.keyboard.type(text)

    def select_option(self, label):
        """Space opens the list, typing finds the option, and Enter picks it."""
        self.keyboard.press("Space")
        self.keyboard.type(label)
        self.keyboard.press("Enter")


class Typist(Person):
    def _handle(self, found):
        return Keys(found, self.page.keyboard)

    def stop(self, title):
        """The pages themselves are checked with a mouse."""
