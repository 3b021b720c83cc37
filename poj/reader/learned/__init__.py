"""The reader's learned models and their files. Each is imported on first use, as it needs NumPy."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
