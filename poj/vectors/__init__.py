"""Word and sentence vectors: train them, query them and exchange them with other tools."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
