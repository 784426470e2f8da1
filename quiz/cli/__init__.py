"""The logreg-quiz command: the dialogue, and the commands for answer sheets."""
