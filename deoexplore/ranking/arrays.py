"""Two small operations on arrays that several methods need."""

import numpy as np
import pandas as pd


def largest(values: np.ndarray, how_many: int) -> np.ndarray:
    """The places of the largest values above zero. Those that tie across the cut are all left out."""
    first_left_out = np.sort(values)[-how_many - 1] if len(values) > how_many else 0
    return np.flatnonzero(values > first_left_out)


def distinct_rows(*columns: np.ndarray) -> np.ndarray:
    """A number for each row of some columns of ids. Equal rows get the same number."""
    numbers = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        numbers = pd.factorize(numbers << 32 | column)[0]
    return numbers
