"""What a person can change in a table. Each change makes a new table, with its values and checks redone."""

from gridlift.meaning.corrections.joins import join, separate
from gridlift.meaning.corrections.operations import (
    AddBorder,
    Approve,
    Correction,
    EditText,
    MergeCells,
    MoveBorder,
    RemoveBorder,
    SetHeaderRows,
    SplitCell,
    TakeInWords,
    correct,
)
from gridlift.meaning.corrections.templates import template_of

__all__ = [
    "AddBorder",
    "Approve",
    "Correction",
    "EditText",
    "MergeCells",
    "MoveBorder",
    "RemoveBorder",
    "SetHeaderRows",
    "SplitCell",
    "TakeInWords",
    "correct",
    "join",
    "separate",
    "template_of",
]
