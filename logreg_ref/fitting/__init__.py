"""Fit any table: the true maximum of the likelihood, or the reason there is none."""
