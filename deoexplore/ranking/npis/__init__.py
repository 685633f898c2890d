"""Finding new NPIs: the words and phrases that keep to licensed environments, after Lichte and Soehn (2007)."""
