"""A reader is a function `read(file, reading)` that yields documents. `formats.py` has the table of them."""
