"""`pack check`, which plays a pack many times to find its faults.

A `trial` plays one game with mishaps, or on the simulated laptops of a `world`. `tracing` finds the
line at which a pack depends on chance, and `mistakes` finds those in its texts and options.
"""
