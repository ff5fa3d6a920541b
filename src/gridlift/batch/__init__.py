"""Many documents: worker processes, output folders, and runs that can be resumed."""
