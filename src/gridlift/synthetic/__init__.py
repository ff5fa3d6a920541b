"""Generated pages with exact labels, for tests and training."""
