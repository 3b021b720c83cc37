"""The local page of `poj explore`: a server, and a module for each of its three views."""
