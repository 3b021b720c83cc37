"""Build the shipped model of glosses."""
