"""Workbooks made up on the spot."""

import datetime
import html
import io
import zipfile

import xlsxwriter

from demesne.exchange.sources import Source

ODS = "application/vnd.oasis.opendocument.spreadsheet"


def text(words, name="paste"):
    return Source.pasted(words, name)


def xlsx(name="book.xlsx", **sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_formulas": False}) as book:
        date = book.add_format({"num_format": "d-mmm"})
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    sheet.write(number, column, cell, date if isinstance(cell, datetime.date) else None)
    return Source(name, file.getvalue())


def zipped(name, parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for part, data in parts.items():
            archive.writestr(part, data)
    return Source(name, file.getvalue())


def unzipped(source):
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def ods_cell(value, more=""):
    if isinstance(value, int):
        return f'<table:table-cell office:value-type="float" office:value="{value}"{more}/>'
    return (
        f'<table:table-cell office:value-type="string"{more}><text:p>{html.escape(value)}</text:p></table:table-cell>'
    )


def ods(rows, tail=""):
    """As LibreOffice saves it, with empty cells and rows out to the edges of the sheet."""
    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    body = "".join(f"<table:table-row>{''.join(map(ods_cell, row))}{padding}</table:table-row>" for row in rows)
    body += tail + f'<table:table-row table:number-rows-repeated="1000000">{padding}</table:table-row>'
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))
    content = (
        f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="Omens">{body}'
        "</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    return zipped("book.ods", {"mimetype": ODS, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})
