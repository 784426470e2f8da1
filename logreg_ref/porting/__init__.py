"""Test vectors for translations of the lessons, and the checker that uses them."""
