"""Batches of battles, their statistics and reports."""
