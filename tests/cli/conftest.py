import pytest

from tests.cli.terminal import Terminal


@pytest.fixture
def earned(tmp_path, monkeypatch, capsys):
    return Terminal(tmp_path, monkeypatch, capsys)
