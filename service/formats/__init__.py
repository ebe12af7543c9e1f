"""Internal. Bytes in and out: grid files, word lists, batch files and SVG."""
