"""Collections that are opened as a program opens them."""

import os
from unittest import mock

import pytest

import paperfacet


@pytest.fixture(scope="session")
def open_sandbox():
    def opened(sandbox, **options):
        with mock.patch.dict(os.environ, sandbox.environment()):
            return paperfacet.open(**options)

    return opened
