"""Look at texts and at what the models learned: concordances, maps, reports and the explorer."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
