"""A figure as data, and two ways to draw it."""
