"""Examples, icons and other files that ship with Headrace."""
