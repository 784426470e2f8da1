"""One grader for each kind of part. They choose messages, and catalogues word them."""
