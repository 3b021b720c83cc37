"""The linear parts: their design matrices, solvers and stacking, and the fitted part."""
