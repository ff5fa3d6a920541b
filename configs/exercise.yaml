# For `gridlift lab exercise`, on the corpus that minimum.yaml prepares. Rows and columns count from 0.
exercise:
  table: ledger-54-0-1
  merge_at: 2       # this column joins the one on its left
  digit_in: [2, 2]  # row and column
