"""The reader: texts in, one analysis out, through whichever learned stages they need."""

from poj.reader.pipeline import Reader
from poj.reader.stages import SHIPPED_READER, Stages, load_stages

__all__ = ["SHIPPED_READER", "Reader", "Stages", "load_stages"]
