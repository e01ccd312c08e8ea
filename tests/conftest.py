import gc
import os

import pytest


@pytest.fixture
async def world(tmp_path):
    """The running bot, as `tests.harness` describes."""
    # Imported late, so that tests of the engines alone do not wait for discord.py to load.
    from tests.harness import open_world

    async with open_world(tmp_path / "data") as world:
        yield world


@pytest.fixture(autouse=True)
def _no_host_settings(monkeypatch):
    """Keep a real token or data folder in the environment away from every test."""
    for name in list(os.environ):
        if name == "DISCORD_TOKEN" or name.startswith("CROUPIER_"):
            monkeypatch.delenv(name)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


def pytest_collection_finish():
    # By default the collector looks often, and through every module and test each time.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    _refuse_skip(report, item.config)
    world = getattr(item, "funcargs", {}).get("world")
    if report.failed and hasattr(world, "transcript"):
        report.sections.append(("The end of the transcript", world.transcript(last=12)))
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    _refuse_skip(report, collector.config)
    return report


def _refuse_skip(report, config):
    if report.skipped and not hasattr(report, "wasxfail") and config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped here. {report.longrepr[2]}"
