"""What the editor does for the writer: automatic keys, word endings, lists and fields."""
