"""The thing that flows through a model."""

from typing import final

from mypy_extensions import i64


@final
class Transaction:
    def __init__(self) -> None:
        self.id: i64 = 0
