"""Every game's pictures, under one name."""

from cogs.views.canvas import WIDTH
from cogs.views.faith.pictures import hand
from cogs.views.rbf.pictures import faces, odds

__all__ = ["WIDTH", "faces", "hand", "odds"]
