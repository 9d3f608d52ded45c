import os

import pytest


@pytest.fixture(autouse=True)
def no_wait_for_the_disk(monkeypatch: pytest.MonkeyPatch) -> None:
    """Every move is saved, and waiting for the disk each time would take most of these tests."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
