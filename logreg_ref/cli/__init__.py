"""The logreg-ref command: one file a command, and what they read and print."""
