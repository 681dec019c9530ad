"""Maps as other programs save them."""

import gzip

from demesne.exchange.sources import Source

VALE = """# The vale
0101 dark-green fir-forest "Hangman's Oak" 30
0102 forest-hill light-green
0103 swamp
0201 soil village "Bree|https://example.org/bree"
0202 mountains ruin
-0101 ocean
0101-0103 river "Slow Water"
0201-0202 trail
"""
COLUMNS = ["1\t1\t0\t0\t0\tZ\n2\t1\t0\t0\t0\tZ\n1\t1", "3\t1\n1\t1\n1\t1", "1\t1\n1\t1\n0\t1"]


def at(column, row, rows):
    if rows:
        return f'x="{150 + 300 * column + 150 * (row % 2)}" y="{150 + 225 * row}"'
    return f'x="{150 + 225 * column}" y="{150 + 300 * row + 150 * (column % 2)}"'


def wxx(inside="", rows=False, numbering='numberSeparator="."', columns=COLUMNS, name="vale.wxx"):
    tiles = "".join(f"<tilerow>\n{column}\n</tilerow>" for column in columns)
    xml = f"""<?xml version='1.1' encoding='utf-16'?>
    <map hexOrientation="{"ROWS" if rows else "COLUMNS"}">
    <gridandnumbering numberPrePad="DOUBLE_ZERO" {numbering}/>
    <terrainmap>Blank\t0\tClassic/Flat Forest Deciduous\t1\tWater Sea\t2\tHills Forest Mixed\t3</terrainmap>
    <maplayer name="Plots" isVisible="false"/>
    <tiles viewLevel="WORLD" tilesWide="3" tilesHigh="3">{tiles}</tiles>{inside}</map>"""
    return Source(name, gzip.compress(f"\ufeff{xml}".encode("utf-16-be")))
