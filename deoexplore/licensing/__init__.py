"""The environment and licenser of each NPI token, and the counts that follow from them."""
