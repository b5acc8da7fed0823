import os

import pytest


def missing(what):
    """A user's machine may lack a system package; CI may not."""
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{what} is not installed")
