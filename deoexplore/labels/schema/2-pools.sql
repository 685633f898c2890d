-- JSON: the frame, the note and whatever else had been typed when an item was skipped. They come back with the item.
ALTER TABLE skips ADD COLUMN fields TEXT NOT NULL DEFAULT '{}';
