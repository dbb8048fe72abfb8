"""Any array or nested list, as the walls or the costs that the library takes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def walls_of(array: ArrayLike) -> NDArray[np.bool_]:
    """True or non-zero is wall, and so is a masked cell."""
    return np.asarray(_numbers(array, "walls", wall=1) != 0)


def costs_of(array: ArrayLike, walls: ArrayLike | None) -> NDArray[np.float64]:
    """A masked cell and a cell of `walls` cost infinity."""
    costs = np.require(_numbers(array, "costs", wall=np.inf), np.float64, ["ALIGNED"])
    if walls is None:
        return costs
    is_wall = walls_of(walls)
    if is_wall.shape != costs.shape:
        raise ValueError(f"the walls have the shape {is_wall.shape}, and the costs {costs.shape}")
    return np.where(is_wall, np.inf, costs)


def _numbers(array: ArrayLike, what: str, wall: float) -> NDArray[Any]:
    if hasattr(array, "edges"):
        raise ValueError("this is a graph, and not a grid: pass it as `graph=`")
    try:
        numbers = np.asarray(array)
        if numbers.dtype == object:
            numbers = numbers.astype(np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"the {what} must be rows of numbers, all equally long") from error
    if numbers.dtype.kind not in "biuf":
        raise ValueError(f"the {what} must be real numbers, not {numbers.dtype}")
    if numbers.ndim != 2:
        raise ValueError(f"the {what} must have 2 dimensions, not the shape {numbers.shape}")
    if isinstance(array, np.ma.MaskedArray):
        numbers = np.where(np.ma.getmaskarray(array), wall, numbers)
    if numbers.dtype.kind == "f" and np.isnan(numbers).any():
        row, col = np.argwhere(np.isnan(numbers))[0]
        raise ValueError(f"the {what} have NaN at {row},{col}: write {wall} there for a wall")
    return numbers
