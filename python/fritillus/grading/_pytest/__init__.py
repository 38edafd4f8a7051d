"""The working part of the pytest plugin."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from .session import GradingRun

RUN: pytest.StashKey[GradingRun] = pytest.StashKey()
