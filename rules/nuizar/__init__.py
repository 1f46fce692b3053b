"""Nuizar: points of life (PV), energy (PE) and experience (Pexp)."""
