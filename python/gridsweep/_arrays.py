"""Any array or nested list, as the walls or the costs that the library takes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._refusal import Refusal, Remedy


def walls_of(array: ArrayLike, *, may_be_costs: bool = True) -> NDArray[np.bool_]:
    """True or 1 is wall, and so is a masked cell."""
    numbers = _numbers(array, "walls", wall=1)
    is_wall = np.asarray(numbers != 0)
    is_other = is_wall & (numbers != 1)
    if not is_other.any():
        return is_wall
    remedies = [Remedy("if all but 0 are walls", {"instance": is_wall}, "pass `array != 0`")]
    if may_be_costs:
        as_costs = {"instance": None, "costs": array}
        remedies.insert(0, Remedy("if they are costs", as_costs, "pass it as `costs=`"))
    row, col = np.argwhere(is_other)[0]
    cause = f"walls are 0 and 1, and the array has other values, such as {numbers[row, col]}"
    raise Refusal(f"{cause} at {row},{col}", *remedies)


def costs_of(array: ArrayLike, walls: ArrayLike | None) -> NDArray[np.float64]:
    """A masked cell and a cell of `walls` cost infinity."""
    numbers = _numbers(array, "costs", wall=np.inf)
    if numbers.dtype == bool:
        raise Refusal("the costs are true and false: pass walls as the instance, or give numbers")
    costs = np.require(numbers, np.float64, ["ALIGNED"])
    if walls is not None:
        costs = _with_walls(costs, walls_of(walls, may_be_costs=False))
    negative = costs[costs < 0]
    if negative.size and negative.min() != negative.max():
        as_walls = {"costs": np.where(costs < 0, np.inf, costs)}
        raise Refusal(
            f"no cost is negative, and both {negative.min():g} and {negative.max():g} occur",
            Remedy("if they are all walls", as_walls, "write infinity in their place"),
        )
    return costs


def _with_walls(costs: NDArray[np.float64], is_wall: NDArray[np.bool_]) -> NDArray[np.float64]:
    if is_wall.shape != costs.shape:
        raise Refusal(f"the walls have the shape {is_wall.shape}, and the costs {costs.shape}")
    return np.where(is_wall, np.inf, costs)


def _numbers(array: ArrayLike, what: str, wall: float) -> NDArray[Any]:
    try:
        numbers = np.asarray(array)
        if numbers.dtype == object:
            numbers = numbers.astype(np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise Refusal(f"the {what} must be rows of numbers, all equally long") from error
    if numbers.dtype.kind not in "biuf":
        raise Refusal(f"the {what} must be real numbers, not {numbers.dtype}")
    if numbers.ndim != 2:
        raise Refusal(f"the {what} must have 2 dimensions, not the shape {numbers.shape}")
    if isinstance(array, np.ma.MaskedArray):
        numbers = np.where(np.ma.getmaskarray(array), wall, numbers)
    if numbers.dtype.kind == "f" and np.isnan(numbers).any():
        row, col = np.argwhere(np.isnan(numbers))[0]
        raise Refusal(f"the {what} have NaN at {row},{col}: write {wall} there for a wall")
    return numbers
