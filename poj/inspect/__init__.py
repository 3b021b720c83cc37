"""Look at texts and at what the models learned: concordances, maps, reports and the explorer."""

from poj.inspect.concordances import Hit, concordance
from poj.inspect.counts import (
    Collocation,
    Frequency,
    collocations,
    frequencies,
    frequency_distribution,
)
from poj.inspect.explorer import explore
from poj.inspect.group_counts import GroupFrequency, Keyword, frequencies_by, keywords
from poj.inspect.maps import WordMap, word_map
from poj.inspect.projection import Point
from poj.inspect.report import write_report
from poj.inspect.side_by_side import PairedMaps, paired_maps
from poj.inspect.trends import Trend, Use, trend

__all__ = [
    "Collocation",
    "Frequency",
    "GroupFrequency",
    "Hit",
    "Keyword",
    "PairedMaps",
    "Point",
    "Trend",
    "Use",
    "WordMap",
    "collocations",
    "concordance",
    "explore",
    "frequencies",
    "frequencies_by",
    "frequency_distribution",
    "keywords",
    "paired_maps",
    "trend",
    "word_map",
    "write_report",
]
