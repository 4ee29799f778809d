"""The benchmark and the soak run, which drive scratch games over telnet on loopback."""


def main(argv: list[str]) -> int:
    # Imported late, so that what only borrows the client or a scratch game loads none of the scenarios.
    from tools.bench.cli import run

    return run(argv)
