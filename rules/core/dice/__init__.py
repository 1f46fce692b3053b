"""Dice expressions: `grammar` reads them, `rolling` rolls them, `source` gives the faces."""
