"""Why a call gets no answer, and the keywords that would settle it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

# A flag with its new values. It has none if it is to be left out.
FlagChange: TypeAlias = tuple[str, list[str]]


@dataclass(frozen=True)
class Remedy:
    reading: str
    """The opening of the advice, such as "if it is a heading"."""
    keywords: dict[str, Any]
    advice: str = ""
    """Stands for the keywords in the message, if a value is too large to show."""

    def __str__(self) -> str:
        given = [f"`{key}={value!r}`" for key, value in self.keywords.items() if value is not None]
        left_out = [f"`{key}`" for key, value in self.keywords.items() if value is None]
        steps = []
        if given:
            steps.append("give " + " and ".join(given))
        if left_out:
            steps.append("leave out " + " and ".join(left_out))
        return f"{self.reading}, {self.advice or ' and '.join(steps)}"


class Refusal(ValueError):
    """A call that is mistaken, or that has more than one plausible meaning."""

    remedies: list[dict[str, Any]]
    """For each meaning, the keywords to call again with. `None` leaves a keyword out."""

    def __init__(self, cause: str, *remedies: Remedy) -> None:
        advice = "; ".join(map(str, remedies))
        super().__init__(f"{cause}: {advice}" if remedies else cause)
        self.remedies = [remedy.keywords for remedy in remedies]


class LibraryRefusal(Refusal):
    """What the compiled module raises. Its remedies are still flags, with text for values."""

    def __init__(
        self,
        message: str,
        cause: str = "",
        flag_remedies: Sequence[tuple[str, list[FlagChange]]] = (),
    ) -> None:
        super().__init__(message)
        self.cause = cause
        self.flag_remedies = flag_remedies
