import pytest
import typer
from typer.testing import CliRunner

from croupier.cli.review import review
from croupier.cli.simulate import simulate
from croupier.cli.verify import verify


@pytest.fixture(scope="session")
def croupier():
    """Run a command line, given as words or as one string, and fail on any traceback."""
    app = typer.Typer()
    app.command()(simulate)
    app.command()(verify)
    app.command()(review)

    def run(line, *more):
        return CliRunner().invoke(app, [*line.split(), *map(str, more)], catch_exceptions=False)

    return run
