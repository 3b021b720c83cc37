"""Tâi-lô and Pe̍h-ōe-jī by rule: parse a syllable, spell it, convert and check text."""

from poj.orthography.checking import Problem, check
from poj.orthography.conversion import convert
from poj.orthography.syllable import Syllable, legal_syllables, parse_syllable, spell
from poj.orthography.tables import SYSTEMS, System

__all__ = [
    "SYSTEMS",
    "Problem",
    "Syllable",
    "System",
    "check",
    "convert",
    "legal_syllables",
    "parse_syllable",
    "spell",
]
