"""A word's score in plain words, with what the corpus attests apart from what is only known of the word."""

import pandas as pd


def explain_score(ranking: pd.DataFrame, word: str) -> str:
    """Two sentences, or nothing for a word that is not in the ranking or a method that uses no knowledge."""
    rows = ranking[ranking["word"] == word]
    if "knowledge" not in rows or rows.empty:
        return ""
    row = rows.iloc[0]
    if row["attested"]:
        contexts = "1 context is" if row["attested"] == 1 else f"{row['attested']:,} contexts are"
        corpus = f"{contexts} mostly credited to it" + (f", as in “{row['use']}”" if row["use"] else "")
    else:
        corpus = "not attested, since no context is mostly credited to it"
    close = f": close to {row['close_to']}" if row["close_to"] else ""
    return f"Corpus ({row['evidence']:+.1f}): {corpus}. Knowledge ({row['knowledge']:+.1f}){close}."
