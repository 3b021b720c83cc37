"""Embeddings over HTTP as OpenAI defines them, with classifying and tokenising."""

from poj.server.app import serve

__all__ = ["serve"]
