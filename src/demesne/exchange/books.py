"""Writes xlsx workbooks. Text is only ever written as text, so nothing that a user typed can become a formula."""

import io
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import xlsxwriter

LONGEST_CELL = 32_767
EXACT = 10**15  # a spreadsheet rounds whole numbers from here on
NARROWEST, WIDEST = 10, 70
STYLES: dict[str, dict[str, Any]] = {
    "plain": {},
    "title": {"bold": True, "font_size": 13},
    "heading": {"bold": True, "bg_color": "#EFE9DA", "bottom": 1},
    "aside": {"italic": True, "font_color": "#66625A"},
}


class Book:
    def __init__(self) -> None:
        self._file = io.BytesIO()
        self._book = xlsxwriter.Workbook(self._file, {"in_memory": True})
        self._book.set_properties({"created": datetime(1980, 1, 1)})  # so that the same cells give the same file
        self._sheets: list[Sheet] = []
        self.formats = {
            (style, wraps, is_text): self._book.add_format(
                look | {"valign": "top", "text_wrap": wraps, "num_format": "@" if is_text else "#,##0"}
            )
            for style, look in STYLES.items()
            for wraps in (False, True)
            for is_text in (False, True)
        }

    def sheet(self, name: str, *, typed: bool = False) -> "Sheet":
        """What is `typed` into an empty cell stays text: `0304` keeps its zero, and `2-8` is no date."""
        self._sheets.append(Sheet(self, self._book.add_worksheet(name), typed))
        return self._sheets[-1]

    def finished(self) -> bytes:
        for sheet in self._sheets:
            sheet.fit()
        self._book.close()
        return self._file.getvalue()


class Sheet:
    def __init__(self, book: Book, sheet: Any, typed: bool) -> None:
        self._book, self._sheet, self._typed = book, sheet, typed
        self._row = 0
        self._widths: dict[int, int] = {}

    def add(self, cells: Sequence[str | int], style: str = "plain", *, fitted: bool = True) -> None:
        """A row that is not `fitted` runs on across the columns."""
        for column, cell in enumerate(cells):
            text = str(cell)
            if isinstance(cell, int) and abs(cell) < EXACT:
                self._sheet.write_number(self._row, column, cell, self._book.formats[style, False, False])
            elif text:
                # XlsxWriter would copy such a string into the file as the XML of rich text.
                text = f"{text} " if text.startswith("<r>") else text
                look = self._book.formats[style, fitted and len(text) > WIDEST, len(text) < 256]
                self._sheet.write_string(self._row, column, text[:LONGEST_CELL], look)
            if fitted:
                self._widths[column] = max(self._widths.get(column, NARROWEST), min(WIDEST, len(text) + 2))
        self._row += 1

    def head(self, headings: Sequence[str]) -> None:
        """Headings that stay in sight."""
        self.add(headings, "heading")
        self._sheet.freeze_panes(self._row, 0)

    def fit(self) -> None:
        for column, width in self._widths.items():
            self._sheet.set_column(
                column, column, width, self._book.formats["plain", False, True] if self._typed else None
            )
