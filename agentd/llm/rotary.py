"""The row order of query and key weights.

Rotary embedding turns pairs of a head's rows. Hugging Face keeps the pairs' first halves together,
then their second halves; llama.cpp's Llama keeps each pair side by side.
"""

import numpy as np
from numpy.typing import NDArray


def interleaved(rows: int, heads: int) -> NDArray[np.intp]:
    """For each row in llama.cpp's order, its place in Hugging Face's."""
    return np.arange(rows).reshape(heads, 2, -1).swapaxes(1, 2).reshape(rows)
