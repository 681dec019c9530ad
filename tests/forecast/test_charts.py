"""Charts as pictures."""

import matplotlib

from demesne.figures.charts import STYLE, _figure
from demesne.figures.panels import Chart, Lines, Series


def test_the_long_labels_of_a_sweep_stay_on_the_page():
    label = "dealing=as_needed, spoilage=off, partner_stock.treasure=100"
    lines = Lines("Treasure", "Turn", [0, 1], [Series(f"{label}{n}", [0, n]) for n in range(7)])
    with matplotlib.rc_context(STYLE):
        figure = _figure(Chart("Hope", "", [lines, lines]), columns=2)
        figure.draw_without_rendering()
    assert len(figure.axes) == 2
    for axes in figure.axes:
        assert all(figure.bbox.contains(*corner) for corner in axes.get_legend().get_window_extent().corners())
