"""Takes a long batch a block at a time, on this machine's threads or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, TypeVar

Row = TypeVar("Row")
Answer = TypeVar("Answer")

# Large enough that threads seldom wait for a block's last row, and small enough to keep memory flat.
LOCAL_BLOCK = 16_384


def blocks(rows: Iterable[Any], size: int, read: Callable[[list[Any], int], list[Row]]) -> Iterator[list[Row]]:
    """`read` is given a block and the number of its first row. It checks them, so errors are raised here."""
    rest, first = iter(rows), 0
    while block := list(islice(rest, size)):
        yield read(block, first)
        first += size


def spread(
    answer: Callable[[list[Row], int, int | None], Answer],
    rows: Iterable[Any],
    read: Callable[[list[Any], int], list[Row]],
    threads: int | None,
    client: Any,
) -> Iterator[Answer]:
    """Gives `answer(block, first_row, threads)` for each block, in order. It, the rows and the answers all pickle."""
    if isinstance(rows, str | bytes):
        raise TypeError("this takes many: give a list, and not one text")
    if client is not None:
        try:
            from ._cluster.batches import spread_over
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError('a client needs Dask: in a checkout, pip install ".[cluster]"') from error
        yield from spread_over(client, answer, rows, read, threads)
        return
    first = 0
    for block in blocks(rows, LOCAL_BLOCK, read):
        yield answer(block, first, threads)
        first += len(block)
