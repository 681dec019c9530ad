import pytest

from demesne import SetValues


@pytest.fixture
def glen(start):
    """Three clans of 10 cattle. In the first night Red raids Blue, and both others raid Red. Each hits 21 in 36."""
    return start("rivals")


@pytest.fixture
def last_cow(glen):
    """Red has one cow. The others raid each other, but for Blue's first raid, which is on Red."""
    glen.apply(SetValues({"cattle": 1}))
    glen.apply(SetValues({"target": "red"}, domain="blue"))
    return glen
