"""What to label next: the words that the labels so far make likeliest to be DEOs."""
