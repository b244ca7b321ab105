"""Pricing plays, grading past decisions, and dealing drills."""
