"""The text round the sheet: the status line, and the list of keys."""

from collections.abc import Iterable
from pathlib import Path

from rich.style import Style
from rich.text import Text

from solver.play.document import Document
from solver.play.models.model import Reply
from solver.play.screen.glyphs import ALERT, ANSWER, INK, PAPER, PEN, SHADE, SOLVED
from solver.play.screen.keys import Entry
from solver.play.session import Session

BY_SOLUTIONS = ALERT, SOLVED, PEN


def status_line(session: Session, document: Document) -> Text:
    editor, survey, sheet = session.editor, session.survey, session.editor.sheet
    line = Text(no_wrap=True, overflow="ellipsis")
    line.append(" PLAY " if editor.playing else " EDIT ", f"bold {PAPER} on {PEN if editor.playing else ANSWER}")
    if editor.playing and session.solved:
        line.append(" Solved!", f"bold {SOLVED}")
    else:
        line.append(
            f" {survey.words}", f"bold {INK if survey.solutions is None else BY_SOLUTIONS[len(survey.solutions)]}"
        )
    if survey.differences and not editor.playing:
        line.append(", which differ at ?", ALERT)
    line.append(f"   {session.model.kind(sheet)} {sheet.width} × {sheet.height}   ", SHADE)
    if sheet != document.saved:
        line.append("unsaved: ", INK)
    line.append(Path(document.name).name if document.name else "no name", SHADE)
    return line


def advice(reply: Reply) -> Text:
    words = Text(reply.words.rstrip())
    if reply.reasons:
        words.append(" Press y for why." if reply.sketch is None else " Press y to go on.", PEN)
    return words


def key_list(*groups: Iterable[Entry]) -> Text:
    paragraphs = [Text("\n").join(map(_key, group)) for group in groups]
    return Text("\n\n", no_wrap=True).join(paragraphs)


def _key(entry: Entry) -> Text:
    line = Text.assemble((f"{entry.label:<8}", f"bold {PEN}"), (entry.does, INK))
    if entry.clickable:
        line.stylize(Style.from_meta({"@click": f"app.simulate_key({next(iter(entry.actions))!r})"}), start=8)
    return line
