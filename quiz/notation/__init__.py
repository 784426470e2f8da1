"""Typed mathematics, from text to value. Knows nothing of logistic regression.

layout.py      an answer -> its lines
cleaning.py    Unicode and LaTeX -> plain, lower-case text
tokens.py      text -> tokens, by the tables of spellings.py
parser.py      tokens -> a tree (tree.py), with sums.py for sums over rows
reading.py     a tree -> text with every bracket in place
evaluate.py    a tree -> a number
"""
