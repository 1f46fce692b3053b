"""C-System, as modified for Super Sentai campaigns."""
