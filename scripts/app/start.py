"""The script that PyInstaller turns into the app's program."""

import sys

from p2pcards.cli.app import start

sys.exit(start())
