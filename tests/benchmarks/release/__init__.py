"""Runs the released commit beside the working tree, as a served site or inside one process.

This folder is copied into the release, so that the same code measures both sides. A probe may
therefore import only what both have, and gets each side's own `tests.cast` and
`tests.benchmarks.direct`.
"""
