"""The manual's own examples, for tests to run."""

import re

from server.home import CODE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (CODE / "docs" / page).read_text(), re.M | re.S)
