"""One editor for each kind of value that a field can hold."""
