"""Helpers that know nothing of Hokkien."""
