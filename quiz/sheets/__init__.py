"""Answer sheets: plain text that a learner fills in, or that the quiz keeps for them."""
