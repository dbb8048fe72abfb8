"""Any array or nested list, as the walls or the costs that the library takes."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._refusal import Refusal, Remedy

# Gives the remedies for an array of walls that has other values than 0 and 1.
OtherReadings = Callable[[NDArray[Any]], list[Remedy]]


class ArrayGrid:
    """Walls, costs or both. They are checked in the fewest passes, and copied only as needed."""

    def __init__(
        self,
        walls: ArrayLike | None,
        costs: ArrayLike | None,
        other_readings: OtherReadings | None = None,
    ) -> None:
        def as_instance(numbers: NDArray[Any]) -> list[Remedy]:
            as_costs = {"instance": None, "costs": walls}
            remedies = [
                Remedy("if they are costs", as_costs, "pass it as `costs=`"),
                Remedy("if all but 0 are walls", {"instance": numbers != 0}, "pass `array != 0`"),
            ]
            return remedies if costs is None else remedies[1:]

        self._costs = None if costs is None else _costs(costs)
        self._walls = None
        if walls is not None or self._costs is None:
            self._walls = _walls(walls, other_readings or as_instance)
        shapes = [array.shape for array in (self._walls, self._costs) if array is not None]
        if shapes[0] != shapes[-1]:
            raise Refusal(f"the walls have the shape {shapes[0]}, and the costs {shapes[1]}")
        self.shape = shapes[0]

    def part(
        self, top: int = 0, bottom: int | None = None, left: int = 0, right: int | None = None
    ) -> NDArray[Any]:
        """Bytes that are 0 for a floor, or else costs as floats, with infinity for a wall."""
        window = np.s_[top:bottom, left:right]
        if self._costs is None:
            assert self._walls is not None
            return np.ascontiguousarray(self._walls[window], np.bool_).view(np.uint8)
        costs = np.ascontiguousarray(self._costs[window], np.float64)
        if self._walls is None:
            return costs if costs.flags.aligned else costs.copy()
        return np.ascontiguousarray(np.where(self._walls[window], np.inf, costs))


def _walls(array: Any, other_readings: OtherReadings) -> NDArray[Any]:
    """True or 1 is wall, and so is a masked cell."""
    numbers = _numbers(array, "walls", wall=1)
    if _is_all_0_or_1(numbers):
        return numbers
    _check_has_no_nan(numbers, "walls", wall=1)
    row, col = np.argwhere((numbers != 0) & (numbers != 1))[0]
    cause = f"walls are 0 and 1, and the array has other values, such as {numbers[row, col]}"
    raise Refusal(f"{cause} at {row},{col}", *other_readings(numbers))


def _is_all_0_or_1(numbers: NDArray[Any]) -> bool:
    if numbers.dtype.kind == "b":
        return True
    if numbers.dtype.kind == "f":
        return bool(np.count_nonzero(numbers == 1) == np.count_nonzero(numbers != 0))
    # Without its sign, a negative number is huge.
    return bool(numbers.view(numbers.dtype.str.replace("i", "u")).max(initial=0) <= 1)


def _costs(array: ArrayLike) -> NDArray[Any]:
    """A masked cell costs infinity."""
    costs = _numbers(array, "costs", wall=np.inf)
    if costs.dtype.kind == "b":
        raise Refusal("the costs are true and false: pass walls as the instance, or give numbers")
    least = costs.min(initial=0)
    if least == 0 or costs.dtype.kind == "i" and least == -1:
        return costs
    if np.isnan(least):
        _check_has_no_nan(costs, "costs", wall=np.inf)
    if np.count_nonzero(costs < 0) != np.count_nonzero(costs == least):
        as_walls = {"costs": np.where(costs < 0, np.inf, costs)}
        raise Refusal(
            f"no cost is negative, and both {least:g} and {costs[costs < 0].max():g} occur",
            Remedy("if they are all walls", as_walls, "write infinity in their place"),
        )
    return costs


def _numbers(array: ArrayLike, what: str, wall: float) -> NDArray[Any]:
    try:
        numbers = np.asarray(array)
        if numbers.dtype.kind == "O":
            numbers = numbers.astype(np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise Refusal(f"the {what} must be rows of numbers, all equally long") from error
    if numbers.dtype.kind not in "biuf":
        raise Refusal(f"the {what} must be real numbers, not {numbers.dtype}")
    if numbers.ndim != 2:
        raise Refusal(f"the {what} must have 2 dimensions, not the shape {numbers.shape}")
    if isinstance(array, np.ma.MaskedArray):
        numbers = np.where(np.ma.getmaskarray(array), wall, numbers)
    return numbers


def _check_has_no_nan(numbers: NDArray[Any], what: str, wall: float) -> None:
    for row, col in np.argwhere(np.isnan(numbers))[:1]:
        raise Refusal(f"the {what} have NaN at {row},{col}: write {wall} there for a wall")
