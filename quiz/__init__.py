"""The review questions and their grader."""
