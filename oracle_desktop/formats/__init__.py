"""One reader and writer for each file format, shared by open, clean and learn."""
