"""A regular package, so that no library's stray `tests` package can shadow it."""
