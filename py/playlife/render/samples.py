"""A reusable buffer of samples, padded for kernels that read 16 at a time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.compiler import zeros


class SampleBuffer:
    """Holds one picture's samples. `values` is indexed [row, column], and `padded` is the same memory, flat."""

    def __init__(self) -> None:
        self.padded: Any = zeros(0, np.uint8)
        self.values: NDArray[np.uint8] = self.padded.reshape(0, 0)

    def resize(self, rows: int, columns: int) -> None:
        count = rows * columns
        if len(self.padded) < count:
            self.padded = zeros(count + -count % 16, np.uint8)
        self.values = self.padded[:count].reshape(rows, columns)

    def hold(self, values: NDArray[np.uint8]) -> None:
        self.resize(*values.shape)
        self.values[:] = values
