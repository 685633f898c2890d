"""Judgements: the store, file exchange and gold lists."""
