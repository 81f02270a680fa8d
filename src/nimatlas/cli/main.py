"""The program: its commands, and how errors end it."""

import io
import os
import sys

import click

from nimatlas.cli import games, results
from nimatlas.cli.options import examples
from nimatlas.errors import InputError, RunError


class _Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        """In the order in which they are declared."""
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> object:
        """click would answer Ctrl-C with a complaint and the status 1."""
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(130)


@click.group(
    cls=_Program,
    commands={**games.group.commands, **results.group.commands},
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog=examples("solve 1,n,n+1", "run --config quick"),
)
@click.version_option(package_name="nimatlas", message="nimatlas %(version)s", help="Print the version.")
def app() -> None:
    """Find the patterns in impartial games, and prove them."""


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):  # the locale may lack è or ≥
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            app(prog_name="nimatlas")
        finally:
            _flush()
    except BrokenPipeError:
        sys.exit(1)
    except (InputError, RunError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
    except MemoryError:
        sys.exit("Error: there is not enough memory for this. Ask for less.")


def _flush() -> None:
    """What cannot be written is dropped, or Python would try again as it ends, and complain."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
