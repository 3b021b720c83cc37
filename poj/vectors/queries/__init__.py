"""The work behind the queries of `Vectors`."""
