"""The card, on which an annotator answers one item of a queue at a time.

`card.py`, `card.js`, `outbox.js` and `keys.js` keep the card's guarantees, whatever is judged. A view, such as
`word.py` with its HTML, CSS and script, draws one kind of item.
"""
