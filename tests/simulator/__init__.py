"""Whole evenings in simulated time, from one seed: the real code on a simulated network and disks.

`evening` runs tables through the `faults` that a family meets. The `inspector` checks that the
laptops agree, and `game_checks` that what they agree on is right.
"""
