"""Types for command-line arguments."""

import argparse


def whole_number(highest: int, text: str) -> int:
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) < 20 and 1 <= int(digits) <= highest):
        raise argparse.ArgumentTypeError(f"give a whole number from 1 to {highest}, not {text!r}")
    return int(digits)
