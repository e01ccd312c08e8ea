import pytest

# Its command line is made on import, and must not be made while a test's game is installed.
import bot  # noqa: F401
from tests.outside.installing import EXAMPLE, installed, python


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A folder into which pip has installed the example."""
    site = tmp_path_factory.mktemp("site")
    offline = ("--disable-pip-version-check", "--no-index", "--no-deps", "--no-build-isolation")
    python("-m", "pip", "install", *offline, "--no-cache-dir", "--target", site, EXAMPLE, cwd=site)
    return site


@pytest.fixture
def gofish(site):
    with installed(site):
        yield
