"""`p2pcards completion SHELL`."""

from argparse import Namespace

import shtab

from .parser import build_parser


def run(args: Namespace) -> None:
    print(shtab.complete(build_parser(), args.shell))
