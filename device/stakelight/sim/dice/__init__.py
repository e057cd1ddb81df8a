"""Dice as a camera sees them: their shapes, their print and their light. The dice nets learn from these too."""
