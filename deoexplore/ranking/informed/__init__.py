"""The informed method, which joins the evidence of the corpus with general knowledge of words."""
