"""Plays simulated evenings. Run `python -m tests.simulator --evenings 10000`."""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor

from .evening import Evening, report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--evenings", type=int, default=1000)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    if args.evenings == 1:
        evening = Evening(args.seed)
        try:
            evening.play()
        finally:
            print(*evening.faults.told, sep="\n")
    failures = 0
    with ProcessPoolExecutor(args.jobs) as pool:
        seeds = range(args.seed, args.seed + args.evenings)
        for failure in filter(None, pool.map(report, seeds, chunksize=5)):
            failures += 1
            print(failure, flush=True)
    print(f"{args.evenings - failures} of {args.evenings} evenings kept every promise.")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
