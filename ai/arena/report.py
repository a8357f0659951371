"""A run as one HTML page that needs no other file, no network and no script."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import islice
from pathlib import Path

from ai.arena import plots, tables
from ai.arena.folder import RECORDS
from ai.arena.results import Moment, Results
from ai.arena.tables import Table

LISTED_GAMES = 1000


def report_page(results: Results) -> str:
    style = files("ai.arena").joinpath("report.css").read_text(encoding="utf-8")
    title = escape(" against ".join(results.names))
    return (
        '<!doctype html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{title}</title><style>{style}</style></head>"
        f"<body><main>{''.join(_sections(results))}</main></body></html>"
    )


def report_frame(results: Results) -> str:
    """For a notebook, whose own page the report's styles must not touch."""
    size = "width:100%;height:44rem;border:0"
    return f'<iframe sandbox style="{size}" srcdoc="{escape(report_page(results))}"></iframe>'


def _sections(results: Results) -> Iterator[str]:
    plan = results.plan
    fog = {None: "", True: ", with fog", False: ", without fog"}[plan.fog]
    yield _paragraph(
        f"{results.games:,} games of {', '.join(plan.scenarios)}{fog}; seed {plan.seed}; "
        f"{results.orders:,} orders in {results.seconds:.0f} s. Intervals are at 95%.",
        "aside",
    )
    yield f"<h1>{escape(results.conclusion)}</h1>"
    yield from (_paragraph(caution, "caution") for caution in tables.cautions(results))
    figures = (f"<div><dt>{k}</dt><dd>{escape(v)}</dd></div>" for k, v in tables.headline(results))
    yield f"<dl>{''.join(figures)}</dl>"
    if results.games:
        yield f'<div class="plots">{"".join(_plots(results))}</div>'
    yield _table(tables.standings_table(results))
    if len(results.names) > 2:
        yield _table(tables.pairings_table(results))
    yield from map(_table, tables.side_tables(results))
    yield from _luck(results)
    yield from _faults(results)
    versions: list[tuple[str, ...]] = [*results.versions.items(), ("digest", results.digest)]
    yield _table(Table("Versions", ("Of", "Version"), versions, 2))
    yield _games(results)


def _plots(results: Results) -> Iterator[str]:
    first, trace = results.names[0], [*results.trace, Moment(results.games, results.pairs)]
    elos = [(moment.games, moment.pairs.elo) for moment in trace]
    band = [moment.pairs.elo_interval for moment in trace]
    yield plots.course(f"Elo of {first}", elos, [(0, "")], band)
    if sprt := results.plan.sprt:
        line = [(0, 0.0), *((m.games, m.pairs.llr(sprt.elo0, sprt.elo1)) for m in trace)]
        labels = f"H0: {sprt.elo0:g} Elo", f"H1: {sprt.elo1:g} Elo"
        yield plots.course("Log-likelihood ratio", line, [*zip(sprt.bounds, labels, strict=True)])
    points = ("0", "½", "1", "1½", "2")
    yield plots.bars(f"Pairs of {first}", points, results.pairs.counts, "points from two games")
    if len(results.names) > 2:
        rows = [(r["commander"], r["rating"], r["rating_margin"]) for r in results.standings()]
        yield plots.ranges("Ratings", rows, 0, "Elo")
    own = (row for row in results.by_side() if row["commander"] == first)
    sides = [
        (f"{Path(row['scenario']).stem}, {row['side']}", 100 * row["score"], 0.0) for row in own
    ]
    yield plots.ranges(f"Score of {first} by side", sides, 50, "per cent", (0, 100))


def _luck(results: Results) -> Iterator[str]:
    rows: list[tuple[str, ...]] = [
        (
            *(row[key] for key in ("scenario", "side", "commander")),
            *(f"{row.get(key, 0):.1f}" for key in ("expected_losses", "combat_losses")),
        )
        for row in results.by_side()
        if "expected_losses" in row
    ]
    if rows:
        columns = ("Scenario", "Side", "Commander", "Expected", "Actual")
        yield _table(Table("The dice: losses in combat, for a game", columns, rows, 3))


def _faults(results: Results) -> Iterator[str]:
    if results.faults:
        yield f"<h2>Faults: {len(results.faulty_games)} of {results.faults}</h2>"
    for game in results.faulty_games:
        trace = escape(game.fault.traceback if game.fault else "")
        line = escape(tables.fault_line(game))
        yield f"<details><summary>{line}</summary><pre>{trace}</pre></details>"


def _games(results: Results) -> str:
    rows: list[tuple[str, ...]] = [
        (
            f"{RECORDS}/{game.record_name}" if results.has_records else str(game.number),
            game.battle,
            *(f"{showing.side}: {showing.commander}" for showing in game.sides),
            game.winner.commander if game.winner else "a draw",
            game.reason,
        )
        for game in islice(results.each_game(), LISTED_GAMES)
    ]
    table = _table(Table("", ("Game", "Scenario", "First", "Second", "Winner", "Why"), rows, 6))
    hint = "To watch one, run: marechal replay FILE" if results.has_records else ""
    summary = f"<summary>{len(rows):,} of {results.games:,} games</summary>"
    return f"<h2>Games</h2><details>{summary}{_paragraph(hint, 'aside')}{table}</details>"


def _paragraph(text: str, kind: str) -> str:
    return f'<p class="{kind}">{escape(text)}</p>'


def _table(table: Table) -> str:
    def row(tag: str, cells: tuple[str, ...]) -> str:
        kinds = [""] * table.names + [' class="figure"'] * (len(cells) - table.names)
        drawn = (f"<{tag}{k}>{escape(cell)}</{tag}>" for k, cell in zip(kinds, cells, strict=True))
        return f"<tr>{''.join(drawn)}</tr>"

    title = f"<h2>{escape(table.title)}</h2>" if table.title else ""
    rows = row("th", table.columns) + "".join(row("td", cells) for cells in table.rows)
    return f'{title}<div class="scroll"><table>{rows}</table></div>'
