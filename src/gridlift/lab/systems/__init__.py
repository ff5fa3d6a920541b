"""The extractors under comparison. They see documents and regions, and never a label."""
