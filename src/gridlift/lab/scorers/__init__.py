"""Training the geometry engine's scorers on generated pages."""
