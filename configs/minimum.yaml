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
  views: 4
  views_per_step: 2
  learning_rate: 2.0e-4
  weight_decay: 1.0e-4
  precision: auto
