"""`pack check`, which plays a pack many times to find its faults.

A `trial` plays one game with mishaps, or on the simulated laptops of a `world`. `tracing` finds the
line at which a pack depends on chance, and `mistakes` finds slips in its texts and pictures.
`leaks` finds what a laptop learns that its screens do not show.
"""
