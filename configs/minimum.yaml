# The whole experiment. These are also the defaults; docs/lab.md explains each setting.
folder: .
seed: 7
device: cpu
base_model: v1.0

# Template families in each split, and pages in each family.
ledger: {train: 42, validation: 9, test: 9, pages: 8}

training:
  epochs: 8
  pause_after: 4
  views: 6
  views_per_step: 3
  learning_rate: 2.0e-4
  weight_decay: 1.0e-4
  precision: auto

# Tried in turn, until one finds a table. `gridlift lab tune-baseline` chose them, on the validation split.
pdfplumber:
  - {vertical_strategy: lines, horizontal_strategy: lines, snap_tolerance: 3, min_words_vertical: 3}
  - {vertical_strategy: text, horizontal_strategy: text, snap_tolerance: 3, min_words_vertical: 3}
