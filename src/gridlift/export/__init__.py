"""Tables in the forms that people take them away in."""
