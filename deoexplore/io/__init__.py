"""Files as bytes, text and sheets, and the plain wording of messages. Nothing here knows of corpora or labels."""
