# The whole sequence in about a minute, to try an install. It is too small to learn anything.
folder: tiny
ledger: {train: 3, validation: 1, test: 2, pages: 1}
training: {epochs: 2, pause_after: 1, views: 3}
