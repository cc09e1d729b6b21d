"""Runs jobs on Dask, which does the scheduling, the transport and the retries.

`run` is the client's side of a run and `station` a worker's. `bridge` and `program` use them for the jobs of
`--cluster`, and `batches` for the Python functions that take a client.
"""


class ClusterError(RuntimeError):
    """Why a run on a cluster cannot go on."""
