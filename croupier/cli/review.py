"""`croupier review`: a seat's costliest decisions in a finished game's record."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from croupier.cli.exits import fail
from croupier.cli.verify import EXIT_CODES, read_file
from engines.review.chances import Chart
from engines.review.decisions import Review
from engines.review.work import finish
from referee.records.game_record import RecordError, read_record, verify_record
from referee.records.reviewing import chart_of, review_of


def in_words(found: Review, chart: Chart) -> list[str]:
    lines = [f"Seat {found.seat}. Decisions judged, on what it could know: {found.decisions}."]
    lines += [
        f"Move {each.move}: {each.played} cost {each.cost * 100:.0f} in 100 of the chance of "
        f"winning. Better: {each.better}."
        for each in found.moments
    ] or ["No clear mistake was found."]
    if best := found.best:
        lines.append(
            f"Best: move {best.move}, {best.played}, which was {best.gain * 100:.0f} in 100 "
            f"likelier to win than {best.instead_of}."
        )
    return lines + [
        f"Turning point: by move {turn.move}, seat {turn.seat}'s chance went from "
        f"{turn.before:.0%} to {turn.after:.0%}."
        for turn in chart.turning_points
    ]


def review(
    file: Annotated[Path, typer.Argument(metavar="RECORD", help="A finished game's record.")],
    seat: Annotated[int, typer.Option(metavar="N", help="The seat to review, counting from 0.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as JSON.")] = False,
) -> None:
    """Find a seat's costliest decisions, judged on what it could know at the time."""
    try:
        record = read_record(read_file(file))
        verify_record(record)
    except RecordError as error:
        fail(f"Not reviewed. {error}", EXIT_CODES[type(error)])
    if seat not in range(len(record.seats)):
        fail(f"There is no seat {seat}. This game's seats are 0 to {len(record.seats) - 1}.")
    found, chart = finish(review_of(record, seat)), finish(chart_of(record))
    if as_json:
        typer.echo(json.dumps({"game": record.game, **asdict(found), "chart": asdict(chart)}))
    else:
        typer.echo("\n".join(in_words(found, chart)))
